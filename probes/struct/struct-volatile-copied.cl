// @rule A volatile struct can be initialised from a variable and copied.
// @launch probe(out) global 1 local 1
// @expect out ushort 1 ? int 1 uint 0
typedef struct {
  ushort a;
  int b;
  uint c;
} Three;
kernel void probe(global Three* out) {
  Three zeros = {0};
  volatile Three three = {1, 1, zeros.b};
  out[0] = three;
}
