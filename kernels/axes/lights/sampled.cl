// A diffuse surface also aims a ray at one light. The two ways of reaching a light are weighed by
// the balance heuristic, so no contribution exceeds the light's own radiance.

// Rotates or reflects v as takes the z axis to a unit axis. The basis is that of Duff et al.,
// "Building an orthonormal basis, revisited" (2017).
HELPER Vec turn_to(Vec axis, Vec v) {
  const Real lean = muladd(v.x, axis.x, v.y * axis.y);
  const Real along = muladd(-lean, reciprocal(1.0f + fabs(axis.z)), v.z);
  return vec(muladd(axis.x, along, v.x), muladd(axis.y, along, v.y),
             muladd(axis.z, v.z, pick(axis.z < 0.0f, lean, -lean)));
}

HELPER Fields light_row(Rows rows, const Frame* frame, Word number, uint which) {
  return gather_row(rows, number * (uint)LIGHT_ROWS + which + frame->lights);
}

HELPER Light light_at(Rows rows, const Frame* frame, Word number) {
  const Fields place = light_row(rows, frame, number, LIGHT_PLACE);
  const Fields axis = light_row(rows, frame, number, LIGHT_AXIS);
  const Fields power = light_row(rows, frame, number, LIGHT_POWER);
  const Light light = {fields_vec(place), fields_vec(axis), fields_vec(power),
                       place.w,           axis.w,           power.w};
  return light;
}

// Most scenes have lights of one sort only, and need no code for the other.
HELPER Mask is_cap(const Frame* frame, const Light* light) {
  if (!COUNT(any_cone)) return all_lanes();
  return COUNT(any_cap) ? light->opening > 0.0f : !all_lanes();
}

// The diffuse ray's share of the two densities, cosine / pi and chance / (2 pi spread). It is
// both the weight of a light that was found and the whole factor on a light that was sampled.
HELPER Real diffuse_share(Real cosine, Real spread, Real inverse_chance) {
  const Real ratio = cosine * 2.0f * spread * inverse_chance;
  return ratio * reciprocal(1.0f + ratio);
}

// The weight of the emission that the path's ray has met. `listed` is the w of its EMISSION row.
STAGE Real found_weight(Rows rows, const Frame* frame, const Path* path, Hit hit, Real listed) {
  const Mask rivalled = (listed >= 0.0f) & (path->cosine > 0.0f) & (path->ray.left != hit.sphere);
  if (!any_lane(rivalled)) return real(1.0f);
  const Word number = COUNT(light_count) == 1 ? word(0u) : to_word(larger(listed, real(0.0f)));
  const Light light = light_at(rows, frame, number);
  const Mask cap = is_cap(frame, &light);
  Real spread = real(0.0f);
  if (any_lane(!cap)) spread = cone_to(&light, path->ray.origin).opening;
  if (any_lane(cap)) spread = pick(cap, spread_on_cap(&light, &path->ray, hit.distance), spread);
  return pick(rivalled & (spread > 0.0f), diffuse_share(path->cosine, spread, light.inverse_chance),
              real(1.0f));
}

HELPER LightRay aim_at(const Frame* frame, const Light* light, Vec from, Word bits) {
  const Mask cap = is_cap(frame, light);
  Cone cone = {light->axis, real(0.0f), real(0.0f), light->opening};
  if (any_lane(!cap)) cone = cone_to(light, from);
  const Vec axis = pick_vec(cap, light->axis, cone.axis);

  // A uniform point of the unit sphere about that axis, measured from where the axis meets it.
  const Real drop = fraction(bits) * pick(cap, light->opening, cone.opening);
  const Real cosine = 1.0f - drop;
  const Real sine_squared = drop * (2.0f - drop);
  const Vec point = on_sphere(cosine, square_root(sine_squared), partner(bits));
  const Vec step = turn_to(axis, vec(point.x, point.y, -drop));

  LightRay ray = ray_in_cone(&cone, step, cosine, sine_squared);
  if (any_lane(cap)) {
    const LightRay other = ray_to_cap(light, from, step);
    ray.direction = pick_vec(cap, other.direction, ray.direction);
    ray.reach = pick(cap, other.reach, ray.reach);
    ray.spread = pick(cap, other.spread, ray.spread);
  }
  return ray;
}

// As find_hit(). Spheres are convex, so no wall parts two points that are both inside it.
HELPER Hit find_shade(Rows rows, const Frame* frame, Mask aimed, RayArgument given) {
  OWN_RAY(ray, given);
  const Mask tried = aimed & ((ray->inside | frame->shading_walls) != frame->enclosing_walls);
  Hit hit = {ray->chord, ray->left, ray->inside, word(0u)};
  if (any_lane(tried)) {
    const Hit wall = nearest_wall(rows, frame, given);
    hit.distance = pick(tried, wall.distance, hit.distance);
    hit.sphere = pick_word(tried, wall.sphere, hit.sphere);
    hit.route = pick_word(tried, wall.route, hit.route);
  }
  find_ball(rows, frame, given, &hit);
  return hit;
}

// Returns the shadow ray's route.
STAGE Word sample_light(Rows rows, const Frame* frame, const Contact* contact, Mask wanted,
                        Path* path) {
  if (COUNT(light_count) == 0 || !any_lane(wanted)) return word(0u);
  const Word place = draw(path, DRAW_LIGHT) & (uint)(COUNT(light_count) - 1);
  const Fields entry = gather_row(rows, frame->light_table + place);
  const Word sphere = to_word(entry.w);
  const Light light = light_at(rows, frame, to_word(entry.x));
  const LightRay ray = aim_at(frame, &light, contact->position, draw(path, DRAW_AIM));
  const Real cosine = dot3(ray.direction, contact->normal);

  Ray shadow = leave(contact, ray.direction);
  const Mask aimed = wanted & (ray.spread > 0.0f) & (sphere != contact->sphere) &
                     (cosine > 0x1p-20f) & (ray.reach < shadow.chord);
  if (!any_lane(aimed)) return word(0u);

  // Ending the ray there reports the sphere just left if nothing is in the way. Idle lanes end at
  // once, and so enter few boxes.
  shadow.chord = pick(aimed, ray.reach, real(0.0f));
  const Hit hit = find_shade(rows, frame, aimed, PASS_RAY(shadow));
  const Mask lit = aimed & ((hit.sphere == sphere) | (hit.sphere == contact->sphere));
  const Real share =
      pick(lit, diffuse_share(fabs(cosine), ray.spread, light.inverse_chance), real(0.0f));
  path->radiance = scale_add(mul(path->throughput, light.emission), share, path->radiance);
  return hit.route;
}
