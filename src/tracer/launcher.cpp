#include "tracer/launcher.hpp"

#include <algorithm>

#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline tracer {
namespace {

constexpr double launch_seconds = 0.03;

template <class... Args>
DriverError wrong(fmt::format_string<Args...> format, Args&&... args) {
  return {Verdict::fail, fmt::format(format, std::forward<Args>(args)...)};
}

}  // namespace

std::size_t film_length(std::size_t pixels) {
  constexpr std::size_t per_row = image_row_bytes / sizeof(Tally);
  return divide_up(pixels + 2 * layout::GUARD_TALLIES, per_row) * per_row;
}

Launcher::Launcher(CommandQueue& queue, DeviceInfo device, Job job)
    : queue_(queue), info_(std::move(device)) {
  change_job(std::move(job));
  reserve(Memory::states, sizeof(std::uint32_t));
  reserve(Memory::queues, sizeof(std::uint32_t));
  reserve(Memory::counters, sizeof(Counters));
}

void Launcher::change_job(Job job) {
  if (job.scene.rows.size() != job_.scene.rows.size()) bounces_per_launch_ = 0;
  job_ = std::move(job);
  limits_ = limits_for(job_, info_);
  std::string rows(bytes_in(job_.scene.rows));
  const bool image = job_.variant.is("storage=image");
  if (image) rows.resize(divide_up(rows.size(), image_row_bytes) * image_row_bytes);
  const MemoryKind plain = job_.variant.is("storage=svm") ? MemoryKind::svm : MemoryKind::buffer;
  queue_.allocate(Memory::scene, image ? MemoryKind::float_image : plain, rows.size(), rows);
}

void Launcher::trace_tile(const Batch& tile, const Progress& progress) {
  const layout::Work work = work_on(tile);
  prepare_film(work.pixels);
  if (job_.variant.streams()) return run_streams(work, progress);
  if (job_.variant.is("loop=wavefront")) run_wavefront(work, progress);
  sum_pixels(work, progress);
}

void Launcher::reserve(Memory memory, std::size_t bytes, MemoryKind kind) {
  std::size_t& allocated = allocated_.at(static_cast<std::size_t>(memory));
  if (bytes <= allocated) return;
  queue_.allocate(memory, kind, bytes);
  allocated = bytes;
}

void Launcher::prepare_film(std::size_t pixels) {
  const std::size_t bytes = film_length(pixels) * sizeof(Tally);
  reserve(Memory::film, bytes,
          job_.variant.is("output=image") ? MemoryKind::word_image : MemoryKind::buffer);
  if (!job_.variant.adds_to_film()) return queue_.fill(Memory::film, bytes, film_poison);
  // Atomic sums start from zero. In one write, since Oclgrind takes a buffer that is written in
  // parts for uninitialised.
  constexpr std::size_t tally_words = sizeof(Tally) / sizeof film_poison;
  std::vector<std::uint32_t> words(bytes / sizeof film_poison, film_poison);
  std::fill_n(words.begin() + layout::GUARD_TALLIES * tally_words, pixels * tally_words, 0);
  queue_.write(Memory::film, bytes_in(words), true);
}

void Launcher::launch(const std::string& kernel, const layout::Work& work) {
  queue_.launch(kernel, [&](std::size_t group) {
    Launch launch{work, shape_for(job_.variant, group, work.item_end - work.first_item)};
    launch.work.offset[0] = static_cast<std::uint32_t>(launch.shape.offset[0]);
    launch.work.offset[1] = static_cast<std::uint32_t>(launch.shape.offset[1]);
    launch.arguments = {Memory::scene,         bytes_of(job_.scene.frame),
                        bytes_of(launch.work), Memory::film,
                        Memory::states,        Memory::queues,
                        Memory::counters};
    return launch;
  });
}

Counters Launcher::launch_counted(const std::string& kernel, const layout::Work& work) {
  // Written, not filled, because Oclgrind takes filled memory for uninitialised.
  static constexpr Counters zeros{};
  queue_.write(Memory::counters, bytes_in(zeros), false);
  launch(kernel, work);
  // Left to wait for the launch, a blocking read can hold up every other thread that uses the
  // driver.
  queue_.wait();
  return queue_.read_counters();
}

void Launcher::run_streams(layout::Work work, const Progress& progress) {
  const double most_steps = deal_slots(job_.variant, limits_, work);
  reserve(Memory::states, work.item_end * limits_.state_bytes);
  const bool paced = job_.variant.is("batch=short");

  if (!job_.paced_by_clock) bounces_per_launch_ = 0;
  std::uint64_t left = std::uint64_t{work.pixels} * work.samples;
  std::uint64_t steps_without_an_end = 0;
  for (; left > 0; ++work.round) {
    const double steps = paced ? bounces_per_launch_ / work.slots : most_steps;
    work.steps = static_cast<std::uint32_t>(std::clamp(steps, 1.0, most_steps));
    const Stopwatch watch;
    const Counters counters = launch_counted("run_streams", work);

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
    if (steps_without_an_end >= job_.scene.frame.depth_limit) {
      throw wrong("{} paths did not end within the depth limit", left);
    }
    left -= finished;
    progress(finished);
  }
}

void Launcher::learn_pace(const layout::Work& work, const Counters& counters, double seconds) {
  // Some drivers take longer than the target to launch anything at all.
  quickest_launch_ = std::min(quickest_launch_, seconds);
  const double growth = std::min(std::max(launch_seconds, 8 * quickest_launch_) / seconds, 8.0);
  // A launch in which work-items ran dry says too little about how long a full one takes.
  if (growth < 1 || counters[layout::ITEMS_DONE] <= work.item_end / 8) {
    bounces_per_launch_ = growth * work.steps * work.slots;
  }
}

void Launcher::run_wavefront(layout::Work work, const Progress& progress) {
  const std::uint32_t paths = work.pixels * work.samples;
  reserve(Memory::states, paths * limits_.state_bytes);
  reserve(Memory::queues, std::size_t{2} * paths * sizeof(std::uint32_t));
  work.item_end = paths;
  launch("begin_paths", work);
  for (; work.item_end > 0; ++work.round) {
    const std::uint32_t queued = launch_counted("extend_paths", work)[layout::PATHS_QUEUED];
    if (queued > work.item_end || (queued > 0 && work.round + 1 >= job_.scene.frame.depth_limit)) {
      throw wrong("{} of {} paths were queued after bounce {}", queued, work.item_end,
                  work.round + 1);
    }
    work.item_end = queued;
    progress(0);
  }
}

void Launcher::sum_pixels(const layout::Work& work, const Progress& progress) {
  const std::uint32_t sharers = items_per_pixel(job_.variant);
  for (const layout::Work& part : pixel_launches(job_.variant, limits_, work)) {
    launch("sum_pixels", part);
    queue_.wait();
    progress(std::uint64_t{part.item_end - part.first_item} / sharers * work.samples);
  }
}

}  // namespace smallptcl::inline tracer
