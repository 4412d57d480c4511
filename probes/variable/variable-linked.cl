// @rule A variable that one unit defines is the one that another declares.
// @needs __opencl_c_program_scope_global_variables
// @launch probe(out) global 1 local 1
// @expect out int 15 2
extern global int total;
static global int own = 2;
void add(int more);
kernel void probe(global int* out) {
  add(own);
  out[0] = total;
  out[1] = own;
}
// @unit
global int total = 10;
static global int own = 3;
void add(int more) { total += more + own++; }
