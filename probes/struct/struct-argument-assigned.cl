// @rule A kernel's struct argument is a variable, to which another can be assigned.
// @launch probe(out, uint 1, uint 2) global 1
// @expect out uint 1
typedef struct {
  uint value[1];
} Box;
kernel void probe(global Box* out, Box first, Box second) {
  second = first;
  out[0] = second;
}
