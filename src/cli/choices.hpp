// Options that several commands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "render/engine.hpp"
#include "scene/scene.hpp"
#include "verify/case.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline cli {

/// --device and --icd.
class DeviceChoice {
 public:
  std::string selector;
  std::vector<std::string> icds;

  void declare(Options& options);

  /// The device to render on, or none for the host. Only a user who asked for nothing in
  /// particular gets the host for want of a device, and is told so.
  std::optional<Device> one() const;

  /// The same, but never the host.
  Device one_to_test() const;

  /// The exit status of a command that has used one of those: a driver that failed to list its
  /// devices counts, unless the device was chosen by its name.
  ExitStatus status(ExitStatus own) const;

  /// The list with only the devices to test, which may be none. `timeout` is for each driver.
  DeviceList all(double timeout) const;

 private:
  Device best_of(const DeviceList& listing) const;

  mutable bool missed_a_driver_ = false;
};

/// SCENE, --size, --seed, --math and --variant.
struct PictureChoice {
  std::string scene = "cornell";
  View view;
  std::string math = "exact";
  std::string variant = "default";

  void declare(Options& options);
  Method method() const { return {variant, math == "fast"}; }
};

/// --effort.
void declare_effort(Options& options, Effort& effort);

/// Prints a line of progress on standard error, if that can be written.
void say(const std::string& line);

/// Prints a message there; the text may be a driver's.
void tell(const std::string& message);

}  // namespace smallptcl::inline cli
