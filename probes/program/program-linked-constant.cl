// @rule A constant may be declared extern, and defined in another unit.
// @launch probe(out) global 4 local 4
// @expect out uint 1..4
extern constant uint weights[4];

kernel void probe(global uint* out) { out[get_global_id(0)] = weights[get_global_id(0)]; }

// @unit
constant uint weights[4] = {1, 2, 3, 4};
