// @rule Fills and copies of shared virtual memory touch just their own bytes, in the queue's order.
// @buffer a svm uint 1..8
// @buffer b svm uint 0*8
// @fill b offset 8 size 16 with uint 7 9
// @copy a to b from 4 offset 20 size 8
// @write a offset 28 size 4 with uint 100
// @launch probe(b, a) global 8
// @expect b uint 1 2 10 13 12 8 10 100
kernel void probe(global uint* b, global const uint* a) {
  b[get_global_id(0)] += a[get_global_id(0)];
}
