// A ray against balls, which are all the spheres that are not walls.

// Updates the hit if the ball is nearer. A scan leaves a tie to the lower index by going upwards;
// a search in any other order asks for that with `unordered`. `skips` ends early on a miss.
STAGE void try_ball(Row ball, uint index, bool unordered, bool skips, RayArgument given, Hit* hit) {
  OWN_RAY(ray, given);
  ray->origin = sub(ray->origin, row_vec(ball));

  // Measured from the point of closest approach, which stays accurate for a small, distant ball.
  const Real closest = -dot3(ray->origin, ray->direction);
  const Vec offset = scale_add(ray->direction, closest, ray->origin);
  const Real overlap = -dot_add(offset, offset, real(-ball.w));
  const Mask pierced = (overlap > 0.0f) & (ray->left != index);
  if (skips && !any_lane(pierced)) return;

  const Real half_chord = square_root(fabs(overlap));
  const Real t = pick(closest > half_chord, closest - half_chord, closest + half_chord);
  Mask first = t < hit->distance;
  if (unordered) first |= (t == hit->distance) & (hit->sphere > index) & (hit->sphere != ray->left);
  const Mask nearer = pierced & (t > 0.0f) & first;
  hit->distance = pick(nearer, t, hit->distance);
  hit->sphere = pick_word(nearer, word(index), hit->sphere);
}

// Those from the walls up to `end`.
HELPER void scan_balls(Rows rows, const Frame* frame, int end, RayArgument ray, Hit* hit) {
  // Among few balls, whether all lanes miss one is so hard to predict that a branch costs time.
  const bool skips = LANES == 1 || end - COUNT(wall_end) > 4;
  UNROLL_BY_EIGHT
  for (int i = COUNT(wall_end); i < end; i++) {
    try_ball(uniform_geometry_row(rows, i, SHAPE), i, false, skips, ray, hit);
  }
}
