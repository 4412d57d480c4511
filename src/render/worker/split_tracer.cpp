#include "render/worker/split_tracer.hpp"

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
  const std::vector<Batch> parts = cut_into_bands(job().variant, batch);
  std::mutex mutex;
  std::atomic<bool> failed = false;
  const auto trace_band = [&](std::size_t band) {
    const std::size_t above =
        std::size_t{parts[band].region.y - batch.region.y} * batch.region.width;
    const auto tallies = [&](std::size_t first, std::span<const Tally> piece) {
      const std::lock_guard lock(mutex);
      listener.tallies(above + first, piece);
    };
    const auto progress = [&](std::uint64_t paths) {
      if (failed) throw CalledOff{};
      const std::lock_guard lock(mutex);
      listener.progress(paths);
    };
    bands_[band].trace(parts[band], {tallies, progress});
  };
  parallel_for(parts.size(), parts.size(), trace_band, &failed);
}

}  // namespace smallptcl::inline render
