STAGE Hit find_hit(Rows rows, const Frame* frame, RayArgument ray) {
  Hit hit = nearest_wall(rows, frame, ray);
  try_balls(rows, frame->wall_end, frame->sphere_end, ray, &hit);
  return hit;
}
