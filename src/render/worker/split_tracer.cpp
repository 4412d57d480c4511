#include "render/worker/split_tracer.hpp"

#include <mutex>

#include "render/band_shares.hpp"
#include "render/worker/native_accuracy.hpp"
#include "util/parallel.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

/// Leaves a band's work once another band has failed.
struct BandCancelled {};

}  // namespace

SplitTracer::SplitTracer(const DeviceContext& device, const Job& job, const cl::Program& program) {
  require_fine_native_functions(device, job);
  while (queues_.size() < job.variant.queues()) queues_.emplace_back(device, job, program);
}

void SplitTracer::change_job(const Job& job) {
  for (DeviceTracer& queue : queues_) queue.change_job(job);
  seconds_.clear();
}

void SplitTracer::trace(const Batch& batch, const TraceListener& listener) {
  const std::vector<Batch> bands = cut_into_bands(job().variant, batch);
  if (!job().paced_by_clock || batch.region != timed_region_) seconds_.clear();
  const std::vector<BandShare> shares = share_bands(bands, seconds_);
  timed_region_ = batch.region;
  seconds_.assign(bands.size(), 0);

  std::mutex mutex;
  std::atomic<bool> failed = false;
  const auto trace_share = [&](DeviceTracer& queue, const BandShare& share) {
    const std::size_t above =
        std::size_t{share.batch.region.y - batch.region.y} * batch.region.width;
    const auto tallies = [&](std::size_t first, std::span<const Tally> piece) {
      const std::lock_guard lock(mutex);
      listener.tallies(above + first, piece);
    };
    const auto progress = [&](std::uint64_t paths) {
      if (failed) throw BandCancelled{};
      const std::lock_guard lock(mutex);
      listener.progress(paths);
    };
    const Stopwatch watch;
    queue.trace(share.batch, {tallies, progress});
    const std::lock_guard lock(mutex);
    seconds_[share.band] += watch.seconds() / batch.samples;
  };
  std::atomic<std::size_t> next = bands.size();
  const auto drive = [&](std::size_t queue) {
    for (std::size_t i = queue; i < shares.size(); i = next++)
      trace_share(queues_[queue], shares[i]);
  };
  parallel_for(bands.size(), bands.size(), drive, &failed);
}

}  // namespace smallptcl::inline render
