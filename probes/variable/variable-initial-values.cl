// @rule A program's variable starts with its initialiser, or with zeros.
// @needs __opencl_c_program_scope_global_variables
// @launch probe(out, int 1) global 1 local 1
// @expect out int 0 0 7 -3 6 9 42 30 8
typedef struct {
  char tag;
  float3 vector;
  long wide;
} Entry;
global int unset, unset_list[5];
global short list[] = {5, 7, 9};
global Entry entries[2] = {{1}, {-3, (float3)(4, 5, 6), 9}};
global int target = 42;
global int* global pointer = &target;
constant int table[] = {10, 20, 30};
constant int* global into_table = table + 1;
static global uchar16 bytes = (uchar16)(8);

kernel void probe(global int* out, int one) {
  if (one == 0) bytes = unset = list[0] = entries[0].tag = 1;
  *out++ = unset;
  *out++ = unset_list[3 + one];
  *out++ = list[one];
  *out++ = entries[one].tag;
  *out++ = entries[one].vector.z;
  *out++ = entries[one].wide;
  *out++ = *pointer;
  *out++ = into_table[one];
  *out++ = bytes.sf;
}
