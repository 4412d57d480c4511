#include "judge/clipping.hpp"

#include <algorithm>
#include <cmath>

#include "core/image_display.hpp"
#include "judge/grid.hpp"

namespace smallptcl {

void round_to_levels(Image& image, std::uint32_t white_level) {
  image.variance = {};
  if (image.white_level == white_level) return;
  image.white_level = white_level;
  const std::vector<float> linear = linear_levels(white_level);
  for (std::vector<float>& plane : image.mean) {
    for (float& value : plane) {
      if (!std::isfinite(value)) continue;
      const double shown = std::pow(std::clamp<double>(value, 0, 1), 1 / display_gamma);
      value = linear[std::lround(shown * white_level)];
    }
  }
}

double rounding_error(double value, std::uint32_t white_level) {
  return std::pow(std::pow(value, 1 / display_gamma) + 0.5 / white_level, display_gamma) - value;
}

Clipping find_clipping(const Image& picture, const Image& other, std::size_t channel) {
  const std::vector<float>& values = picture.mean[channel];
  const std::vector<float>& others = other.mean[channel];
  Clipping clipping{.doubtful = std::vector<bool>(values.size())};
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
    if (!(values[pixel] >= 1)) continue;
    float brightest = 0;
    float darkest = 1;
    for_each_neighbour(picture.width, picture.height, pixel, [&](std::size_t neighbour) {
      brightest = std::max(brightest, values[neighbour]);
      darkest = std::min(darkest, values[neighbour]);
    });
    clipping.doubtful[pixel] = darkest < 1 || others[pixel] < 1;
    clipping.has_fireflies |= brightest < 1 && others[pixel] < 0.9F;
  }
  return clipping;
}

}  // namespace smallptcl
