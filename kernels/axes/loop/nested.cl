// smallpt's own shape: for each sample, a loop over bounces that breaks on a miss, round a loop
// over spheres.
typedef uint State;  // none is kept

HELPER Path finished_path(Rows rows, const Frame* frame, const Work* work,
                          global const State* states, uint index, uint sample) {
  const Pixel pixel = pixel_at(frame, work, index);
  Path path = blank_path();
  start_path(frame, &pixel, work->first_sample + sample, all_lanes(), &path);
  for (uint depth = 0; depth < frame->depth_limit; depth++) {
    const Hit hit = find_hit(rows, frame, PASS_RAY(path.ray));
    if (hit.sphere == NO_SPHERE) break;
    if (!interact(rows, frame, hit, &path)) break;
  }
  return path;
}
