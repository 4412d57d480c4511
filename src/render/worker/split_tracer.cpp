#include "render/worker/split_tracer.hpp"

#include <algorithm>
#include <mutex>

#include "render/worker/native_accuracy.hpp"
#include "util/parallel.hpp"

namespace smallptcl::inline render {
namespace {

/// Leaves a band's work once another band has failed.
struct CalledOff {};

}  // namespace

SplitTracer::SplitTracer(const DeviceContext& device, const Job& job, const cl::Program& program) {
  require_fine_native_functions(device, job);
  while (bands_.size() < job.variant.queues()) bands_.emplace_back(device, job, program);
}

void SplitTracer::change_job(const Job& job) {
  for (DeviceTracer& band : bands_) band.change_job(job);
}

void SplitTracer::trace(const Batch& batch, const TraceListener& listener) {
  const Region& whole = batch.region;
  const std::size_t count = std::clamp<std::size_t>(whole.height, 1, bands_.size());
  const auto rows_above = [&](std::size_t band) {
    return static_cast<std::uint32_t>(whole.height * band / count);
  };

  std::mutex mutex;
  std::atomic<bool> failed = false;
  side_by_side(count, failed, [&](std::size_t band) {
    Batch part = batch;
    part.region.y += rows_above(band);
    part.region.height = rows_above(band + 1) - rows_above(band);
    const auto tallies = [&](std::size_t first, std::span<const Tally> piece) {
      const std::lock_guard lock(mutex);
      listener.tallies(std::size_t{rows_above(band)} * whole.width + first, piece);
    };
    const auto progress = [&](std::uint64_t paths) {
      if (failed) throw CalledOff{};
      const std::lock_guard lock(mutex);
      listener.progress(paths);
    };
    try {
      bands_[band].trace(part, {tallies, progress});
    } catch (const CalledOff&) {  // NOLINT(bugprone-empty-catch): another band's error is thrown
    }
  });
}

}  // namespace smallptcl::inline render
