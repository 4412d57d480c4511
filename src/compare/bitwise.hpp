#pragma once

#include <cstdint>
#include <string>

#include "image/film.hpp"
#include "image/image.hpp"

namespace smallptcl::inline compare {

/// How a film departs from the one expected. A wrong pixel is counted under one heading only.
struct FilmDifference {
  std::size_t pixels = 0;        ///< compared
  std::size_t wrong_sums = 0;    ///< pixels with a wrong radiance
  std::size_t wrong_counts = 0;  ///< pixels with the right radiance from a wrong number of samples
  std::size_t wrong_trails = 0;  ///< pixels that are right but for the paths' digest
  std::uint32_t first_x = 0, first_y = 0;  ///< the first wrong pixel, in the whole image
  Tally first_expected, first_actual;      ///< what it should hold, and what it holds
  std::uint64_t largest_quanta = 0;        ///< the largest error of any sum
  double largest_error = 0;                ///< the same, as mean radiance

  std::size_t wrong_pixels() const { return wrong_sums + wrong_counts + wrong_trails; }
  bool same() const { return wrong_pixels() == 0; }
  bool only_trails() const { return wrong_trails == wrong_pixels(); }
  /// One line, such as "3 of 768 pixels differ (0.391%): 3 in radiance, ...".
  std::string describe() const;
};

/// Throws std::invalid_argument unless both films hold all of one region, with at least one sample
/// a pixel, in the same quantum and number of samples. Every judge of films starts with this.
void require_comparable(const Film& expected, const Film& actual);

FilmDifference compare_bits(const Film& expected, const Film& actual);

/// The expected picture in dark grey, with each wrong pixel bright however small its error: from
/// yellow (a low bit) to red (all of it) for radiance, magenta for the count, cyan for the trail.
Image difference_image(const Film& expected, const Film& actual);

}  // namespace smallptcl::inline compare
