// @rule atomic_inc and atomic_add return the old value, so no two work-items draw the same ticket.
// @buffer counter uint 0
// @buffer drawn uint 0*96
// @launch probe(drawn, counter) global 128 local 16
// @expect drawn uint 1*96
// @expect counter uint 96
kernel void probe(global uint* drawn, global uint* counter) {
  local uint count, first;
  bool alive = get_global_id(0) % 4 != 1;
  if (get_local_id(0) == 0) count = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint ticket = alive ? atomic_inc(&count) : 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) first = atomic_add(counter, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (alive) atomic_inc(drawn + (first + ticket) % 96);
}
