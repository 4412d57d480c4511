// What any kind of Vec can do. The order of the roundings is part of the picture's bits.

HELPER Vec uniform_vec(float x, float y, float z) { return vec(real(x), real(y), real(z)); }
HELPER Vec row_vec(Row row) { return uniform_vec(row.x, row.y, row.z); }
HELPER Vec fields_vec(Fields fields) { return vec(fields.x, fields.y, fields.z); }

// a * b + c
HELPER Vec mul_add(Vec a, Vec b, Vec c) {
  return vec(muladd(a.x, b.x, c.x), muladd(a.y, b.y, c.y), muladd(a.z, b.z, c.z));
}
HELPER Vec scale_add(Vec a, Real k, Vec c) { return mul_add(a, vec(k, k, k), c); }

// a . b + c
HELPER Real dot_add(Vec a, Vec b, Real c) {
  return muladd(a.x, b.x, muladd(a.y, b.y, muladd(a.z, b.z, c)));
}
HELPER Real dot3(Vec a, Vec b) { return muladd(a.x, b.x, muladd(a.y, b.y, a.z * b.z)); }

HELPER Real taxicab_length(Vec a) { return fabs(a.x) + fabs(a.y) + fabs(a.z); }

// The small term keeps a zero vector finite.
HELPER Vec unit(Vec a) { return scale(a, inverse_root(dot_add(a, a, real(0x1p-100f)))); }

// Restores a length that rounding has moved a little from 1.
HELPER Vec keep_unit(Vec a) { return scale(a, muladd(dot3(a, a), real(-0.5f), real(1.5f))); }
