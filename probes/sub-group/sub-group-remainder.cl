// @rule The sub-groups of a group of 12 hold 12 work-items in all, also when one is short.
// @needs __opencl_c_subgroups sub-group-size=8
// @buffer out uint 0 0
// @launch probe(out) global 12 local 12
// @expect out uint 12 12
__attribute__((intel_reqd_sub_group_size(8))) kernel void probe(global uint* out) {
  if (get_sub_group_local_id() == 0) atomic_add(out, get_sub_group_size());
  if (get_sub_group_id() < get_num_sub_groups()) atomic_inc(out + 1);
}
