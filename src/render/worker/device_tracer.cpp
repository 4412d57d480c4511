#include "render/worker/device_tracer.hpp"

#include <algorithm>
#include <utility>

#include "util/limits.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

constexpr double launch_seconds = 0.03;

template <class... Args>
DriverError wrong(fmt::format_string<Args...> format, Args&&... args) {
  return {Verdict::fail, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace

DeviceTracer::DeviceTracer(const DeviceContext& device, Job job, const cl::Program& program)
    : info_(device.info),
      job_(std::move(job)),
      limits_(limits_for(job_, info_)),
      launcher_(device, job_, program) {}

void DeviceTracer::change_job(Job job) {
  if (job.scene.rows.size() != job_.scene.rows.size()) bounces_per_launch_ = 0;
  job_ = std::move(job);
  limits_ = limits_for(job_, info_);
  launcher_.load_scene(job_.scene);
}

void DeviceTracer::trace(const Batch& batch, const TraceListener& listener) {
  trace_tiles(batch, listener.progress, [&](const Batch& tile) {
    const std::size_t above = std::size_t{tile.region.y - batch.region.y} * batch.region.width;
    launcher_.film().read(launcher_.chain(), [&](std::size_t first, std::span<const Tally> part) {
      listener.tallies(above + first, part);
    });
  });
}

void DeviceTracer::trace_tiles(const Batch& batch, const Progress& progress,
                               const std::function<void(const Batch&)>& filled) {
  for (const Batch& tile : cut_into_tiles(job_, limits_, batch)) {
    const layout::Work work = work_on(tile);
    launcher_.film().prepare(launcher_.chain(), work.pixels);
    if (job_.variant.streams()) {
      run_streams(work, progress);
    } else {
      if (job_.variant.is(Axis::loop, "wavefront")) run_wavefront(work, progress);
      sum_pixels(work, progress);
    }
    filled(tile);
  }
}

void DeviceTracer::run_streams(layout::Work work, const Progress& progress) {
  const double most_steps = deal_slots(job_.variant, limits_, work);
  launcher_.reserve(work.item_end * limits_.state_bytes, 0);
  const bool paced = job_.variant.is(Axis::batch, "short");

  if (!job_.paced_by_clock) bounces_per_launch_ = 0;
  std::uint64_t left = std::uint64_t{work.pixels} * work.samples;
  std::uint64_t steps_without_an_end = 0;
  for (; left > 0; ++work.round) {
    const double steps = paced ? bounces_per_launch_ / work.slots : most_steps;
    work.steps = static_cast<std::uint32_t>(std::clamp(steps, 1.0, most_steps));
    const Stopwatch watch;
    const Counters counters = launcher_.launch_counted("run_streams", work);

    if (job_.paced_by_clock) {
      learn_pace(work, counters, watch.seconds());
    } else {
      bounces_per_launch_ = std::min(8.0 * work.steps * work.slots, info_.compute_units * 0x1p22);
    }

    const std::uint32_t finished = counters[layout::PATHS_FINISHED];
    steps_without_an_end = finished > 0 ? 0 : steps_without_an_end + work.steps;
    if (counters[layout::ITEMS_RUN] != work.item_end) {
      throw wrong("{} work-items ran in a launch of {}", counters[layout::ITEMS_RUN],
                  work.item_end);
    }
    if (finished > left) throw wrong("{} paths ended when {} were left", finished, left);
    if (finished > std::uint64_t{work.steps} * work.slots) {
      throw wrong("{} paths ended in {} bounces of {} lanes", finished, work.steps, work.slots);
    }
    if ((finished == left) != (counters[layout::ITEMS_DONE] == work.item_end)) {
      throw wrong("{} of {} work-items were done with {} paths left", counters[layout::ITEMS_DONE],
                  work.item_end, left - finished);
    }
    if (steps_without_an_end >= max_depth) {
      throw wrong("{} paths did not end within the depth limit", left);
    }
    left -= finished;
    progress(finished);
  }
}

void DeviceTracer::learn_pace(const layout::Work& work, const Counters& counters, double seconds) {
  // Some drivers take longer than the target to launch anything at all.
  quickest_launch_ = std::min(quickest_launch_, seconds);
  const double growth = std::min(std::max(launch_seconds, 8 * quickest_launch_) / seconds, 8.0);
  // A launch in which work-items ran dry says too little about how long a full one takes.
  if (growth < 1 || counters[layout::ITEMS_DONE] <= work.item_end / 8) {
    bounces_per_launch_ = growth * work.steps * work.slots;
  }
}

void DeviceTracer::run_wavefront(layout::Work work, const Progress& progress) {
  const std::uint32_t paths = work.pixels * work.samples;
  launcher_.reserve(paths * limits_.state_bytes, std::size_t{2} * paths * sizeof(cl_uint));
  work.item_end = paths;
  launcher_.launch("begin_paths", work);
  for (; work.item_end > 0; ++work.round) {
    const std::uint32_t queued =
        launcher_.launch_counted("extend_paths", work)[layout::PATHS_QUEUED];
    if (queued > work.item_end || (queued > 0 && work.round + 1 >= max_depth)) {
      throw wrong("{} of {} paths were queued after bounce {}", queued, work.item_end,
                  work.round + 1);
    }
    work.item_end = queued;
    progress(0);
  }
}

void DeviceTracer::sum_pixels(const layout::Work& work, const Progress& progress) {
  const std::uint32_t sharers = items_per_pixel(job_.variant);
  for (const layout::Work& part : pixel_launches(job_.variant, limits_, work)) {
    launcher_.launch("sum_pixels", part);
    launcher_.chain().wait();
    progress(std::uint64_t{part.item_end - part.first_item} / sharers * work.samples);
  }
}

}  // namespace smallptcl::inline render
