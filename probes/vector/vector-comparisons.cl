// @rule True is -1 in a component and 1 in a scalar.
// @buffer in float 1 2 nan -0
// @launch probe(out, in) global 1 local 1
// @expect out int -1 0 0 -1, 0 0 -1 0, 0 0 0 -1, -1 -1 0 0, 1 1 1 1, -1 0 -1 0
kernel void probe(global int4* out, global const float4* in) {
  float4 values = *in;
  out[0] = values < 2;
  out[1] = isnan(values);
  out[2] = signbit(values);
  out[3] = values > 0 && values < 3;
  out[4] = (int4)(values.x < 2, isnan(values.z), signbit(values.w), !(int)values.w);
  out[5] = convert_int4(!convert_char4(values.wxwy));
}
