// @rule Global ids start at the launch's offset, which may change from one launch to the next.
// @launch probe(out) global 8 local 4
// @launch probe(out) global 8 local 4 offset 8
// @launch probe(out) global 8 local 4 offset 19
// @launch probe(out) global 3 offset 16
// @expect out uint 0..26
kernel void probe(global uint* out) { out[get_global_id(0)] = get_global_id(0); }
