STAGE Hit nearest_wall(Rows rows, const Frame* frame, RayArgument given) {
  OWN_RAY(ray, given);
  const Products products = products_of(ray);
  WallHit best = no_wall(ray);
  UNROLL
  for (int i = 0; i < COUNT(wall_end); i++) try_wall(rows, i, ray, products, &best);
  return divided(best);
}
