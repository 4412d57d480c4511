#pragma once

#include <optional>
#include <string>
#include <vector>

#include "worker/worker.hpp"

namespace smallptcl {

/// What asking every driver, each in a worker of its own, brought out.
struct Survey {
  std::vector<Device> devices;
  std::vector<std::string> problems;   ///< why a driver gave no device, and what to do about it
  std::vector<std::string> libraries;  ///< that were asked
  bool driver_failed = false;          ///< one crashed or hung
};

/// Asks the libraries of --icd, or else the registered ones.
Survey survey_devices(const std::vector<std::string>& icds);

/// A line of advice for each known driver that is installed but was not asked.
std::vector<std::string> unregistered_drivers(const Survey& survey);

/// The devices that `selector` names: an index, or part of a device's or platform's name in any
/// letter case. All of them if it is empty. Throws bad_input if it names none, and Error (nothing
/// tested) if there are none to name.
std::vector<Device> select_devices(const Survey& survey, const std::string& selector);

/// The best GPU, else CPU, else other device; `devices` is not empty.
Device best_device(const std::vector<Device>& devices);

}  // namespace smallptcl
