// @rule An array parameter is a pointer to the caller's array, and two of them may be the same.
// @launch probe(out) global 4 local 4
// @expect out uint 42 43 91 86 84 105 133 88
void stir(uint target[4], const uint from[4]) {
  for (int i = 0; i < 4; i++) target[i] = target[i] * 3 + from[(i + 1) & 3];
}

void stir_rows(uint state[4], uint rows[2][4], uint row) {
  stir(state, rows[row]);
  stir(state, state);
  stir(rows[1], state);
}

kernel void probe(global uint2* out) {
  uint id = get_global_id(0);
  uint state[4] = {id, id + 1, id + 2, id + 3}, rows[2][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
  stir_rows(state, rows, id & 1);
  out[id] = (uint2)(state[3], rows[1][id & 3]);
}
