// @rule After wait_group_events, an asynchronous copy is complete, strided or not.
// @buffer in uint 0..31
// @launch probe(out, in) global 8 local 4
// @expect out uint 14 14 14 14 8 10 12 14 46 46 46 46 24 26 28 30
kernel void probe(global uint* out, global const uint* in) {
  local uint tile[8];
  size_t group = get_group_id(0), lane = get_local_id(0);
  event_t loaded = async_work_group_strided_copy(tile, in + 16 * group, 8, 2, 0);
  wait_group_events(1, &loaded);
  barrier(CLK_LOCAL_MEM_FENCE);
  tile[lane] += tile[7 - lane];
  barrier(CLK_LOCAL_MEM_FENCE);
  event_t stored = async_work_group_copy(out + 8 * group, tile, 8, 0);
  wait_group_events(1, &stored);
}
