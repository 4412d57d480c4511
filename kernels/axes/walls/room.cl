// Finds what the scan finds, but in a room it solves one wall in place of six.
//
// Spheres are convex. So if a ray starts inside a wall, and is still clearly inside it where it
// meets another, that wall is not the nearest. "Clearly" is the room's margin, over ten times what
// rounding can do. A wrong guess at the nearest wall only costs time. That would hide a miscompiled
// guess, so the trail also keeps each hit's route: the guess, and the walls scanned in its place.
#define EVERY_WALL 0xffffffffu
#define ROOM_WALLS 63u
#define PROVEN 8u

HELPER Vec from_centre(const Frame* frame, Vec point) {
  return sub(point,
             uniform_vec(frame->room_centre[0], frame->room_centre[1], frame->room_centre[2]));
}

HELPER Mask within(const Frame* frame, int axis, Real from) {
  return fabs(from) < frame->room_inner[axis];
}

HELPER Mask in_inner_box(const Frame* frame, Vec from) {
  return within(frame, 0, from.x) & within(frame, 1, from.y) & within(frame, 2, from.z);
}

HELPER Mask in_room(const Ray* ray) { return (ray->inside & ROOM_WALLS) == ROOM_WALLS; }

// The walls that the point is not clearly inside, one bit each.
HELPER Word walls_near(Rows rows, const Frame* frame, Vec point) {
  const Real squared = dot3(point, point);
  Word near = word(0u);
  UNROLL
  for (int i = 0; i < COUNT(room_end); i++) {
    const Wall wall = uniform_wall(rows, i);
    const Real level = level_at(&wall, point, squared);
    near = pick_word(level < frame->room_margin * -2.0f, near, near | (1u << i));
  }
  return near;
}

// Solves the wall that the ray seems to head for. Returns the walls that must be scanned instead,
// or none where that guess is proven.
HELPER Word try_guess(Rows rows, const Frame* frame, Ray* ray, Products products, Hit* hit) {
  const Vec from = from_centre(frame, ray->origin);
  ray->inside = pick_word((ray->left == NO_SPHERE) & in_inner_box(frame, from), word(ROOM_WALLS),
                          ray->inside);
  const Guess guess = guess_face(rows, frame, from, ray->direction);
  const Word wall = guess.face.sphere;
  const Roots roots = roots_of(&guess.face.wall, ray, products);
  // A ray that skims its wall is rare enough to leave to the scan.
  const Mask usual = in_room(ray) & (ray->left != wall) & (roots.slope > 0x1p-30f);
  const Real distance = fabs(roots.level) * reciprocal(roots.sum);
  const Mask nearer = fabs(roots.level) < ray->chord * roots.sum;
  hit->distance = pick(nearer, distance, ray->chord);
  hit->sphere = pick_word(nearer, wall, ray->left);
  hit->inside = ray->inside;

  // Away from the room's edges, the inner box is proof enough.
  const Vec end = scale_add(ray->direction, distance, from);
  const Mask proven = usual & (guess.on_x | within(frame, 0, end.x)) &
                      (guess.on_y | within(frame, 1, end.y)) &
                      (guess.on_z | within(frame, 2, end.z));
  hit->route = pick_word(usual, pick_word(proven, wall | PROVEN, wall), word(0u));
  if (!any_lane(!proven)) return word(0u);

  const Word own = word(1u) << (wall & 31u);
  const Word near = walls_near(rows, frame, scale_add(ray->direction, distance, ray->origin)) | own;
  return pick_word(usual, pick_word(proven | (near == own), word(0u), near), word(EVERY_WALL));
}

STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument given) {
  OWN_RAY(ray, given);
  const Products products = products_of(ray);
  Hit hit = {real(0.0f), word(0u), word(0u), word(0u)};
  Word doubtful = word(EVERY_WALL);
  if (COUNT(room_end) > 0) doubtful = try_guess(rows, frame, ray, products, &hit);
  hit.route = frame->keeps_route ? hit.route ^ (doubtful << 8) : word(0u);
  const Mask scans = doubtful != 0u;
  if (!any_lane(scans)) return hit;

  WallHit best = no_wall(ray);
  for (int i = 0; i < COUNT(wall_end); i++) {
    if (any_lane((doubtful & (1u << (i & 31))) != 0u)) try_wall(rows, i, ray, products, &best);
  }
  const Hit scanned = divided(best);
  hit.distance = pick(scans, scanned.distance, hit.distance);
  hit.sphere = pick_word(scans, scanned.sphere, hit.sphere);
  hit.inside = scanned.inside;
  return hit;
}
