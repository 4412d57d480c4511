// @rule On scalars, &&, || and ?: evaluate only the operands that they need, from the left.
// @launch probe(out) global 8 local 8
// @expect out uint 1350 12350 1350 1241 1341 12341 1341 1241
uint noted(uint* calls, uint digit, uint value) {
  *calls = *calls * 10 + digit;
  return value;
}

kernel void probe(global uint* out) {
  uint id = get_global_id(0), calls = 0;
  uint taken = (noted(&calls, 1, id & 1) && noted(&calls, 2, id & 2)) || noted(&calls, 3, id & 4)
                   ? noted(&calls, 4, 1)
                   : noted(&calls, 5, 0);
  out[id] = calls * 10 + taken;
}
