STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument given) {
  OWN_RAY(ray, given);
  const Products products = products_of(ray);
  WallHit best = no_wall(ray);
  UNROLL
  for (int i = 0; i < COUNT(wall_end); i++) try_wall(rows, i, ray, products, &best);
  return divided(best);
}

// As nearest_wall(), for a ray whose chord is likely to end before any wall.
HELPER Hit wall_in_the_way(Rows rows, const Frame* frame, RayArgument ray) {
  return nearest_wall(rows, frame, ray);
}
