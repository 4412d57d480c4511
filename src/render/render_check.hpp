#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "compare/statistics.hpp"
#include "tracer/oracle/oracle.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline render {

/// All that is checked of a picture while it grows: each pixel's count of samples and, on a device,
/// other pixels each time against the oracle, by their bits or statistically. It traces a fixed
/// amount whatever the clock says, and beyond that as much as 2% of the device's time pays for.
class RenderCheck {
 public:
  RenderCheck(const PackedScene& scene, const Variant& variant, bool on_device);

  /// Checks the samples that the film has gained since the last call, which took the device so
  /// long. Says what is wrong; empty if nothing is.
  std::string check(const Film& film, double device_seconds);

  /// The same for a film of just one pass, which began with that sample. One object does either.
  std::string check_pass(const Film& pass, std::uint32_t first_sample, double device_seconds);

 private:
  /// Some pixels in a row, and their tallies at the last check.
  struct Spot {
    Region run;
    std::vector<Tally> earlier;
  };

  /// `risk` bounds the chance of blaming a sound inexact film.
  std::string check_spots(const Film& film, double device_seconds, double risk);
  /// Chooses the next check's spots. No film stands for a black one.
  void choose_spots(const Film* film);
  /// Says which pixel has other bits, or keeps inexact pixels for the judge.
  std::string compare(const Spot& spot, const Film& film, const Film& expected);
  /// Says what bias is proven, now that so many pairs have been added.
  std::string judge_pairs(std::size_t added, double risk);

  std::unique_ptr<Oracle> oracle_;  ///< null on the host
  bool exact_;
  Region image_;
  std::uint64_t runs_, stride_, next_run_, checks_ = 0;
  std::vector<Spot> spots_;
  std::vector<PixelPair> pairs_, first_pairs_;
  std::uint32_t checked_samples_ = 0, first_sample_ = 0;
  bool saw_long_pass_ = false;
  double credit_ = 0;  ///< seconds that may still be spent
};

}  // namespace smallptcl::inline render
