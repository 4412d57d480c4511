// @rule A constant argument may have 64 KB, and work-items may read different parts of it.
// @buffer table ushort 0..16383
// @launch probe(out, table) global 16384 local 16
// @expect out ushort 0..16383
kernel void probe(global ushort* out, constant ushort* table) {
  uint scattered = get_global_id(0) * 7919 % 16384;
  out[scattered] = table[scattered];
}
