// @rule A whole group may return before a barrier that other groups reach.
// @buffer wanted uint 1 0 1
// @launch probe(out, wanted) global 12 local 4
// @expect out uint 3 2 1 0, 99*4, 11 10 9 8
kernel void probe(global uint* out, global const uint* wanted) {
  local uint shared[4];
  uint id = get_global_id(0), lane = get_local_id(0);
  if (!wanted[get_group_id(0)]) {
    out[id] = 99;
    return;
  }
  shared[lane] = id;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = shared[3 - lane];
}
