STAGE Hit find_hit(Rows rows, const Frame* frame, RayArgument ray) {
  Hit hit = nearest_wall(rows, frame, ray);
  scan_balls(rows, frame, COUNT(sphere_end), ray, &hit);
  return hit;
}
