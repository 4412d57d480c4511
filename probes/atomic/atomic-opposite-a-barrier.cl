// @rule Each work-item takes the arm without the barrier once.
// @buffer total uint 78
// @launch probe(total, int 3) global 1x3x1 local 1x3x1
// @expect total uint 81
kernel void probe(global uint* total, int count) {
  if (count) {
    atomic_add(total, 1u);
  } else {
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}
