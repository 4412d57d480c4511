// A ray against spheres. Floats cannot place a surface by a centre that is far larger than the
// room, so such a sphere, a wall, is held as a polynomial about the scene's origin instead. All
// others are balls.

// The nearest of the walls and of the far side of the sphere just left.
STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument given) {
  OWN_RAY(ray, given);
  const Real origin_squared = dot3(ray->origin, ray->origin);
  const Real origin_along = dot3(ray->origin, ray->direction);
  const Vec twice_origin = scale(ray->origin, real(2.0f));

  // Distances stay fractions until the end, so that one division serves all walls.
  Real best_above = ray->chord;
  Real best_below = real(1.0f);
  Word best = pick_word(ray->chord < FAR, ray->left, word(NO_SPHERE));
  for (uint i = 0; i < frame->wall_end; i++) {
    // The wall is where curvature t^2 + 2 slope t + level = 0.
    const Row normal = load_row(rows, frame->normals + i);
    const Real curvature = real(normal.w);
    const Real slope = dot_add(row_vec(normal), ray->direction, curvature * origin_along);
    const Real level = dot_add(row_vec(normal), twice_origin,
                               muladd(curvature, origin_squared, real(load_row(rows, i).w)));
    const Real discriminant = muladd(slope, slope, -(curvature * level));

    // The roots' sizes are |level| / sum and sum / curvature; neither form cancels.
    const Real sum = fabs(slope) + square_root(fabs(discriminant));
    const Mask inside = level < 0.0f;
    const Mask inward = slope < 0.0f;
    const Mask crosses = inside & inward;
    const Real above = pick(crosses, sum, fabs(level));
    const Real below = pick(crosses, curvature, sum);

    const Mask nearer = (discriminant > 0.0f) & (inside | inward) & (ray->left != i) &
                        (above * best_below < best_above * below);
    best_above = pick(nearer, above, best_above);
    best_below = pick(nearer, below, best_below);
    best = pick_word(nearer, word(i), best);
  }
  const Hit hit = {best_above * reciprocal(best_below), best};
  return hit;
}

// Updates the hit if the ball is nearer. A tie goes to the lower index, so that the order in
// which balls are tried does not matter.
STAGE void try_ball(Row ball, uint index, RayArgument given, Hit* hit) {
  OWN_RAY(ray, given);
  ray->origin = sub(ray->origin, row_vec(ball));

  // Measured from the point of closest approach, which stays accurate for a small, distant ball.
  const Real closest = -dot3(ray->origin, ray->direction);
  const Vec offset = scale_add(ray->direction, closest, ray->origin);
  const Real overlap = -dot_add(offset, offset, real(-ball.w));
  const Mask pierced = (overlap > 0.0f) & (ray->left != index);
  if (!any_lane(pierced)) return;

  const Real half_chord = square_root(fabs(overlap));
  const Real t = pick(closest > half_chord, closest - half_chord, closest + half_chord);
  const Mask first = (t < hit->distance) | ((t == hit->distance) & (hit->sphere > index));
  const Mask nearer = pierced & (t > 0.0f) & first;
  hit->distance = pick(nearer, t, hit->distance);
  hit->sphere = pick_word(nearer, word(index), hit->sphere);
}

HELPER void try_balls(Rows rows, uint first, uint end, RayArgument ray, Hit* hit) {
  for (uint i = first; i < end; i++) try_ball(load_row(rows, i), i, ray, hit);
}
