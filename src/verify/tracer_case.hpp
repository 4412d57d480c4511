#pragma once

#include <vector>

#include "tracer/job.hpp"
#include "verify/case.hpp"

namespace smallptcl::inline verify {

/// The case's variant on that device.
Variant variant_of(const TracerCase& test, const DeviceInfo& device);

/// The pictures that the case may trace, smallest first.
std::vector<Workload> workloads_of(const TracerCase& test, const Variant& variant);

Job job_of(const TracerCase& test, const Variant& variant, const Workload& workload);

/// The batches in which a picture is traced. The first picture has a left and a right part and two
/// runs of samples, so that no kernel gets by with ignoring where its batch begins.
std::vector<Batch> batches_of(const Workload& workload, bool first);

/// Traces and judges pictures as far as the effort allows. Nothing that is measured has a say.
Result run_tracer_case(const TracerCase& test, Worker& worker, const CaseSettings& settings);

}  // namespace smallptcl::inline verify
