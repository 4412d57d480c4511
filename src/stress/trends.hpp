// Finds a falling rate, or growing memory, in the readings of a long run.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

namespace smallptcl::inline stress {

struct Reading {
  double seconds = 0;
  double value = 0;
};

/// Readings in order of time, in bounded memory: when it is full, neighbours merge into means.
class Series {
 public:
  static constexpr std::size_t capacity = 1024;

  void add(double seconds, double value);
  std::span<const Reading> readings() const { return readings_; }
  /// From halfway through the time of the last one on.
  std::span<const Reading> second_half() const;

 private:
  std::vector<Reading> readings_;
  std::size_t per_reading_ = 1;  ///< additions that one reading stands for
  std::size_t in_last_ = 1;
};

/// The middle value; `readings` is not empty.
double median_of(std::span<const Reading> readings);

/// The typical values of an earlier stretch and of the latest.
struct Trend {
  Reading from, to;
};

/// Finds that three quarters of the latest stretch lie more than `share` below three quarters of
/// an earlier one. A stretch is a quarter of the run, from 3 s to a minute, and six readings or
/// more; so noise, a short dip and a short burst are no fall.
std::optional<Trend> find_fall(std::span<const Reading> rates, double share);

/// Finds that memory, in bytes, rose by like steps of at least 4 MiB through five stretches in a
/// row, up to now. A jump, a sawtooth and a rise that levels off are no steady growth.
std::optional<Trend> find_steady_growth(std::span<const Reading> bytes);

}  // namespace smallptcl::inline stress
