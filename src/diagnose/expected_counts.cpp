#include "diagnose/expected_counts.hpp"

#include <algorithm>

#include "tracer/oracle/diagnose_path.hpp"
#include "util/parallel.hpp"

namespace smallptcl::inline diagnose {

ExpectedCounts::ExpectedCounts(const Job& job, const Batch& tile)
    : streams_(job.variant.streams()), rays_(tile.paths(), job.scene.frame.depth_limit) {
  if (!job.variant.exact()) return;
  const Region& region = tile.region;
  parallel_for(region.pixels(), usable_cores(), [&](std::size_t pixel) {
    const auto index = static_cast<std::uint32_t>(pixel);
    for (std::uint32_t sample = 0; sample < tile.samples; ++sample) {
      rays_[pixel * tile.samples + sample] =
          record_path(job.scene, job.variant.is("math=rounded"), region.x + index % region.width,
                      region.y + index / region.width, tile.first_sample + sample)
              .rays;
    }
  });
}

Counters ExpectedCounts::next(const layout::Work& work) {
  Counters counters{};
  if (!streams_) {
    for (const std::uint32_t rays : rays_)
      counters[layout::PATHS_QUEUED] += rays > work.round + 1 ? 1 : 0;
    return counters;
  }
  std::vector<std::uint64_t> busy_until(work.slots);
  for (std::size_t path = 0; path < rays_.size(); ++path) {
    const std::uint64_t end = busy_until[path / work.samples % work.slots] += rays_[path];
    counters[layout::PATHS_FINISHED] += steps_ < end && end <= steps_ + work.steps ? 1 : 0;
  }
  steps_ += work.steps;
  counters[layout::ITEMS_RUN] = work.item_end;
  const std::size_t per_item = work.slots / work.item_end;
  for (std::size_t item = 0; item < work.item_end; ++item) {
    const bool done =
        std::ranges::max(std::span(busy_until).subspan(item * per_item, per_item)) <= steps_;
    counters[layout::ITEMS_DONE] += done ? 1 : 0;
  }
  return counters;
}

}  // namespace smallptcl::inline diagnose
