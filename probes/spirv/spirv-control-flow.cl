// @rule Loops, branches, barriers and atomics mean in SPIR-V what they do in OpenCL C.
// @spirv
// @buffer total uint 0
// @launch probe(out, total, uint 3) global 8 local 4
// @expect out uint 30 6 4 3 30 6 4 3
// @expect total uint 86
kernel void probe(global uint* out, global uint* total, uint rounds) {
  local uint shared[4];
  const uint lid = get_local_id(0);
  uint sum = 0;
  for (uint i = 0; i < rounds; i++) {
    if (lid == 1 && i == 1) continue;
    sum += lid == 0 ? 1 : lid == 3 ? 10 : 2;
  }
  shared[lid] = sum;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = shared[3 - lid];
  atomic_add(total, sum);
}
