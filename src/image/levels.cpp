#include "image/levels.hpp"

#include <fmt/core.h>

#include <cmath>

namespace smallptcl::inline image {

double Levels::linear(double level) const {
  const double share = level / white;
  if (curve != Curve::srgb) return std::pow(share, gamma);
  return share <= 0.04045 ? share / 12.92 : std::pow((share + 0.055) / 1.055, 2.4);
}

double Levels::level(double linear) const {
  if (curve != Curve::srgb) return white * std::pow(linear, 1 / gamma);
  return white * (linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055);
}

std::vector<float> Levels::table() const {
  std::vector<float> values(white + 1);
  for (std::uint32_t level = 0; level <= white; ++level) {
    values[level] = static_cast<float>(linear(level));
  }
  return values;
}

bool Levels::same_curve(const Levels& other) const {
  return (curve == Curve::srgb) == (other.curve == Curve::srgb) && gamma == other.gamma;
}

std::string Levels::describe() const {
  if (curve == Curve::srgb) return fmt::format("{} levels of sRGB", white + 1);
  return fmt::format("{} levels at gamma {:.3g}", white + 1, gamma);
}

}  // namespace smallptcl::inline image
