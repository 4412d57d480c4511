// @rule The elements of an array of three-component vectors are four components apart.
// @launch probe(out) global 3 local 1
// @expect out int 1..18
constant float3 colours[3] = {(float3)(1, 2, 3), (float3)(7, 8, 9), (float3)(13, 14, 15)};
constant uchar3 texels[3] = {(uchar3)(4, 5, 6), (uchar3)(10, 11, 12), (uchar3)(16, 17, 18)};

kernel void probe(global int* out) {
  size_t id = get_global_id(0);
  vstore3(convert_int3(colours[id]), 2 * id, out);
  vstore3(convert_int3(texels[id]), 2 * id + 1, out);
}
