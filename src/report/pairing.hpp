#pragma once

#include <optional>
#include <vector>

#include "worker/worker.hpp"

namespace smallptcl::inline report {

/// For each earlier device, the index of the later one that takes its place. One of the same
/// library or version is preferred, then one of the same name, and then of the same platform and
/// kind. If each side has only one device, those two are paired whatever they are.
std::vector<std::optional<std::size_t>> pair_devices(const std::vector<Device>& before,
                                                     const std::vector<Device>& after);

}  // namespace smallptcl::inline report
