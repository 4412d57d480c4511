// @rule A float3 in local memory keeps all three components through a reduction.
// @buffer points float -9 -25 30 28 -2 12 12 -26 53 -4 -3 35 -20 -27 17 17 -4 58 1 -28 40 -15 -5 22
// @+ 22 -29 4 6 -6 45 -10 -30 27 27 -7 9 11 16 50 -5 -8 32 32 15 14 16 -9 55 0 14 37 -16 -10 19 21
// @+ 13 1 5 -11 42 -11 12 24 26 -12 6 10 11 47 -6 -13 29 31 10 11 15 -14 52 -1 9 34
// @launch probe(out, points, uint 27, local 256) global 32 local 16
// @expect out float -20 -30 4 ? -16 -14 1 ?
kernel void probe(global float3* out, global const float* points, uint count, local float3* least) {
  uint id = get_global_id(0), lane = get_local_id(0);
  least[lane] = id < count ? vload3(id, points) : (float3)(INFINITY);
  for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < reach) least[lane] = fmin(least[lane], least[lane + reach]);
  }
  if (lane == 0) out[get_group_id(0)] = least[0];
}
