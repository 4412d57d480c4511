// @rule Linear ids count along x first, and leave the offset out.
// @needs opencl-c=2.0
// @launch probe(out) global 4x2x2 local 2x2x1 offset 3x1x2
// @expect out uint 20 21 20 21 22 23 22 23 20 21 20 21 22 23 22 23
kernel void probe(global uint* out) {
  out[get_global_linear_id()] = get_local_linear_id() + 10 * get_enqueued_local_size(1);
}
