#pragma once

#include <memory>
#include <string>

#include "core/tracer.hpp"
#include "device/job.hpp"
#include "worker/worker.hpp"

namespace smallptcl {

struct TracerOptions {
  Deadline deadline{300, true};  ///< for the build, and for each trace()
  /// Whether a program built earlier, by this worker or in an earlier run, will do.
  bool reuse_program = true;
};

/// Traces a job on a worker's device. A worker holds one job at a time, and loses it when it ends.
class RemoteTracer : public Tracer {
 public:
  /// Builds the job's program. Throws DriverError; `unsupported` if the device lacks something.
  RemoteTracer(Worker& worker, const Job& job, const TracerOptions& options = {});

  void trace(const Batch& batch, const TraceListener& listener) override;

  const std::string& build_log() const { return build_log_; }

 private:
  Worker& worker_;
  Deadline deadline_;
  std::string build_log_;
};

}  // namespace smallptcl
