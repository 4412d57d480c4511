#pragma once

#include <functional>

#include "render/worker/launcher.hpp"
#include "tracer/plan.hpp"
#include "tracer/tracer.hpp"

namespace smallptcl::inline render {

/// Drives a job's kernels on a device in this process. Calls may throw cl::Error.
class DeviceTracer : public Tracer {
 public:
  using Progress = std::function<void(std::uint64_t paths)>;

  /// `program` is job.source, built.
  DeviceTracer(const DeviceContext& device, Job job, const cl::Program& program);

  void trace(const Batch& batch, const TraceListener& listener) override;

  /// As trace(), but leaves each tile on the device, in launcher().film(), and calls `filled`.
  /// Commands that read it go on launcher().chain().
  void trace_tiles(const Batch& batch, const Progress& progress,
                   const std::function<void(const Batch& tile)>& filled);

  /// Goes on with another job of the same variant and source, such as a new view or seed.
  void change_job(Job job);

  const Job& job() const { return job_; }
  Launcher& launcher() { return launcher_; }

 private:
  void run_streams(layout::Work work, const Progress& progress);
  void learn_pace(const layout::Work& work, const Counters& counters, double seconds);
  void run_wavefront(layout::Work work, const Progress& progress);
  void sum_pixels(const layout::Work& work, const Progress& progress);

  DeviceInfo info_;
  Job job_;
  LaunchLimits limits_;
  Launcher launcher_;
  double bounces_per_launch_ = 0;  ///< over all slots; learnt from the launches so far
  double quickest_launch_ = 1;     ///< seconds
};

}  // namespace smallptcl::inline render
