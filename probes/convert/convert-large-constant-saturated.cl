// @rule A saturating conversion of a constant that is out of range gives the largest value.
// @launch probe(out) global 1 local 1
// @expect out uint 0xffffffff
kernel void probe(global uint* out) { out[0] = convert_uint_sat_rte(0x1p55f); }
