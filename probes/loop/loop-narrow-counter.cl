// @rule An unsigned counter wraps at its own width, so a loop may end after passing zero.
// @launch probe(out, uint 250) global 4 local 4
// @expect out uint 503 6 22348 10 11468 15 503 21
kernel void probe(global uint2* out, uint start) {
  uint id = get_global_id(0), narrow = 0, wide = 0;
  for (uchar i = start; i != id; i += 3) narrow += i;
  for (uint i = id + 2; i < start; i--) wide += i + 1;
  out[id] = (uint2)(narrow, wide);
}
