// @rule A union's bytes may be read through another member than the one written.
// @buffer in float 1 -2
// @launch probe(out, in) global 2 local 2
// @expect out uint 0x3f800000 0x3f 0x3f800100, 0xc0000000 0xc0 0xc0010000
typedef union {
  float real;
  uint word;
  uchar bytes[4];
} Cell;

kernel void probe(global uint* out, global const float* in) {
  size_t id = get_global_id(0);
  Cell cell;
  cell.real = in[id];
  out[3 * id] = cell.word;
  out[3 * id + 1] = cell.bytes[3];
  cell.bytes[id + 1] = 1;
  out[3 * id + 2] = cell.word;
}
