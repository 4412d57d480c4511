// A diffuse path's radiance is only albedos times emission, so it hides small errors of geometry.
// The trail is a digest of every bounce's position, direction and throughput, which does not.

// Devices may differ in the sign of a zero and in denormals, so those count as one value.
HELPER Word fold_real(Word trail, Real x) {
  const Word bits = bits_of(x);
  return (trail ^ pick_word((bits & 0x7f800000u) == 0u, word(0u), bits)) * 0x01000193u;
}

HELPER Word fold_vec(Word trail, Vec v) {
  return mix_bits(fold_real(fold_real(fold_real(trail, v.x), v.y), v.z));
}

STAGE void extend_trail(const Frame* frame, Word route, Mask alive, Path* path) {
  if (!frame->keeps_trail) return;
  const Word ray = fold_vec(fold_vec(path->trail + route, path->ray.origin), path->ray.direction);
  path->trail = pick_word(alive, fold_vec(ray, path->throughput), path->trail);
}
