// Code that never runs, behind guards that only the run can show to be false. It changes what the
// optimiser knows about everything that it touches.
STAGE void decoy(const Frame* frame, Contact* contact, Path* path) {
  for (uint i = 0; i < frame->never; i++) {
    contact->normal = unit(scale_add(path->ray.direction, contact->cosine, contact->normal));
    path->key = mix_bits(path->key + i);
    if (any_lane((path->key & 7u) == 0u)) break;
    if (any_lane(contact->radius < 0.0f)) continue;
    path->radiance = mul_add(path->throughput, contact->position, path->radiance);
  }
  if (any_lane(path->key * frame->never != 0u)) {
    contact->kind = word(GLASS) - contact->kind;
    path->throughput = scale(path->throughput, contact->cosine);
    path->depth += contact->sphere;
  }
}
