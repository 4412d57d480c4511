// @rule A program's variable keeps its value from one kernel to the next.
// @family FORM ; DIRECTIVE
// @member built ; options
// @full-member reloaded ; reload
// @needs __opencl_c_program_scope_global_variables
// @launch change(int 3) global 8 local 4
// @launch change(int 4) global 8 local 8
// @launch probe(out) global 8 local 2
// @expect out int 7 8 9 10 11 12 13 114
// @$DIRECTIVE
global int cells[8] = {0, 1, 2, 3, 4, 5, 6, 7};

int count(int more) {
  static global int total = 93;
  return total += more;
}

kernel void change(int more) {
  cells[get_global_id(0)] += more;
  if (get_global_id(0) == 0) count(more);
}

kernel void probe(global int* out) {
  const int id = get_global_id(0);
  out[id] = cells[id] + (id == 7 ? count(0) : 0);
}
