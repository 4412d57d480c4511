// Skips the kinds of surface that no lane has met. It tests bits, not values, because compilers
// turn a chain of equalities into a switch, and some drivers get that wrong.
STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  Vec direction = incoming;
  const Mask mirror = (contact->kind & word(MIRROR)) != 0u;
  const Mask glass = (contact->kind & word(GLASS)) != 0u;
  if (any_lane(!(mirror | glass))) direction = diffuse_direction(contact, height, turn);
  if (any_lane(mirror)) {
    direction = pick_vec(mirror, mirror_direction(contact, incoming), direction);
  }
  if (any_lane(glass)) {
    direction = pick_vec(glass, glass_direction(contact, incoming, height), direction);
  }
  return direction;
}
