// A diffuse surface also aims a ray into the cone of one light. The two ways of reaching a light
// are weighed by the balance heuristic, so no contribution exceeds the light's own radiance.

// A light as seen from a point.
typedef struct {
  Vec offset;  // to its centre
  Real inverse_distance;
  Real sine_squared;  // of the cone's half angle
  Real opening;       // 1 - its cosine
  Mask outside;       // elsewhere there is no cone, and only diffuse rays find the light
} Cone;

HELPER Cone cone_to(Rows rows, Word sphere, Vec point) {
  const Fields ball = geometry_row(rows, sphere, SHAPE);
  const Vec offset = sub(fields_vec(ball), point);
  const Real inverse_distance = inverse_root(dot_add(offset, offset, real(0x1p-60f)));
  const Real sine_squared = fabs(ball.w) * (inverse_distance * inverse_distance);
  const Real bounded = larger(smaller(sine_squared, real(1.0f)), real(0x1p-80f));
  const Cone cone = {offset, inverse_distance, bounded,
                     bounded * reciprocal(1.0f + square_root(1.0f - bounded)),
                     sine_squared < 0.999f};
  return cone;
}

// Rotates or reflects v as takes the z axis to a unit axis. The basis is that of Duff et al.,
// "Building an orthonormal basis, revisited" (2017).
HELPER Vec turn_to(Vec axis, Vec v) {
  const Real lean = muladd(v.x, axis.x, v.y * axis.y);
  const Real along = muladd(-lean, reciprocal(1.0f + fabs(axis.z)), v.z);
  return vec(muladd(axis.x, along, v.x), muladd(axis.y, along, v.y),
             muladd(axis.z, v.z, pick(axis.z < 0.0f, lean, -lean)));
}

// The diffuse ray's share of the two densities, cosine / pi and chance / (2 pi opening). It is
// both the weight of a light that was found and the whole factor on a light that was sampled.
HELPER Real diffuse_share(Real cosine, Real opening, Real inverse_chance) {
  const Real ratio = cosine * 2.0f * opening * inverse_chance;
  return ratio * reciprocal(1.0f + ratio);
}

// The weight of the emission of the sphere that the path's ray has met.
STAGE Real found_weight(Rows rows, const Path* path, Word sphere, Real inverse_chance) {
  const Mask rivalled =
      (inverse_chance > 0.0f) & (path->cosine > 0.0f) & (path->ray.left != sphere);
  if (!any_lane(rivalled)) return real(1.0f);
  const Cone cone = cone_to(rows, sphere, path->ray.origin);
  return pick(rivalled & cone.outside, diffuse_share(path->cosine, cone.opening, inverse_chance),
              real(1.0f));
}

// Returns the shadow ray's route.
STAGE Word sample_light(Rows rows, const Frame* frame, const Contact* contact, Mask wanted,
                        Path* path) {
  if (frame->light_count == 0 || !any_lane(wanted)) return word(0u);
  const Word entry = draw(path, DRAW_LIGHT) & (frame->light_count - 1);
  const Word light = to_word(gather_row(rows, frame->lights + entry).w);
  const Cone cone = cone_to(rows, light, contact->position);

  const Word aim = draw(path, DRAW_AIM);
  const Real drop = fraction(aim) * cone.opening;
  const Real sine_squared = drop * (2.0f - drop);
  const Vec direction = turn_to(scale(cone.offset, cone.inverse_distance),
                                on_sphere(1.0f - drop, square_root(sine_squared), partner(aim)));
  const Real cosine = dot3(direction, contact->normal);

  // The distance to the light comes from the cone, since a float ray can miss a tiny one.
  const Real distance = dot3(cone.offset, cone.offset) * cone.inverse_distance;
  const Real reach = distance * (1.0f - drop - square_root(fabs(cone.sine_squared - sine_squared)));
  Ray shadow = leave(contact, direction);
  const Mask aimed = wanted & cone.outside & (light != contact->sphere) & (cosine > 0x1p-20f) &
                     (reach < shadow.chord);
  if (!any_lane(aimed)) return word(0u);

  // Ending the ray there reports the sphere just left if nothing is in the way. Idle lanes end at
  // once, and so enter few boxes.
  shadow.chord = pick(aimed, reach, real(0.0f));
  Hit hit = wall_in_the_way(rows, frame, PASS_RAY(shadow));
  find_ball(rows, frame, PASS_RAY(shadow), &hit);
  const Mask lit = aimed & ((hit.sphere == light) | (hit.sphere == contact->sphere));
  const Fields emission = material_row(rows, frame, light, word(EMISSION));
  const Real share = pick(lit, diffuse_share(fabs(cosine), cone.opening, emission.w), real(0.0f));
  path->radiance = scale_add(mul(path->throughput, fields_vec(emission)), share, path->radiance);
  return pick_word(aimed, hit.route, word(0u));
}
