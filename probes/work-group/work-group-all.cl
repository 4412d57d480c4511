// @rule work_group_all is non-zero exactly if the predicate holds in every work-item.
// @needs __opencl_c_work_group_collective_functions
// @buffer in int 1*4 0*4 1 0 1 1
// @launch probe(out, in) global 12 local 4
// @expect out int 1*4 0*8
kernel void probe(global int* out, global const int* in) {
  out[get_global_id(0)] = work_group_all(in[get_global_id(0)]) != 0;
}
