#pragma once

#include <string>

#include "tracer/job.hpp"
#include "tracer/tracer.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline render {

/// Which program that was built earlier will do.
enum class Reuse : std::uint8_t {
  none,
  held,   ///< the one that the worker holds
  cached  ///< that, or one from an earlier run
};

struct TracerOptions {
  Deadline deadline{default_timeout, true};  ///< for the build, and for each trace()
  Reuse reuse = Reuse::cached;
};

/// Traces a job on a worker's device. A worker holds one job at a time, and loses it when it ends.
class RemoteTracer : public Tracer {
 public:
  /// Builds the job's program. Throws DriverError; `unsupported` if the device lacks something.
  RemoteTracer(Worker& worker, const Job& job, const TracerOptions& options = {});

  void trace(const Batch& batch, const TraceListener& listener) override;

  const std::string& build_log() const { return build_log_; }

  double build_seconds() const { return build_seconds_; }

 private:
  Worker& worker_;
  Deadline deadline_;
  std::string build_log_;
  double build_seconds_ = 0;
};

}  // namespace smallptcl::inline render
