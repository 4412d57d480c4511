// @rule vstore3 writes three elements and leaves the fourth alone.
// @buffer floats float 9*12
// @buffer bytes uchar 9*12
// @launch probe(floats, bytes) global 2 local 2
// @expect floats float 1 2 3 9 9 9 2 3 4 9 9 9
// @expect bytes uchar 1 2 3 9 9 9 2 3 4 9 9 9
kernel void probe(global float* floats, global uchar* bytes) {
  uint id = get_global_id(0);
  uint3 values = id + (uint3)(1, 2, 3);
  vstore3(convert_float3(values), 2 * id, floats);
  vstore3(convert_uchar3(values), 2 * id, bytes);
}
