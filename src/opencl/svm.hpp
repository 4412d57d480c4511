#pragma once

#include <memory>

#include "opencl/context.hpp"

namespace smallptcl::inline opencl {

/// Coarse-grained shared virtual memory, which the host has filled with `bytes` through a mapping.
/// It is freed once the commands on `queue` have finished.
std::shared_ptr<char> allocate_svm(const DeviceContext& device, const cl::CommandQueue& queue,
                                   std::string_view bytes);

}  // namespace smallptcl::inline opencl
