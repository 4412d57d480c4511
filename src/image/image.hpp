#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "image/film.hpp"
#include "image/levels.hpp"

namespace smallptcl::inline image {

/// Red, green and blue, each row by row from the top.
using Planes = std::array<std::vector<float>, 3>;

/// A picture in linear radiance, as files hold it.
struct Image {
  std::uint32_t width = 0, height = 0;
  Planes mean;
  /// An estimate of the variance of each value in `mean`; empty where there is none.
  Planes variance;
  /// How it was made: scene, size, spp, seed, math, light-sampling, max-depth, device,
  /// tracer-version and digest, and any exposure. "samples" lists them if they are not the first.
  std::map<std::string, std::string> notes;
  /// Only for a picture that was read from a display format.
  std::optional<Levels> levels;

  std::size_t pixels() const { return std::size_t{width} * height; }
};

/// A black picture. Throws bad_input if the size is empty or beyond util/limits.hpp.
Image black_image(std::int64_t width, std::int64_t height);

/// Throws as black_image() does, without making the picture.
void require_image_size(std::int64_t width, std::int64_t height);

/// The film's mean radiance, without variance or notes.
Image to_image(const Film& film);

/// Estimates image.variance from how far the mean of the first `early_samples` lies from the mean
/// of all `samples`. Each pixel has one degree of freedom, so pool many before trusting it.
void estimate_variance(Image& image, Planes early_mean, std::uint32_t early_samples,
                       std::uint32_t samples);

/// Clamps and rounds the picture as a file with these levels would, and drops its variance.
/// Values that are not finite stay.
void round_to_levels(Image& image, const Levels& levels);

}  // namespace smallptcl::inline image
