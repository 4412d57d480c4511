// A ray against a wall. Floats cannot place a surface by a centre that is far larger than the room,
// so such a sphere is held as a polynomial about the scene's origin instead.

typedef struct {
  Vec normal;
  Real curvature, offset;
} Wall;

// What every wall needs of a ray: its origin dotted with itself and with the direction.
typedef struct {
  Real squared, along;
} Products;

// Along a ray, a wall is where curvature t^2 + 2 slope t + level = 0. The roots' sizes are
// |level| / sum and sum / curvature; neither form cancels.
typedef struct {
  Real slope, level, discriminant, sum;
} Roots;

// Distances stay fractions until the end, so that one division serves all walls.
typedef struct {
  Real above, below;
  Word sphere, inside;
} WallHit;

HELPER Wall uniform_wall(Rows rows, uint index) {
  const Row normal = uniform_geometry_row(rows, index, NORMAL);
  const Wall wall = {row_vec(normal), real(normal.w),
                     real(uniform_geometry_row(rows, index, SHAPE).w)};
  return wall;
}

HELPER Products products_of(const Ray* ray) {
  const Products products = {dot3(ray->origin, ray->origin), dot3(ray->origin, ray->direction)};
  return products;
}

// Near the wall, twice the point's distance from it; negative inside.
HELPER Real level_at(const Wall* wall, Vec point, Real squared) {
  return dot_add(wall->normal, scale(point, real(2.0f)),
                 muladd(wall->curvature, squared, wall->offset));
}

HELPER Roots roots_of(const Wall* wall, const Ray* ray, Products products) {
  const Real slope = dot_add(wall->normal, ray->direction, wall->curvature * products.along);
  const Real level = level_at(wall, ray->origin, products.squared);
  const Real discriminant = muladd(slope, slope, -(wall->curvature * level));
  const Roots roots = {slope, level, discriminant, fabs(slope) + square_root(fabs(discriminant))};
  return roots;
}

// What a ray meets if no wall is nearer: the far side of the sphere just left, or nothing.
HELPER WallHit no_wall(const Ray* ray) {
  const WallHit hit = {ray->chord, real(1.0f),
                       pick_word(ray->chord < FAR, ray->left, word(NO_SPHERE)), ray->inside};
  return hit;
}

HELPER void try_wall(Rows rows, uint index, const Ray* ray, Products products, WallHit* best) {
  const Wall wall = uniform_wall(rows, index);
  const Roots roots = roots_of(&wall, ray, products);
  const Word bit = word(index < SIDED_WALLS ? 1u << index : 0u);
  const Mask seems_inside = roots.level < 0.0f;
  best->inside =
      pick_word((ray->left == NO_SPHERE) & seems_inside, best->inside | bit, best->inside);
  const Mask inside = index < SIDED_WALLS ? (best->inside & bit) != 0u : seems_inside;
  const Mask inward = roots.slope < 0.0f;
  const Mask crosses = inside & inward;
  const Real above = pick(crosses, roots.sum, fabs(roots.level));
  const Real below = pick(crosses, wall.curvature, roots.sum);

  const Mask nearer = (inside | (inward & (roots.discriminant > 0.0f))) & (ray->left != index) &
                      (above * best->below < best->above * below);
  best->above = pick(nearer, above, best->above);
  best->below = pick(nearer, below, best->below);
  best->sphere = pick_word(nearer, word(index), best->sphere);
}

HELPER Hit divided(WallHit best) {
  const Hit hit = {best.above * reciprocal(best.below), best.sphere, best.inside, word(0u)};
  return hit;
}
