// Finds what the scan finds, through a bounding volume hierarchy. All lanes walk it together.
//
// Rounding lets try_ball() report a point a few ulps of |origin| + |centre| + radius outside its
// ball. Boxes are grown by BOX_MARGIN of that length, about ten times more: by the host for the
// ball's part, and here for the origin's.
#define BOX_MARGIN 0x1p-17f
#define TREE_END 0xffffffffu

// A plane at p is p * inverse + shift away.
typedef struct {
  Vec inverse, low_shift, high_shift;
} Slabs;

HELPER Real signed_reciprocal(Real x) {
  const Real size = reciprocal(larger(fabs(x), real(0x1p-40f)));
  return pick(x < 0.0f, -size, size);
}

HELPER Slabs slabs_of(RayArgument given) {
  OWN_RAY(ray, given);
  const Vec inverse = vec(signed_reciprocal(ray->direction.x), signed_reciprocal(ray->direction.y),
                          signed_reciprocal(ray->direction.z));
  const Real margin = taxicab_length(ray->origin) * BOX_MARGIN;
  const Slabs slabs = {inverse, mul(sub(vec(-margin, -margin, -margin), ray->origin), inverse),
                       mul(sub(vec(margin, margin, margin), ray->origin), inverse)};
  return slabs;
}

// Where the ray enters the box; FAR if it misses it, or enters beyond `limit`.
HELPER Real box_entry(const Slabs* slabs, Row low, Row high, Real limit) {
  const Vec a = mul_add(row_vec(low), slabs->inverse, slabs->low_shift);
  const Vec b = mul_add(row_vec(high), slabs->inverse, slabs->high_shift);
  const Real entry =
      larger(larger(smaller(a.x, b.x), smaller(a.y, b.y)), larger(smaller(a.z, b.z), real(0.0f)));
  const Real exit =
      smaller(smaller(larger(a.x, b.x), larger(a.y, b.y)), smaller(larger(a.z, b.z), limit));
  return pick(entry <= exit, entry, real(FAR));
}

STAGE void find_ball(Rows rows, const Frame* frame, RayArgument ray, Hit* hit) {
  scan_balls(rows, frame, COUNT(loose_end), ray, hit);
  if (frame->loose_end == frame->sphere_end) return;

  const Slabs slabs = slabs_of(ray);
  uint stack[TREE_DEPTH + 1];
  uint height = 0;
  stack[height++] = TREE_END;
  uint link = frame->root;
  // There are fewer nodes than spheres. A driver that garbles the links must not hang the device.
  uint visits_left = frame->sphere_end;
  while (link != TREE_END) {
    for (; (link & LEAF_BITS) == 0 && visits_left > 0; visits_left--) {
      const uint node = frame->nodes + 4 * (link >> LINK_SHIFT);
      const Row a = load_row(rows, node);
      const Row b = load_row(rows, node + 2);
      const Real entry_a = box_entry(&slabs, a, load_row(rows, node + 1), hit->distance);
      const Real entry_b = box_entry(&slabs, b, load_row(rows, node + 3), hit->distance);
      const bool enters_a = any_lane(entry_a < FAR);
      const bool enters_b = any_lane(entry_b < FAR);
      const bool b_first = any_lane(entry_b < entry_a);
      if (enters_a && enters_b) stack[height++] = (uint)(b_first ? a.w : b.w);
      link = enters_a || enters_b ? (uint)(b_first ? b.w : a.w) : stack[--height];
    }
    if (link == TREE_END) break;
    const uint first = link >> LINK_SHIFT;
    for (uint i = first; i < first + (link & LEAF_BITS); i++) {
      try_ball(uniform_geometry_row(rows, i, SHAPE), i, true, true, ray, hit);
    }
    link = stack[--height];
  }
}
