#pragma once

#include <functional>
#include <string>

#include "image/image.hpp"
#include "render/engine.hpp"
#include "util/error.hpp"

namespace smallptcl::inline render {

struct RenderSettings {
  std::uint32_t samples = 1;
  bool with_variance = false;
  /// Hears how many more paths are finished.
  std::function<void(std::uint64_t paths)> progress = [](std::uint64_t) {};
};

struct Rendering {
  Image image;                ///< with all of its notes but the scene's name
  std::uint32_t samples = 0;  ///< fewer than were asked for after an interrupt or a mismatch
  std::uint64_t dropped = 0;  ///< samples that tolerant math made non-finite
  std::string mismatch;       ///< what the checks found wrong; empty if nothing
};

/// Renders in passes of a second or so over the whole image, so that stopping after any of them
/// gives the very picture of that many samples. Stops early once interrupted() or at a mismatch.
/// `film` is the scene's, and blank. Throws DriverError.
Rendering render_image(Engine& engine, const PackedScene& scene, Film& film,
                       const RenderSettings& settings);

/// After how many of `samples` the mean is noted for the variance: about half, in whole rounds of
/// the four subpixels. 0 if there are too few.
inline std::uint32_t first_half_of(std::uint32_t samples) { return samples / 8 * 4; }

/// The mean at that point.
struct FirstHalf {
  Planes mean;
  std::uint32_t samples = 0;
};

/// The film's picture with its notes, and with a variance if the film has got beyond `half`.
Rendering to_rendering(const Film& film, const PackedScene& scene, std::string_view math,
                       const std::string& device, FirstHalf half);

/// How many samples per pixel take `seconds`, when `samples` took `measured_seconds`.
std::uint32_t samples_for(double seconds, std::uint32_t samples, double measured_seconds);

}  // namespace smallptcl::inline render
