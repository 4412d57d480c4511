// The other drivers that a diagnosis calls on.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/worker.hpp"

namespace smallptcl::inline diagnose {

/// The devices that `selector` names, or those of that library, less those of the faulty device's
/// own build. With no selector, all that are at hand but Oclgrind. `icds` are those of --icd.
/// Throws bad_input if none is left.
std::vector<Device> find_witnesses(const std::string& selector, const Device& faulty,
                                   const std::vector<std::string>& icds);

/// Among those of --icd, the registered drivers, or where its package puts it.
std::optional<Device> find_oclgrind(const std::vector<std::string>& icds);

}  // namespace smallptcl::inline diagnose
