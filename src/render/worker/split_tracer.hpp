#pragma once

#include <deque>
#include <vector>

#include "render/worker/device_tracer.hpp"

namespace smallptcl::inline render {

/// Traces a job on as many queues as its variant asks for, each with a band of the rows and a host
/// thread of its own. While one band's launch drains, or its film is fetched, another keeps a GPU
/// full. Calls may throw cl::Error.
class SplitTracer : public Tracer {
 public:
  /// `program` is job.source, built.
  SplitTracer(const DeviceContext& device, const Job& job, const cl::Program& program);

  void trace(const Batch& batch, const TraceListener& listener) override;

  /// Goes on with another job of the same variant and source.
  void change_job(const Job& job);

  const Job& job() const { return queues_.front().job(); }

 private:
  std::deque<DeviceTracer> queues_;
  Region timed_region_;          ///< of the last batch
  std::vector<double> seconds_;  ///< that one sample of each of its bands took
};

}  // namespace smallptcl::inline render
