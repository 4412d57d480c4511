// What happens to a path at a surface.

#define ROULETTE_DEPTH 5u

HELPER Contact contact_at(Rows rows, const Frame* frame, const Ray* ray, Real t, Word sphere,
                          Word kind) {
  // Stops short by more than the rounding error, which in a corner could put the point behind the
  // other wall. The margin is relative, so the scene's scale does not matter.
  const Real short_of = muladd(t + taxicab_length(ray->origin), real(-0x1p-20f), t);
  const Vec position = scale_add(ray->direction, larger(short_of, t * 0.5f), ray->origin);

  const Fields shape = gather_row(rows, frame->normals + sphere);
  const Vec outward = unit(scale_add(position, shape.w, fields_vec(shape)));
  const Real slope = dot3(outward, ray->direction);
  const Real side = pick(slope < 0.0f, real(1.0f), real(-1.0f));
  const Contact contact = {
      position, scale(outward, side), fabs(slope), reciprocal(shape.w) * side, sphere, kind};
  return contact;
}

HELPER void add_emission(Rows rows, const Frame* frame, Word sphere, Mask emits, Path* path) {
  if (!any_lane(emits)) return;
  const Fields emission = gather_row(rows, frame->emissions + sphere);
  const Real weight = pick(emits, found_weight(rows, path, sphere, emission.w), real(0.0f));
  path->radiance = scale_add(mul(path->throughput, fields_vec(emission)), weight, path->radiance);
}

STAGE Mask interact(Rows rows, const Frame* frame, Hit hit, Path* path) {
  const Mask met = hit.sphere != NO_SPHERE;
  const Word sphere = pick_word(met, hit.sphere, word(0u));
  const Fields surface = gather_row(rows, frame->surfaces + sphere);
  const Word code = pick_word(met, to_word(surface.w), word(0u));
  add_emission(rows, frame, sphere, (code & word(EMITS_BIT)) != 0u, path);

  const Word survival = code >> word(SURVIVAL_SHIFT);
  const Mask reflects = survival != 0u;
  if (!any_lane(reflects)) return reflects;
  Contact contact =
      contact_at(rows, frame, &path->ray, hit.distance, sphere, code & word(KIND_BITS));
  decoy(frame, &contact, path);

  // The floor is far below one quantum of any light, and keeps the product from going denormal.
  const Vec least = uniform_vec(0x1p-60f, 0x1p-60f, 0x1p-60f);
  path->throughput = mul_add(path->throughput, fields_vec(surface), least);
  const Mask diffuse = contact.kind == word(DIFFUSE);
  sample_light(rows, frame, &contact, reflects & diffuse, path);

  const Word turn = draw(path, DRAW_TURN);
  const Word odds = pick_word(reflects & (path->depth >= ROULETTE_DEPTH), survival, word(65536u));
  path->throughput = scale(path->throughput, reciprocal(to_real(odds)) * 65536.0f);
  const Mask alive = reflects & ((turn & 0xffffu) < odds) & (path->depth + 1u < frame->depth_limit);

  const Vec direction = scatter(&contact, path->ray.direction, draw(path, DRAW_HEIGHT), turn);
  path->ray = leave(&contact, direction);
  path->cosine = pick(diffuse, dot3(contact.normal, direction), real(0.0f));
  path->depth += 1u;
  extend_trail(frame, alive, path);
  return alive;
}
