STAGE void find_ball(Rows rows, const Frame* frame, RayArgument ray, Hit* hit) {
  scan_balls(rows, frame, COUNT(sphere_end), ray, hit);
}
