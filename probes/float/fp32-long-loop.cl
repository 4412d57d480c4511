// @rule With contraction off, each float operation rounds correctly. The map is chaotic, so any one
// @+ slip shows at the end.
// @buffer start float random(8, 0.1, 0.9)
// @buffer rate float random(8, 3.9, 3.99)
// @buffer rounds float 4000*8
// @launch probe(out, start, rate, rounds) global 8 local 8
// @expect out float logistic(start, rate, rounds)
#pragma OPENCL FP_CONTRACT OFF

kernel void probe(global float* out, global const float* start, global const float* rate,
                  global const float* rounds) {
  size_t id = get_global_id(0);
  float level = start[id];
  for (int round = 0; round < (int)rounds[id]; round++) level = rate[id] * (level - level * level);
  out[id] = level;
}
