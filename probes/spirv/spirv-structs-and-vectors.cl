// @rule A SPIR-V kernel passes and lays out structs and 3-vectors as OpenCL C does.
// @spirv
// @launch probe(out, char 3 float ? ? ? 1 2 3 ? long -5 ?) global 2 local 2
// @expect out float 4 4 -2, 6 6 -2
typedef struct {
  char tag;
  float3 vector;
  long wide;
} Entry;
constant short table[2][2] = {{1, 2}, {3, 4}};

__attribute__((noinline)) Entry changed(Entry entry, float3 more) {
  entry.vector = entry.vector.zyx + more;
  entry.wide += entry.tag;
  return entry;
}

kernel void probe(global float* out, Entry entry) {
  const int id = get_global_id(0);
  const Entry result = changed(entry, (float3)(table[id][0], table[id][1], 0));
  vstore3((float3)(result.vector.xy, result.wide), id, out);
}
