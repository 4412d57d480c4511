// Light counts only where a path happens upon it. Gives sampled.cl's bits when no light is sampled.

HELPER Real found_weight(Rows rows, const Frame* frame, const Path* path, Hit hit, Real listed) {
  return real(1.0f);
}

HELPER Word sample_light(Rows rows, const Frame* frame, const Contact* contact, Mask wanted,
                         Path* path) {
  return word(0u);
}
