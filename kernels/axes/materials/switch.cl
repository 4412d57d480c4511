STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  Vec direction = incoming;
  switch (contact->kind) {
    case DIFFUSE:
      direction = diffuse_direction(contact, height, turn);
      break;
    case MIRROR:
      direction = mirror_direction(contact, incoming);
      break;
    case GLASS:
      direction = glass_direction(contact, incoming, height);
      break;
  }
  return direction;
}
