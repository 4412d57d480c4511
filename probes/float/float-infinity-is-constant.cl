// @rule INFINITY and HUGE_VALF are constant expressions, so they may initialise a constant.
// @launch probe(out) global 2 local 1
// @expect out float inf inf
constant float no_hit[2] = {INFINITY, HUGE_VALF};

kernel void probe(global float* out) { out[get_global_id(0)] = no_hit[get_global_id(0)]; }
