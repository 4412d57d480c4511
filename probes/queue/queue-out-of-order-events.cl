// @rule On an out-of-order queue, a command starts only after the events that it waits for. The
// @+ early steps are slow, so that later ones would overtake them.
// @queue out-of-order
// @buffer root uint ?*4
// @buffer left uint ?*4
// @buffer right uint ?*4
// @write root with uint 1..4
// @launch advance(root, root, uint 20000) global 4 local 4 after 1
// @launch advance(left, root, uint 10000) global 4 local 4 after 2
// @copy root to right after 2
// @launch combine(out, left, right) global 4 local 4 after 3, 4
// @fill root with uint 7 after 3, 4
// @expect out uint 0xc08f3f90 0xb49b3fd0 0xa8a74010 0x9cb34050
// @expect root uint 7*4
kernel void advance(global uint* to, global const uint* from, uint rounds) {
  uint state = from[get_global_id(0)];
  for (uint round = 0; round < rounds; round++) state = state * 1664525u + 1013904223u;
  to[get_global_id(0)] = state;
}

kernel void combine(global uint* out, global const uint* left, global const uint* right) {
  out[get_global_id(0)] = left[get_global_id(0)] - right[get_global_id(0)];
}
