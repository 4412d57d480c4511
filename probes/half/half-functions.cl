// @rule The functions of a half are within the specification's limits in ulps.
// @needs fp16 full-profile
// @buffer x half random(64, 0.01, 9)
// @buffer y half random(64, 0.25, 2)
// @launch probe(out, x, y) global 64
// @expect out half divide(x, y)~1 sqrt(x)~1.5 rsqrt(x)~1 cbrt(x)~2 sin(x)~2 cos(x)~2 exp(x)~2
// @+ exp2(x)~2 log(x)~2 log2(x)~2 hypot(x, y)~2 atan2(x, y)~2 pow(x, y)~4
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void probe(global half* out, global const half* xs, global const half* ys) {
  const half x = xs[get_global_id(0)], y = ys[get_global_id(0)];
  const half all[] = {x / y,   sqrt(x), rsqrt(x), cbrt(x),     sin(x),      cos(x),   exp(x),
                      exp2(x), log(x),  log2(x),  hypot(x, y), atan2(x, y), pow(x, y)};
  for (int i = 0; i < 13; i++) out[64 * i + get_global_id(0)] = all[i];
}
