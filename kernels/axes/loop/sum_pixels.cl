// Adds up each pixel's paths, however the loop shape comes by them.
kernel void sum_pixels(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  const uint item = item_number(&work);
  // Spare work-items trace the last pixel again and drop the result, so the loops need no guard.
  const bool busy = item < work.item_end;
  const uint index = min(item, work.item_end - 1) / ITEMS_PER_PIXEL;
  Sums sums = no_sums();
  for (uint sample = item % ITEMS_PER_PIXEL; sample < work.samples; sample += ITEMS_PER_PIXEL) {
    const Path path = finished_path(rows, &frame, &work, states, index, sample);
    add_path(&sums, all_lanes(), &path);
  }
  const Tally tally = {sums.red, sums.green, sums.blue, sums.trail, sums.count};
  DELIVER(film, index, busy, tally);
}
