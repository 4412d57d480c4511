// @rule A switch takes the case that matches, whether or not a barrier follows.
// @buffer in uint 0 1 2 3 10 20 30 40
// @launch probe(out, in) global 4 local 4
// @expect out uint 10 40 33 41
kernel void probe(global uint* out, global const uint* in) {
  uint id = get_global_id(0), chosen = 0;
  switch (in[id] & 3) {
    case 0:
      chosen = in[4];
      break;
    case 1:
      chosen = in[5] * 2;
      break;
    case 2:
      chosen = in[6] + 3;
      break;
    case 3:
      chosen = in[7] ^ 1;
      break;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  out[id] = chosen;
}
