// @rule A copy of a struct in local memory does not follow later changes of the original.
// @launch probe(out) global 1 local 1
// @expect out uint 0
typedef struct {
  uint value;
} Box;
void copy(Box* to, local Box* from) { *to = *from; }
kernel void probe(global Box* out) {
  local Box shared[1];
  Box own = {0};
  shared[0] = (Box){0};
  copy(&own, &shared[get_local_id(0)]);
  shared[0].value = 1;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[0] = own;
}
