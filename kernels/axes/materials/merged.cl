// One root serves the diffuse direction and the refracted one, and a mirror is glass that always
// reflects. Lanes of every kind then run the least code between them.
STAGE Vec scatter(const Contact* contact, Vec incoming, Word height, Word turn) {
  const Mask diffuse = contact->kind == word(DIFFUSE);
  const Real z = diffuse_height(height);
  const Real refracted_squared = refracted_cosine_squared(contact);
  const Real root = square_root(pick(diffuse, muladd(-z, z, real(1.0f)), fabs(refracted_squared)));
  const Mask reflects =
      (contact->kind == word(MIRROR)) | glass_reflects(contact, refracted_squared, root, height);
  return pick_vec(diffuse, diffuse_through(contact, z, root, turn),
                  through_glass(contact, incoming, root, reflects));
}
