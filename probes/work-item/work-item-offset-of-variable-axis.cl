// @rule get_global_offset takes any expression for its dimension.
// @launch probe(out) global 1x1x1 local 1x1x1 offset 10x20x30
// @expect out uint 10 20 30
kernel void probe(global uint* out) {
  for (uint axis = 0; axis < 3; axis++) out[axis] = get_global_offset(axis);
}
