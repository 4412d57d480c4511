#pragma once

#include <string>

#include "image/image.hpp"
#include "render/engine.hpp"
#include "util/error.hpp"

namespace smallptcl::inline render {

struct Rendering {
  Image image;                ///< with its notes
  std::uint32_t samples = 0;  ///< fewer than were asked for after an interrupt or a mismatch
  std::uint64_t dropped = 0;  ///< samples that tolerant math made non-finite
  std::string mismatch;       ///< what the checks found wrong; empty if nothing
};

/// After how many of `samples` the mean is noted for the variance: about half, in whole rounds of
/// the four subpixels. 0 if there are too few.
inline std::uint32_t first_half_of(std::uint32_t samples) { return samples / 8 * 4; }

/// The mean at that point.
struct FirstHalf {
  Planes mean;
  std::uint32_t samples = 0;
};

/// What is known of a picture before it is traced.
std::map<std::string, std::string> notes_on(const PackedScene& scene, std::string_view math,
                                            const std::string& device);

/// Of all that a tracer reads of it.
std::string digest_of(const PackedScene& scene);

/// The film's picture with those notes and its own, and with a variance if the film has got beyond
/// `half`.
Rendering to_rendering(const Film& film, std::map<std::string, std::string> notes, FirstHalf half);

/// How many samples per pixel take `seconds`, when `samples` took `measured_seconds`.
std::uint32_t samples_for(double seconds, std::uint32_t samples, double measured_seconds);

}  // namespace smallptcl::inline render
