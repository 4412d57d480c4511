// Computes all three directions, and keeps one without a branch.
STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  const Vec diffuse = diffuse_direction(contact, height, turn);
  const Vec mirror = mirror_direction(contact, incoming);
  const Vec glass = glass_direction(contact, incoming, height);
  const Mask is_mirror = contact->kind == word(MIRROR);
  const Mask is_glass = contact->kind == word(GLASS);
  return vec(select(select(diffuse.x, mirror.x, is_mirror), glass.x, is_glass),
             select(select(diffuse.y, mirror.y, is_mirror), glass.y, is_glass),
             select(select(diffuse.z, mirror.z, is_mirror), glass.z, is_glass));
}
