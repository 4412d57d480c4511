#pragma once

#include <vector>

#include "scene/pack.hpp"
#include "tracer/tracer.hpp"

namespace smallptcl::inline tracer {

struct OracleSettings {
  bool rounded_math = false;  ///< correctly rounded divide and root, in place of the exact math
  bool trail = false;         ///< keep the paths' digests
  bool route = false;         ///< fold into them how a room found each wall, as walls=room does
  bool scan = false;          ///< try every sphere, whatever the scene's size
  unsigned threads = 0;       ///< 0 for one per core
  unsigned lanes = 0;         ///< one of Oracle::lane_counts(); 0 for the widest
};

/// The kernels' own source compiled as C++: the bits that every exact variant must give.
class Oracle : public Tracer {
 public:
  explicit Oracle(PackedScene scene, const OracleSettings& settings = {});
  void trace(const Batch& batch, const TraceListener& listener) override;

  /// The widths that this processor can run, narrowest first. All give the same bits.
  static std::vector<unsigned> lane_counts();

 private:
  PackedScene scene_;
  OracleSettings settings_;
};

/// The whole image at `samples` per pixel.
Film oracle_film(const PackedScene& scene, std::uint32_t samples,
                 const OracleSettings& settings = {});

}  // namespace smallptcl::inline tracer
