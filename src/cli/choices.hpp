// Options that several commands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "campaign/engine.hpp"
#include "cli/options.hpp"
#include "scene/scene.hpp"

namespace smallptcl {

/// --device and --icd.
struct DeviceChoice {
  std::string selector;
  std::vector<std::string> icds;

  void declare(Options& options);

  /// The device to render on, or none for the host. Only a user who asked for nothing in
  /// particular gets the host for want of a device, and is told so.
  std::optional<Device> one() const;

  /// The devices to test; never none, and never the host. Tells of drivers that gave no device.
  std::vector<Device> all() const;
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

/// Prints a line on standard error; the text may be a driver's.
void tell(const std::string& message);

}  // namespace smallptcl
