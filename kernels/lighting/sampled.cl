// A diffuse surface also aims a ray into the cone of one light. The two ways of reaching a light
// are weighed by the balance heuristic, so no contribution exceeds the light's own radiance.

// A light as seen from a point.
typedef struct {
  Vec offset;  // to its centre
  Real inverse_distance;
  Real opening;  // 1 - the cosine of the cone's half angle
  Mask outside;  // elsewhere there is no cone, and only diffuse rays find the light
} Cone;

HELPER Cone cone_to(Rows rows, Word sphere, Vec point) {
  const Fields ball = gather_row(rows, sphere);
  const Vec offset = sub(fields_vec(ball), point);
  const Real inverse_distance = inverse_root(dot_add(offset, offset, real(0x1p-60f)));
  const Real sine_squared = fabs(ball.w) * (inverse_distance * inverse_distance);
  const Real bounded = larger(smaller(sine_squared, real(1.0f)), real(0x1p-40f));
  const Cone cone = {offset, inverse_distance,
                     bounded * reciprocal(1.0f + square_root(1.0f - bounded)),
                     sine_squared < 0.999f};
  return cone;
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

STAGE void sample_light(Rows rows, const Frame* frame, const Contact* contact, Mask wanted,
                        Path* path) {
  if (frame->light_count == 0 || !any_lane(wanted)) return;
  const Word entry = draw(path, DRAW_LIGHT) & (frame->light_count - 1);
  const Word light = to_word(gather_row(rows, frame->lights + entry).w);
  const Cone cone = cone_to(rows, light, contact->position);

  const Real drop = fraction(draw(path, DRAW_LIGHT_HEIGHT)) * cone.opening;
  const Vec direction = around(scale(cone.offset, cone.inverse_distance), 1.0f - drop,
                               square_root(drop * (2.0f - drop)), draw(path, DRAW_LIGHT_TURN));
  const Real cosine = dot3(direction, contact->normal);
  const Mask aimed = wanted & cone.outside & (light != contact->sphere) & (cosine > 0x1p-20f);
  if (!any_lane(aimed)) return;

  Ray shadow = leave(contact, direction);
  shadow.chord = pick(aimed, shadow.chord, real(0.0f));  // idle lanes enter few boxes
  const Mask lit = aimed & (find_hit(rows, frame, PASS_RAY(shadow)).sphere == light);
  const Fields emission = gather_row(rows, frame->emissions + light);
  const Real share = pick(lit, diffuse_share(fabs(cosine), cone.opening, emission.w), real(0.0f));
  path->radiance = scale_add(mul(path->throughput, fields_vec(emission)), share, path->radiance);
}
