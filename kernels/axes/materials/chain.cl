STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  if (contact->kind == DIFFUSE) {
    return diffuse_direction(contact, height, turn);
  } else if (contact->kind == MIRROR) {
    return mirror_direction(contact, incoming);
  } else {
    return glass_direction(contact, incoming, height);
  }
}
