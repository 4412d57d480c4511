// @rule A struct keeps the value that it was given before a barrier, though the source changes.
// @buffer source uint 5
// @launch probe(out, source) global 1 local 1
// @expect out uint 5
typedef struct {
  uint value;
} Box;
kernel void probe(global Box* out, global uint* source) {
  const uint id = get_global_id(0);
  Box box = {0};
  box.value = source[id];
  barrier(CLK_LOCAL_MEM_FENCE);
  source[0] = 8;
  out[0] = box;
}
