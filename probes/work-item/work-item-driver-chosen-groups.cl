// @rule With no local size given, every work-item still runs once, in groups that divide the
// @+ launch.
// @buffer out uint 0*3003
// @launch probe(out) global 77x39
// @expect out uint 1..3003
kernel void probe(global uint* out) {
  size_t x = get_group_id(0) * get_local_size(0) + get_local_id(0);
  size_t y = get_group_id(1) * get_local_size(1) + get_local_id(1);
  size_t width = get_num_groups(0) * get_local_size(0);
  atomic_add(out + get_global_id(1) * 77 + get_global_id(0), y * width + x + 1);
}
