#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "compare/statistics.hpp"
#include "tracer/oracle/oracle.hpp"

namespace smallptcl::inline render {

/// Holds a device's growing film to the oracle, in other pixels each time. It traces a fixed amount
/// whatever the clock says, and beyond that as much as 2% of the device's time pays for.
class SpotCheck {
 public:
  /// An `exact` film must have the oracle's bits. Any other is judged statistically.
  SpotCheck(const PackedScene& scene, OracleSettings settings, bool exact);

  /// As RenderCheck::check(). `risk` bounds the chance of blaming a sound inexact film.
  std::string check(const Film& film, double device_seconds, double risk);

 private:
  /// Some pixels in a row, and their tallies at the last check.
  struct Spot {
    Region run;
    std::vector<Tally> earlier;
  };

  /// Chooses the next check's spots. No film stands for a black one.
  void choose_spots(const Film* film);
  /// Says which pixel has other bits, or keeps inexact pixels for the judge.
  std::string compare(const Spot& spot, const Film& film);

  Oracle oracle_;
  bool exact_;
  Region image_;
  std::uint64_t runs_, stride_, next_run_;
  std::vector<Spot> spots_;
  std::vector<PixelPair> pairs_;
  std::uint32_t checked_samples_ = 0;
  bool saw_long_pass_ = false;
  double credit_ = 0;  ///< seconds that may still be spent
};

}  // namespace smallptcl::inline render
