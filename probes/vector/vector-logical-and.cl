// @rule A true lane of && has all bits set.
// @launch probe(out) global 2 local 2
// @expect out int 0 0 -1 -1
kernel void probe(global int2* out) {
  const uint id = get_global_id(0);
  out[id] = (uint2)(id) && (uint2)(1);
}
