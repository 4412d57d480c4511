// @rule Each lane of a vector is divided by its own lane of the divisor.
// @launch probe(out) global 1
// @expect out uint 0*4 0 0 1 0
kernel void probe(global uint8* out) {
  const uint id = get_global_id(0);
  out[0] = (uint8)((uint4)(0), (uint4)(1, id, 1, 0) / (uint4)(3, 1, 1, 1));
}
