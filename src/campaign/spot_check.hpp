#pragma once

#include <random>
#include <string>
#include <vector>

#include "oracle/oracle.hpp"

namespace smallptcl {

/// Holds a device's passes over a whole image to the oracle, in as many pixels as 2% of the
/// device's time pays for. Each pass is checked in other pixels.
class SpotCheck {
 public:
  SpotCheck(const PackedScene& scene, OracleSettings settings);

  /// Call before a pass is added to the film.
  void before(const Film& film);
  /// Call after it. Says what is wrong; empty if nothing is.
  std::string after(const Film& film, const Batch& pass, double device_seconds);

 private:
  struct Spot {
    Region run;
    std::vector<Tally> earlier;
  };

  Oracle oracle_;
  std::mt19937 random_;
  std::vector<Spot> spots_;
  double credit_ = 0;  ///< seconds that may still be spent
  bool first_pass_ = true;
};

}  // namespace smallptcl
