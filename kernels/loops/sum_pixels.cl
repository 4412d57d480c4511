// Adds up each pixel's paths, however the loop shape comes by them.
kernel void sum_pixels(KERNEL_PARAMETERS) {
  OPEN_SCENE;
  const uint item = item_number(&work);
  const uint index = item / ITEMS_PER_PIXEL;
  const bool busy = item < work.item_end;
  Sums sums = no_sums();
  if (busy) {
    for (uint sample = item % ITEMS_PER_PIXEL; sample < work.samples; sample += ITEMS_PER_PIXEL) {
      const Path path = finished_path(rows, &frame, &work, states, index, sample);
      add_path(&sums, all_lanes(), &path);
    }
  }
  const Tally tally = {sums.red, sums.green, sums.blue, sums.trail, sums.count};
  DELIVER(film, index, busy, tally);
}
