// Options that several commands share.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "render/engine.hpp"
#include "scene/scene.hpp"
#include "util/output.hpp"
#include "verify/case.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline cli {

/// --device and --icd.
class DeviceChoice {
 public:
  std::string selector;
  std::vector<std::string> icds;

  /// `words` are those that the command takes beside an index or a name, such as "all".
  void declare(Options& options, const std::vector<std::string>& words);

  /// Whether it is `--device all`, or `--device host`.
  bool names_all() const;
  bool names_host() const;

  /// The device to render on, or none for the host. Only a user who asked for nothing in
  /// particular gets the host for want of a device, and is told so.
  std::optional<Device> one() const;

  /// What one() gave last.
  const std::optional<Device>& chosen() const { return chosen_; }

  /// As one(), unless --device or --icd names several devices. Then it is all of those, in the
  /// order given, with each driver's best first. `--device all` names every device.
  std::vector<std::optional<Device>> several() const;

  /// As one(), but never the host.
  Device one_to_test() const;

  /// The exit status of a command that has used one of those: a driver that failed to list its
  /// devices counts, unless the device was chosen by its name.
  ExitStatus status(ExitStatus own) const;

  /// The list with only the devices to test, which may be none. `timeout` is for each driver.
  DeviceList all(double timeout) const;

 private:
  void note_failures(const DeviceList& listing, bool by_name) const;
  Device best_of(const DeviceList& listing) const;

  mutable bool missed_a_driver_ = false;
  mutable std::optional<Device> chosen_;
};

/// SCENE, --size, --seed, --math, --variant, --light-sampling and --max-depth.
struct PictureChoice {
  std::string scene = "cornell";
  View view;
  std::string math = "exact";
  std::string variant = "default";
  std::string light_sampling;  ///< these two are empty and 0 to leave it to the scene
  std::uint32_t max_depth = 0;

  void declare(Options& options);
  /// Such as "1024x768". Throws bad_input.
  void read_size(const std::string& text);
  Scene load() const;
  /// A scene from elsewhere, with the same options applied.
  Scene with_options(Scene loaded) const;
  Method method() const { return {variant, math == "fast"}; }
};

/// If a device is at fault in a picture of so many samples, the error gains a line with the command
/// that diagnoses it. `scene` is what was traced.
DriverError with_advice(const DriverError& error, const PictureChoice& picture,
                        const PackedScene& scene, const std::optional<Device>& device,
                        std::uint32_t samples);

/// --effort.
void declare_effort(Options& options, Effort& effort);

}  // namespace smallptcl::inline cli
