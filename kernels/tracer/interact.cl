// What happens to a path at a surface.

#define ROULETTE_DEPTH 5u

HELPER Contact contact_at(Rows rows, const Ray* ray, Hit hit, Word sphere, Word kind) {
  // Stops short by more than the rounding error, which where two balls meet could put the point
  // inside the other one. The margin is relative, so the scene's scale does not matter.
  const Real t = hit.distance;
  const Real short_of = muladd(t + taxicab_length(ray->origin), real(-0x1p-20f), t);
  const Vec position = scale_add(ray->direction, larger(short_of, real(0.0f)), ray->origin);

  const Fields shape = geometry_row(rows, sphere, NORMAL);
  const Vec outward = unit(scale_add(position, shape.w, fields_vec(shape)));
  const Real slope = dot3(outward, ray->direction);
  const Real side = pick(slope < 0.0f, real(1.0f), real(-1.0f));
  const Contact contact = {
      position,  scale(outward, side), fabs(slope), reciprocal(shape.w) * side, sphere, kind,
      hit.inside};
  return contact;
}

HELPER void add_emission(Rows rows, const Frame* frame, const Bounce* bounce, Mask emits,
                         Path* path) {
  if (!any_lane(emits)) return;
  const Fields emission = material_row(rows, frame, bounce->sphere, word(EMISSION));
  const Real weight =
      pick(emits, found_weight(rows, frame, path, bounce->hit, emission.w), real(0.0f));
  path->radiance = scale_add(mul(path->throughput, fields_vec(emission)), weight, path->radiance);
}

STAGE void arrive(Rows rows, const Frame* frame, Bounce* bounce, Path* path) {
  const Mask met = bounce->hit.sphere != NO_SPHERE;
  bounce->sphere = pick_word(met, bounce->hit.sphere, word(0u));
  const Word stage = pick_word(path->depth < ROULETTE_DEPTH, word(SURFACE), word(ROULETTE));
  const Fields surface = material_row(rows, frame, bounce->sphere, stage);
  const Word code = pick_word(met, to_word(surface.w), word(0u));
  add_emission(rows, frame, bounce, (code & word(EMITS_BIT)) != 0u, path);

  // The floor is far below one quantum of any light, and keeps the product from going denormal.
  const Vec least = uniform_vec(0x1p-60f, 0x1p-60f, 0x1p-60f);
  path->throughput = mul_add(path->throughput, fields_vec(surface), least);
  bounce->kind = code & word(KIND_BITS);
  bounce->height = draw(path, DRAW_SCATTER);
  bounce->turn = partner(bounce->height);
  bounce->alive = ((bounce->turn & 0xffffu) < (code >> word(SURVIVAL_SHIFT))) &
                  (path->depth + 1u < frame->depth_limit);
}

STAGE void touch(Rows rows, const Frame* frame, Bounce* bounce, Path* path) {
  bounce->contact = contact_at(rows, &path->ray, bounce->hit, bounce->sphere, bounce->kind);
  decoy(frame, &bounce->contact, path);
  const Mask diffuse = bounce->contact.kind == word(DIFFUSE);
  bounce->shadow_route = sample_light(rows, frame, &bounce->contact, bounce->alive & diffuse, path);
}

STAGE void aim(Bounce* bounce, const Path* path) {
  bounce->direction = scatter(&bounce->contact, path->ray.direction, bounce->height, bounce->turn);
}

STAGE void depart(const Frame* frame, const Bounce* bounce, Path* path) {
  const Contact* const contact = &bounce->contact;
  path->ray = leave(contact, unit(bounce->direction));
  path->cosine =
      pick(contact->kind == word(DIFFUSE), dot3(contact->normal, path->ray.direction), real(0.0f));
  path->depth += 1u;
  extend_trail(frame, bounce->hit.route + bounce->shadow_route, bounce->alive, path);
}

STAGE Mask interact(Rows rows, const Frame* frame, Hit hit, Path* path) {
  Bounce bounce;
  bounce.hit = hit;
  arrive(rows, frame, &bounce, path);
  if (!any_lane(bounce.alive)) return bounce.alive;
  touch(rows, frame, &bounce, path);
  aim(&bounce, path);
  depart(frame, &bounce, path);
  return bounce.alive;
}
