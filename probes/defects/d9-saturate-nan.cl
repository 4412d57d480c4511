// @rule A saturated conversion to an integer turns a NaN into 0.
// @buffer in float nan 0xffc00001 1.5 -1.5
// @launch probe(out, in) global 4 local 4
// @expect out int 0 0 1 -1
kernel void probe(global int* out, global const float* in) {
  out[get_global_id(0)] = convert_int_sat(in[get_global_id(0)]);
}
