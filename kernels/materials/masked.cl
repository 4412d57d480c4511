// Skips the kinds of surface that no lane has met.
STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  Vec direction = incoming;
  const Mask diffuse = contact->kind == word(DIFFUSE);
  const Mask mirror = contact->kind == word(MIRROR);
  const Mask glass = contact->kind == word(GLASS);
  if (any_lane(diffuse)) direction = diffuse_direction(contact, height, turn);
  if (any_lane(mirror)) {
    direction = pick_vec(mirror, mirror_direction(contact, incoming), direction);
  }
  if (any_lane(glass)) {
    direction = pick_vec(glass, glass_direction(contact, incoming, height), direction);
  }
  return direction;
}
