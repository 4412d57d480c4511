// @rule Each work-item has private arrays of its own, however far their indices diverge.
// @launch probe(out, uint 3) global 16 local 16
// @expect out uint 199 206 880 441 519 797 177 488 643 845 188 169 179 722 575 674
kernel void probe(global uint* out, uint inner_nodes) {
  uint id = get_global_id(0), stack[32], depth = 1, order = 0;
  stack[0] = 1;
  while (depth > 0) {
    uint node = stack[--depth];
    order = (order * 3 + node) % 1009;
    if (node >= id + inner_nodes) continue;
    stack[depth++] = 2 * node;
    stack[depth++] = 2 * node + 1;
  }
  out[id] = order;
}
