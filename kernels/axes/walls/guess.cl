// Which of a room's walls a ray heads for: the one behind the first face of the outer box that it
// would pass. Near an edge that can be wrong, since walls curve.

// One of the three faces ahead of the ray.
typedef struct {
  Real gap, pace;  // along its axis
  Word sphere;
  Wall wall;
} Face;

typedef struct {
  Face face;
  Mask on_x, on_y, on_z;
} Guess;

HELPER Wall pick_wall(Mask mask, Wall yes, Wall no) {
  const Wall wall = {pick_vec(mask, yes.normal, no.normal), pick(mask, yes.curvature, no.curvature),
                     pick(mask, yes.offset, no.offset)};
  return wall;
}

HELPER Face pick_face(Mask mask, Face yes, Face no) {
  const Face face = {pick(mask, yes.gap, no.gap), pick(mask, yes.pace, no.pace),
                     pick_word(mask, yes.sphere, no.sphere), pick_wall(mask, yes.wall, no.wall)};
  return face;
}

HELPER Face face_ahead(Rows rows, const Frame* frame, int axis, Real from, Real direction) {
  const Mask falls = direction < 0.0f;
  const uint low = frame->room_low[axis];
  const uint high = frame->room_high[axis];
  const Face face = {real(frame->room_outer[axis]) + pick(falls, from, -from), fabs(direction),
                     pick_word(falls, word(low), word(high)),
                     pick_wall(falls, uniform_wall(rows, low), uniform_wall(rows, high))};
  return face;
}

HELPER Mask sooner(Face a, Face b) { return a.gap * b.pace < b.gap * a.pace; }

// `from` is the ray's origin, measured from the room's centre.
HELPER Guess guess_face(Rows rows, const Frame* frame, Vec from, Vec direction) {
  const Face x = face_ahead(rows, frame, 0, from.x, direction.x);
  const Face y = face_ahead(rows, frame, 1, from.y, direction.y);
  const Face z = face_ahead(rows, frame, 2, from.z, direction.z);
  const Mask x_before_y = sooner(x, y);
  const Face side = pick_face(x_before_y, x, y);
  const Mask on_z = sooner(z, side);
  const Mask on_side = !on_z;
  Guess guess = {pick_face(on_z, z, side), on_side & x_before_y, !(on_z | x_before_y), on_z};

  // One lane loads its wall sooner than it picks it. For several, it is the other way round.
  if (LANES == 1) {
    const Fields normal = geometry_row(rows, guess.face.sphere, NORMAL);
    const Wall wall = {fields_vec(normal), normal.w,
                       geometry_row(rows, guess.face.sphere, SHAPE).w};
    guess.face.wall = wall;
  }
  return guess;
}
