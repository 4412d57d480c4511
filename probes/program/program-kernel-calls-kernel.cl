// @rule A kernel may be called as a function, and launched as well.
// @buffer cells uint 1..4
// @launch twice(cells, uint 3) global 4 local 4
// @launch once(cells, uint 10) global 4 local 4
// @expect cells uint 120 300 480 660
kernel void once(global uint* cells, uint factor) { cells[get_global_id(0)] *= factor; }

kernel void twice(global uint* cells, uint factor) {
  once(cells, factor);
  cells[get_global_id(0)] -= 1;
  once(cells, 2 * factor);
}
