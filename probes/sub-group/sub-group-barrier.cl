// @rule After a sub-group's barrier, its work-items see each other's stores.
// @needs __opencl_c_subgroups
// @launch probe(out) global 64 local 32
// @expect out uint 1*64
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
kernel void probe(global uint* out) {
  local uint shared[32][32];
  const uint lane = get_sub_group_local_id(), next = (lane + 1) % get_sub_group_size();
  local uint* own = shared[get_sub_group_id()];
  own[lane] = 3 * lane + get_group_id(0);
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  const uint seen = own[next];
  sub_group_barrier(CLK_LOCAL_MEM_FENCE, memory_scope_sub_group);
  own[next] = 7 * lane;
  sub_group_barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] =
      seen == 3 * next + get_group_id(0) && (lane == 0 || own[lane] == 7 * (lane - 1));
}
