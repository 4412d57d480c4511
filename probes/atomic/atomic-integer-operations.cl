// @rule Each atomic function applies once for each work-item, and min and max respect the sign.
// @buffer cells int 0 0 0 0 0 -1 0
// @buffer highest uint 0
// @launch probe(cells, highest) global 64 local 16
// @expect cells int 10592 -192 -1000 1331 1048575 -1024 1152
// @expect highest uint 0xffffffff
kernel void probe(global int* cells, global uint* highest) {
  int id = get_global_id(0), value = id * 37 - 1000;
  atomic_add(cells, value);
  atomic_sub(cells + 1, 3);
  atomic_min(cells + 2, value);
  atomic_max(cells + 3, value);
  atomic_or(cells + 4, 1 << id % 20);
  atomic_and(cells + 5, ~(1 << id % 10));
  atomic_xor(cells + 6, value);
  atomic_max(highest, (uint)value);
}
