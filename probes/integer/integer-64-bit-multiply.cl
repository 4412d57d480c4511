// @rule A product of ulongs is exact modulo 2^64, also where an operand is known to fit 32 bits.
// @buffer a ulong 0xffffffffffffffff 0x100000000 0xffffffff random(61)
// @buffer b ulong 0xffffffffffffffff 0x100000000 0xffffffff random(61)
// @buffer narrow ulong random(64, 0, 0xffffffff)
// @buffer factor ulong 6364136223846793005*64
// @launch probe(out, a, b, narrow) global 64 local 16
// @expect out ulong multiply(a, b) multiply(a, narrow) multiply(narrow, narrow) multiply(a, factor)
kernel void probe(global ulong* out, global const ulong* a, global const ulong* b,
                  global const ulong* narrow) {
  size_t id = get_global_id(0);
  uint word = narrow[id];
  out[id] = a[id] * b[id];
  out[id + 64] = a[id] * word;
  out[id + 128] = (ulong)word * word;
  out[id + 192] = a[id] * 6364136223846793005UL;
}
