// One picture without a window, on one device or on several at once.
#pragma once

#include <exception>
#include <functional>
#include <optional>
#include <thread>
#include <vector>

#include "image/sample_set.hpp"
#include "render/render.hpp"

namespace smallptcl::inline render {

/// The samples that have been traced and checked.
struct CheckedSamples {
  Film film;  ///< without pixels, while there is none
  SampleSet held;
  FirstHalf first_half;
};

/// What came of one device.
struct DeviceShare {
  std::uint32_t samples = 0;  ///< that it has added
  std::exception_ptr error;   ///< that ended its work
  std::string mismatch;       ///< what its checks found wrong, which did too
  Film wrong_pass;            ///< in which they found it
  bool discarded = false;     ///< others have traced all of its samples again
};

struct HeadlessSettings {
  std::vector<std::optional<Device>> devices;  ///< none stands for the host
  Method method;
  SampleSet wanted;
  bool with_variance = false;
  double timeout = default_timeout;  ///< of a driver's silence
  /// Each of these is called from one thread at a time.
  std::function<void(std::size_t device)> on_ready;
  std::function<void(std::uint64_t paths)> on_progress;
  /// All the samples so far are a wrong device's, and are about to be discarded. Nothing may follow
  /// to replace the files that hold them.
  std::function<void(std::size_t device, const CheckedSamples&)> on_all_suspect;
  /// A device has failed, and others go on.
  std::function<void(std::size_t device, const DeviceShare&)> on_failure;
  /// The picture is complete, but a device has been silent for so long that it may hang.
  std::function<void(std::size_t device)> on_wait;
  std::function<void(const CheckedSamples&)> on_update;  ///< several times a minute
};

/// Adds the wanted samples that `samples` lacks, in passes of a second or so over the whole image.
/// Each pass is checked before it counts. When a device fails, the others take over its work, and
/// if it gave a wrong result, also all that it had done. Stops early once interrupted(), or when no
/// device is left. `ending` is then the thread that ends the drivers.
std::vector<DeviceShare> render_headless(const PackedScene& scene, const HeadlessSettings& settings,
                                         CheckedSamples& samples, std::jthread& ending);

}  // namespace smallptcl::inline render
