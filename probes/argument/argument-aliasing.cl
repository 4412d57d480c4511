// @rule Without restrict, two pointer arguments may be the same buffer.
// @buffer cells int 1..4
// @launch probe(cells, cells) global 4 local 4
// @expect cells int 121 144 169 196
kernel void probe(global int* target, global const int* source) {
  size_t id = get_global_id(0);
  target[id] = source[id] + 10;
  target[id] = source[id] * source[id];
}
