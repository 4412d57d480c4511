#pragma once

#include <string>
#include <vector>

#include "worker/result.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline worker {

/// A driver that crashed, hung or gave an error while it listed its devices, or that was asked for
/// by name and has none.
struct DriverFailure {
  std::string library;
  Result result;

  std::string describe() const { return library + ": " + result.detail; }
};

/// What asking every driver, each in a worker of its own, brought out.
struct DeviceList {
  std::vector<Device> devices;
  std::vector<DriverFailure> failures;
  /// Why a registered driver gave no device, and what to do about it. None counts against it.
  std::vector<std::string> problems;
  std::vector<std::string> libraries;  ///< that were asked
};

/// How long a driver may take to list its devices, unless the user says otherwise.
inline constexpr double listing_seconds = 60;

/// Asks the libraries of --icd, or else the registered ones. Throws bad_input if the system cannot
/// find a library of --icd, or has no loader for it.
DeviceList list_devices(const std::vector<std::string>& icds, double seconds = listing_seconds);

/// A line of advice for each known driver that is installed but was not asked.
std::vector<std::string> unregistered_drivers(const DeviceList& listing);

/// The devices that `selector` names: an index, or part of a device's or platform's name in any
/// letter case. All of them if it is empty. If it names none, throws the first failure as a
/// DriverError; else bad_input, or Error (nothing tested) if there are none to name.
std::vector<Device> select_devices(const DeviceList& listing, const std::string& selector);

/// Whether their drivers have one platform, one version and one library's bytes.
bool same_build(const Device& one, const Device& other);

/// The best GPU, else CPU, else other device; `devices` is not empty.
Device best_device(const std::vector<Device>& devices);

}  // namespace smallptcl::inline worker
