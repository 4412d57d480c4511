// @rule For a dimension beyond get_work_dim(), sizes are 1, and ids and the offset are 0.
// @buffer axes uint 1 2 3 100
// @launch probe(out, axes) global 4 local 2 offset 8
// @expect out uint 1 1 1 0 0 0 0, 1 1 1 0 0 0 0, 1 1 1 0 0 0 0, 1 1 1 0 0 0 0
kernel void probe(global uint* out, global const uint* axes) {
  size_t id = get_global_id(0) % 4;
  uint axis = axes[id];
  out += 7 * id;
  out[0] = get_global_size(axis);
  out[1] = get_local_size(axis);
  out[2] = get_num_groups(axis);
  out[3] = get_global_id(axis);
  out[4] = get_local_id(axis);
  out[5] = get_group_id(axis);
  out[6] = get_global_offset(axis);
}
