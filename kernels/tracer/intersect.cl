STAGE Hit find_hit(Rows rows, const Frame* frame, RayArgument ray) {
  Hit hit = nearest_wall(rows, frame, ray);
  find_ball(rows, frame, ray, &hit);
  return hit;
}
