#include "compare/clipping.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "compare/grid.hpp"

namespace smallptcl::inline compare {

void round_to_levels(Image& image, const Levels& levels) {
  image.variance = {};
  if (std::exchange(image.levels, levels) == levels) return;
  const std::vector<float> linear = levels.table();
  for (std::vector<float>& plane : image.mean) {
    for (float& value : plane) {
      if (!std::isfinite(value)) continue;
      value = linear[std::lround(levels.level(std::clamp<double>(value, 0, 1)))];
    }
  }
}

double rounding_error(double value, const Levels& levels) {
  return levels.linear(levels.level(value) + 0.5) - value;
}

Clipping find_clipping(const Image& picture, const Image& other, std::size_t channel) {
  const std::vector<float>& values = picture.mean[channel];
  const std::vector<float>& others = other.mean[channel];
  Clipping clipping{.doubtful = std::vector<bool>(values.size())};
  for (std::size_t pixel = 0; pixel < values.size(); ++pixel) {
    if (!(values[pixel] >= 1)) continue;
    float brightest = 0;
    float darkest = 1;
    Grid{picture.width, picture.height, 1}.for_each_neighbour(pixel, 1, [&](std::size_t neighbour) {
      brightest = std::max(brightest, values[neighbour]);
      darkest = std::min(darkest, values[neighbour]);
    });
    clipping.doubtful[pixel] = darkest < 1 || others[pixel] < 1;
    clipping.has_fireflies |= brightest < 1 && others[pixel] < 0.9F;
  }
  return clipping;
}

}  // namespace smallptcl::inline compare
