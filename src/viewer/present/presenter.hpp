#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "interop/tone.hpp"
#include "render/engine.hpp"
#include "viewer/present/watchdog.hpp"

namespace smallptcl::inline viewer {

/// The ways for a picture to reach GL, best first.
enum class Presentation { texture, buffer, readback };

/// As --present spells it.
inline const char* to_string(Presentation path) {
  constexpr std::array names{"texture", "buffer", "readback"};
  return names.at(static_cast<std::size_t>(path));
}

/// Where the window goes when a sharing path fails.
inline Presentation path_below(Presentation path) {
  return path == Presentation::texture ? Presentation::buffer : Presentation::readback;
}

/// What is traced, and how.
struct RenderSetup {
  PackedScene scene;
  Method method;
  Variant variant;  ///< that the method resolves to
};

/// A driver failed in this process, on a path that shares. A lower path may still work.
class SharingError : public DriverError {
 public:
  explicit SharingError(const DriverError& cause) : DriverError(cause) {}
};

/// Gathers a film on one path, and shows it in a texture. Its thread has a current GL context.
/// Calls throw SharingError, or another Error for what no other path would cure.
class Presenter {
 public:
  virtual ~Presenter() = default;

  /// Starts a film from `earlier`, which holds all of its pixels, or else none for black.
  virtual void load(const RenderSetup& setup, std::span<const Tally> earlier) = 0;
  /// Adds samples to whole rows.
  virtual void trace(const Batch& band) = 0;
  /// Fills `tallies` with the film's pixels from index `first` on.
  virtual void read(std::size_t first, std::span<Tally> tallies) = 0;
  /// The film, from the texture's top left corner on. The texture lasts until the next call.
  virtual const Texture& present(const Tone& tone) = 0;
};

/// Traces in a worker, or on the host if there is no device.
std::unique_ptr<Presenter> make_readback_presenter(const std::optional<Device>& device,
                                                   Deadline deadline);

/// Loads the device's driver into this process, whose environment must show no other. `deadline` is
/// for the worker that tries each variant first.
std::unique_ptr<Presenter> make_sharing_presenter(const Device& device, Presentation path,
                                                  Deadline deadline, Watchdog& watchdog);

}  // namespace smallptcl::inline viewer
