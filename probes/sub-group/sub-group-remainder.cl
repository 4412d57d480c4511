// @rule The sub-groups of a group of 12 hold 12 work-items in all, also when the last is short.
// @needs cl_intel_required_subgroup_size
// @needs __opencl_c_subgroups
// @launch probe(out) global 12 local 12
// @expect out uint 2 8, 2 8, 2 8, 2 8, 2 8, 2 8, 2 8, 2 8, 2 4, 2 4, 2 4, 2 4
__attribute__((intel_reqd_sub_group_size(8))) kernel void probe(global uint2* out) {
  out[get_global_id(0)] = (uint2)(get_num_sub_groups(), get_sub_group_size());
}
