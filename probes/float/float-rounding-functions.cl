// @rule floor, ceil, trunc, rint (ties to even) and round (ties away from zero) are exact.
// @buffer in float 2.5 -2.5 3.5 0.49999997 8388609 -1.25
// @launch probe(out, in) global 6 local 1
// @expect out float 2 3 2 2 3, -3 -2 -2 -2 -3, 3 4 3 4 4, 0 1 0 0 0, 8388609 8388609 8388609
// @+ 8388609 8388609, -2 -1 -1 -1 -1
kernel void probe(global float* out, global const float* in) {
  float value = in[get_global_id(0)];
  out += 5 * get_global_id(0);
  out[0] = floor(value);
  out[1] = ceil(value);
  out[2] = trunc(value);
  out[3] = rint(value);
  out[4] = round(value);
}
