#pragma once

#include <cstdint>

#include "image/film.hpp"

namespace smallptcl::inline viewer {

/// Sizes work by time, from what the last piece of it took.
class Pacer {
 public:
  /// What a step may take just after a change, when the user is likely to make another.
  static constexpr double frame_seconds = 1.0 / 30;

  void record(std::uint64_t paths, double seconds);

  /// How many pixels along each side must become one, for a legible sketch to fit a frame.
  std::uint32_t coarseness(const Region& image) const;
  /// Samples for each pixel that take that long; at least one.
  std::uint32_t samples(const Region& image, double seconds) const;
  /// How many of the rows of `rest` take about that long; at least one.
  std::uint32_t rows(const Batch& rest, double seconds) const;

 private:
  double paths_per_second_ = 30'000;  ///< so little that the first step is short on any device
};

}  // namespace smallptcl::inline viewer
