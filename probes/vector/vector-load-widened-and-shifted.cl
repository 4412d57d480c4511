// @rule A uint that is widened to a long has no sign to extend.
// @buffer in uint 0x7fffffff 0xffffffff
// @launch probe(out, in) global 1
// @expect out long 4294967294 8589934590
kernel void probe(global long2* out, global const uint* in) {
  out[0] = convert_long2(vload2(0, in)) << 1;
}
