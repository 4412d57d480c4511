#pragma once

#include "render/worker/device_queue.hpp"
#include "tracer/launcher.hpp"
#include "tracer/tracer.hpp"

namespace smallptcl::inline render {

/// Traces a job on a device in this process. Calls may throw cl::Error.
class DeviceTracer : public Tracer {
 public:
  /// `program` is job.source, built.
  DeviceTracer(const DeviceContext& device, Job job, const cl::Program& program)
      : queue_(device, job.variant, program), launcher_(queue_, device.info, std::move(job)) {}
  DeviceTracer(const DeviceTracer&) = delete;
  DeviceTracer& operator=(const DeviceTracer&) = delete;

  void trace(const Batch& batch, const TraceListener& listener) override;

  /// As trace(), but leaves each tile on the device, in queue()[Memory::film], and calls `filled`.
  void trace_tiles(const Batch& batch, const Launcher::Progress& progress,
                   const std::function<void(const Batch& tile)>& filled);

  /// Hands over that tile in pieces. Throws DriverError (fail) if a guard band has changed.
  void read_tile(const Batch& tile,
                 const std::function<void(std::size_t, std::span<const Tally>)>& receive);

  void change_job(Job job) { launcher_.change_job(std::move(job)); }
  const Job& job() const { return launcher_.job(); }
  DeviceQueue& queue() { return queue_; }

 private:
  DeviceQueue queue_;
  Launcher launcher_;
};

}  // namespace smallptcl::inline render
