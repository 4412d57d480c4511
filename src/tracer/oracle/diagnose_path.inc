// Follows one path through the tracer. Included inside a namespace, after tracer.inc.
inline PathRecord follow(Rows rows, const Frame* frame, const Work& work) {
  PathRecord record;
  record.values.reserve(64);  // or GCC 14 warns of the first push_back
  const Pixel pixel = pixel_at(frame, &work, 0);
  Path state = blank_path();
  Path* const path = &state;
  start_path(frame, &pixel, work.first_sample, all_lanes(), path);
  CAMERA_VALUES
  for (;;) {
    ++record.rays;
    const Hit hit = find_hit(rows, frame, &path->ray);
    record.missed = hit.sphere == NO_SPHERE;
    if (record.missed) {
      WORD("intersection", hit.sphere)
      return record;
    }
    const Word goes_on = interact(rows, frame, hit, path) != 0 ? 1 : 0;
    SURFACE_VALUES
    if (goes_on == 0) return record;
    ONWARD_VALUES
  }
}
