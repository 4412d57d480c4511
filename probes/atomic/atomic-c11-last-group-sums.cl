// @rule What a work-item stored before a release is seen by one that acquires after it.
// @needs __opencl_c_atomic_order_acq_rel __opencl_c_atomic_scope_device
// @buffer parts uint 0*64
// @buffer done uint 0
// @launch probe(out, parts, done) global 512 local 8
// @expect out uint 2080
kernel void probe(global uint* out, global uint* parts, global atomic_uint* done) {
  if (get_local_id(0) != 0) return;
  parts[get_group_id(0)] = get_group_id(0) + 1;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_release, memory_scope_device);
  if (atomic_fetch_add_explicit(done, 1, memory_order_relaxed, memory_scope_device) != 63) return;
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE, memory_order_acquire, memory_scope_device);
  uint sum = 0;
  for (uint i = 0; i < 64; i++) sum += parts[i];
  *out = sum;
}
