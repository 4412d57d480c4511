// @rule A 3-vector has three lanes, and no fourth by which to divide.
// @launch probe(out) global 1
// @expect out int -1
int third_lane(int a) { return (((int3)(1) >= (int3)(a)) - (int3)(a) / (int3)(193)).z; }
kernel void probe(global int* out) { out[0] = third_lane(1); }
