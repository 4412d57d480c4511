// A ray against spheres. Floats cannot place a surface by a centre that is far larger than the
// room, so such a sphere, a wall, is held as a polynomial about the scene's origin instead. All
// others are balls.

// Distances stay fractions until the end, so that one division serves all walls.
typedef struct {
  Real above, below;
  Word sphere, inside;
} WallHit;

// `squared` and `along` are the ray's origin dotted with itself and with the direction.
HELPER void try_wall(Rows rows, uint index, const Ray* ray, Real squared, Real along,
                     WallHit* best) {
  // The wall is where curvature t^2 + 2 slope t + level = 0.
  const Row normal = uniform_geometry_row(rows, index, NORMAL);
  const Real curvature = real(normal.w);
  const Real slope = dot_add(row_vec(normal), ray->direction, curvature * along);
  const Real level =
      dot_add(row_vec(normal), scale(ray->origin, real(2.0f)),
              muladd(curvature, squared, real(uniform_geometry_row(rows, index, SHAPE).w)));
  const Real discriminant = muladd(slope, slope, -(curvature * level));

  // The roots' sizes are |level| / sum and sum / curvature; neither form cancels.
  const Real sum = fabs(slope) + square_root(fabs(discriminant));
  const Word bit = word(1u << index);
  best->inside =
      pick_word((ray->left == NO_SPHERE) & (level < 0.0f), best->inside | bit, best->inside);
  const Mask inside = (best->inside & bit) != 0u;
  const Mask inward = slope < 0.0f;
  const Mask crosses = inside & inward;
  const Real above = pick(crosses, sum, fabs(level));
  const Real below = pick(crosses, curvature, sum);

  const Mask nearer = (inside | (inward & (discriminant > 0.0f))) & (ray->left != index) &
                      (above * best->below < best->above * below);
  best->above = pick(nearer, above, best->above);
  best->below = pick(nearer, below, best->below);
  best->sphere = pick_word(nearer, word(index), best->sphere);
}

// The nearest of the walls and of the far side of the sphere just left.
STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument given) {
  OWN_RAY(ray, given);
  const Real squared = dot3(ray->origin, ray->origin);
  const Real along = dot3(ray->origin, ray->direction);
  WallHit best = {ray->chord, real(1.0f), pick_word(ray->chord < FAR, ray->left, word(NO_SPHERE)),
                  ray->inside};
  UNROLL
  for (int i = 0; i < COUNT(wall_end); i++) try_wall(rows, i, ray, squared, along, &best);
  const Hit hit = {best.above * reciprocal(best.below), best.sphere, best.inside};
  return hit;
}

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
  for (int i = COUNT(wall_end); i < end; i++) {
    try_ball(uniform_geometry_row(rows, i, SHAPE), i, false, skips, ray, hit);
  }
}
