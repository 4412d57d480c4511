#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "render/spot_check.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline render {

/// All that is checked of a picture while it grows: each pixel's count of samples and, on a device,
/// some pixels against the oracle.
class RenderCheck {
 public:
  RenderCheck(const PackedScene& scene, const Variant& variant, bool on_device);

  /// Checks the samples that the film has gained since the last call, which took the device so
  /// long. Says what is wrong; empty if nothing is.
  std::string check(const Film& film, double device_seconds);

 private:
  bool exact_;
  std::optional<SpotCheck> spot_check_;
  std::uint64_t checks_ = 0;
};

}  // namespace smallptcl::inline render
