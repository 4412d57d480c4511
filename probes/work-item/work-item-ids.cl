// @rule The work-item functions describe the launch, in each of three dimensions.
// @launch probe(ids, sizes) global 4x2x2 local 2x2x1 offset 10x20x30
// @expect ids uint 0 100 100000 100100 10 110 100010 100110 1000 1100 101000 101100 1010 1110
// @+ 101010 101110
// @expect sizes uint 3, 4 2 2, 2 2 1, 2 1 2, 10 20 30
kernel void probe(global uint* ids, global uint* sizes) {
  size_t place = (get_global_id(2) - 30) * 8 + (get_global_id(1) - 20) * 4 + get_global_id(0) - 10;
  uint digits = 0;
  for (uint axis = 0; axis < get_work_dim(); axis++) digits = digits * 10 + get_group_id(axis);
  for (uint axis = 0; axis < get_work_dim(); axis++) digits = digits * 10 + get_local_id(axis);
  ids[place % 16] = digits;
  if (place != 15) return;
  sizes[0] = get_work_dim();
  for (uint axis = 0; axis < 3; axis++) {
    sizes[3 * axis + 1] = get_global_size(axis);
    sizes[3 * axis + 2] = get_local_size(axis);
    sizes[3 * axis + 3] = get_num_groups(axis);
  }
  sizes[10] = get_global_offset(0);
  sizes[11] = get_global_offset(1);
  sizes[12] = get_global_offset(2);
}
