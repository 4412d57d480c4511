// @rule fract stays below 1, and frexp, ldexp, modf, nextafter, clamp, sign and step are exact.
// @buffer in float -1e-10 12 -2.75
// @launch probe(out, in) global 1 local 1
// @expect out float 0x3f7fffff -1 0.75 4 0.375 -0.75 -2 0x41400001 1 -1 0
kernel void probe(global float* out, global const float* in) {
  float tiny = in[0], twelve = in[1], mixed = in[2], whole;
  int exponent;
  out[0] = fract(tiny, &whole);
  out[1] = whole;
  out[2] = frexp(twelve, &exponent);
  out[3] = exponent;
  out[4] = ldexp(twelve, -exponent - 1);
  out[5] = modf(mixed, &whole);
  out[6] = whole;
  out[7] = nextafter(twelve, INFINITY);
  out[8] = clamp(twelve, 0.0f, 1.0f);
  out[9] = sign(tiny);
  out[10] = step(twelve, mixed);
}
