// Expected values for a kernel that comes without any.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "probe/worker/requests.hpp"

namespace smallptcl::inline diagnose {

struct ReferenceSettings {
  Device device;  ///< under test
  std::optional<Device> witness, oclgrind;
  bool unoptimised = false;  ///< take the values from the device itself, whatever else there is
  double timeout = 120;
  double tolerance = 1e-3;  ///< for a kernel with floating point
};

/// Where the expected values are from, and how far they can be trusted. Text may be a driver's.
struct Reference {
  std::string kernel_fault;  ///< what is wrong with the kernel itself; then there is nothing else
  std::string source, legality, leeway;
  std::vector<std::string> contents;  ///< of each memory
  std::string device_dependence;      ///< why sound drivers may differ by any amount
  std::size_t disputed = 0;           ///< values that are not checked, as two references differ
  bool inexact = false;
};

/// Gives the probe the values of the witness, or else of Oclgrind, or else of the device with
/// optimisation off. Throws Error (nothing tested) if there are none to be had.
Reference expect_from_reference(Probe& probe, const ReferenceSettings& settings);

/// Turns a verdict that such values cannot support into `inconclusive`.
void downgrade_doubtful(Result& result, const Probe& probe, const Reference& reference);

}  // namespace smallptcl::inline diagnose
