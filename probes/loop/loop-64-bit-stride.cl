// @rule A loop's counter, stride and bound may all need 64 bits.
// @launch probe(out, ulong 0x1c0000001, ulong 0x900000000) global 4 local 4
// @expect out ulong 6 0x1a4000000f 5 0x140000000a 5 0x168000000a 5 0x190000000a
kernel void probe(global ulong2* out, ulong stride, ulong end) {
  ulong id = get_global_id(0), rounds = 0, sum = 0;
  for (ulong place = id << 31; place < end; place += stride) {
    rounds++;
    sum += place;
  }
  out[id] = (ulong2)(rounds, sum);
}
