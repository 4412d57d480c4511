// @rule mul24 and mad24 are exact on 24-bit operands; upsample, abs, min and clamp respect the
// @+ sign.
// @buffer in int -8388608 255 -3
// @launch probe(out, in) global 1 local 1
// @expect out long -2139095040 -510 4278189825 -513 -12884901633 8388608 -3 255 -100
kernel void probe(global long* out, global const int* in) {
  int least = in[0], byte = in[1], small = in[2];
  out[0] = mul24(least, byte);
  out[1] = mad24(small, byte, byte);
  out[2] = mul24((uint)(-least - 1) * 2 + 1, (uint)byte);
  out[3] = upsample((char)small, (uchar)byte);
  out[4] = upsample(small, (uint)byte);
  out[5] = abs((long)least);
  out[6] = min((long)small, (long)byte);
  out[7] = min((ulong)small, (ulong)byte);
  out[8] = clamp((long)least, -100L, 100L);
}
