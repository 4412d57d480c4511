// @rule A barrier that nothing leads to has no effect.
// @options -cl-opt-disable
// @launch probe(out) global 1 local 1
// @expect out uint 1
kernel void probe(global uint* out) {
  out[0] = 1;
  return;
unused:
  barrier(CLK_LOCAL_MEM_FENCE);
}
