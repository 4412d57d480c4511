// @rule A pointer sees what is stored to its target, which both arms of a conditional name.
// @launch probe(out) global 1
// @expect out uint 2
kernel void probe(global uint* out) {
  uint value = 0;
  uint* pointer = get_local_id(0) ? &value : &value;
  if (*pointer <= 1) value = 1;
  (*pointer)++;
  out[0] = value;
}
