// @rule select tests a scalar for zero and a component for its top bit; any and all test top bits;
// @+ bitselect takes each bit.
// @buffer in int 0 1 -1 -2147483648
// @launch probe(out, in) global 1 local 1
// @expect out int 1 2 7 8, 6 1 0 0, 0x0f 0x0e 0xf0 0x0f
kernel void probe(global int4* out, global const int4* in) {
  int4 masks = *in;
  out[0] = convert_int4(select((float4)(1, 2, 3, 4), (float4)(5, 6, 7, 8), masks));
  out[1] = (int4)(select(2, 6, masks.y), any(masks), any(masks.xy), all(masks.yzw));
  out[2] = bitselect((int4)(0x0f), (int4)(0xf0), masks);
}
