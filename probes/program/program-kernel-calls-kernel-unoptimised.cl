// @rule A kernel may be called as a function, whether or not the compiler inlines it.
// @options -cl-opt-disable
// @launch probe(out) global 1 local 1
// @expect out uint 7
kernel void store(global uint* out, uint value) { *out = value; }

kernel void probe(global uint* out) { store(out, 7); }
