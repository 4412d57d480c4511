// @rule vloadn and vstoren need only the alignment of one element.
// @buffer in ushort 0..40
// @launch probe(out, in, uint 1) global 1 local 1
// @expect out ushort ? 3..30
kernel void probe(global ushort* out, global const ushort* in, uint shift) {
  ushort staged[9];
  vstore16(vload16(0, in + 3 * shift), 0, out + shift);
  vstore8(vload8(2, in + 3 * shift), 0, staged + shift);
  vstore8(vload8(0, staged + shift), 2, out + shift);
  vstore4(vload4(6, in + 3 * shift), 6, out + shift);
}
