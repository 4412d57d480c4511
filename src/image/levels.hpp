#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace smallptcl::inline image {

inline constexpr double display_gamma = 2.2;

/// How a display format stores light: clamped at white, bent by a transfer curve, and rounded.
struct Levels {
  enum class Curve {
    gamma,
    srgb,
    unknown,  ///< the file names one that is not understood; `gamma` stands in for it
  };

  std::uint32_t white = 255;
  Curve curve = Curve::gamma;
  double gamma = display_gamma;

  /// The light that a level stands for. The level need not be whole.
  double linear(double level) const;
  /// The reverse, for light from 0 to 1, without rounding.
  double level(double linear) const;
  /// How far rounding to a level can have moved that light.
  double rounding_error(double light) const { return linear(level(light) + 0.5) - light; }
  /// linear() of each level from 0 to white.
  std::vector<float> table() const;
  bool same_curve(const Levels& other) const;
  /// Such as "256 levels at gamma 2.2".
  std::string describe() const;

  bool operator==(const Levels&) const = default;
};

}  // namespace smallptcl::inline image
