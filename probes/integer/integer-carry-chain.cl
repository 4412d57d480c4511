// @rule An unsigned sum wraps, so comparing it with an operand finds the carry.
// @buffer a ulong 0xffffffffffffffff 0xffffffffffffffff 0x5 0x8000000000000000
// @buffer b ulong 0x1 0x0 0xfffffffffffffffa 0x7fffffffffffffff
// @launch probe(out, a, b) global 4 local 4
// @expect out ulong 0x0 0x0 0x0 0x0 0x1 0xffffffffffffffff 0xffffffffffffffff 0xffffffffffffffff
// @+ 0x0 0x1 0xffffffffffffffff 0xffffffffffffffff 0x0 0x0 0x1 0xffffffffffffffff 0x0 0x0 0x0 0x1
kernel void probe(global ulong* out, global const ulong* a, global const ulong* b) {
  size_t id = get_global_id(0);
  ulong carry = 0;
  for (size_t limb = 0; limb < 4; limb++) {
    ulong first = a[(id + limb) % 4], partial = first + b[(id + limb) % 4], sum = partial + carry;
    carry = (partial < first) | (sum < partial);
    out[5 * id + limb] = sum;
  }
  out[5 * id + 4] = carry;
}
