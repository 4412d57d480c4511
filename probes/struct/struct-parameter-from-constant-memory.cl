// @rule A struct in constant memory can be passed by value, and the copy changed.
// @buffer in uint 1..16
// @launch probe(out, in) global 1 local 1
// @expect out uint 7
typedef struct {
  uint a, b, c, d;
} Four;
typedef struct {
  Four four;
} Outer;
__attribute__((noinline)) uint change(Four four) {
  four.d = 0;
  return 0;
}
kernel void probe(global uint* out, constant Outer* in) {
  change(in[3].four);
  out[0] = 7;
}
