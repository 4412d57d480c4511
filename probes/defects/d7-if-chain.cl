// @rule A chain of ifs takes the first branch whose condition holds.
// @buffer in uint 4 5 6 7 10 20 30 40
// @launch probe(out, in) global 4 local 4
// @expect out uint 10 40 33 41
kernel void probe(global uint* out, global const uint* in) {
  uint id = get_global_id(0), kind = in[id] & 3, chosen;
  if (kind == 0) {
    chosen = in[4];
  } else if (kind == 1) {
    chosen = in[5] * 2;
  } else if (kind == 2) {
    chosen = in[6] + 3;
  } else {
    chosen = in[7] ^ 1;
  }
  out[id] = chosen;
}
