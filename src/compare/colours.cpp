#include "compare/colours.hpp"

#include <algorithm>
#include <cmath>

namespace smallptcl::inline compare {

Image backdrop(const Image& picture) {
  Image image = black_image(picture.width, picture.height);
  for (std::size_t pixel = 0; pixel < image.pixels(); ++pixel) {
    float sum = 0;
    for (const std::vector<float>& plane : picture.mean) sum += plane[pixel];
    const float grey = sum > 0 ? std::min(sum, 3.0F) * 0.03F : 0;
    paint(image, pixel, {grey, grey, grey});
  }
  return image;
}

Colour error_colour(double relative_error) {
  const double smallness = std::clamp(-std::log10(relative_error) / 6, 0.0, 1.0);
  return {1, static_cast<float>(smallness * smallness), 0};
}

void paint(Image& image, std::size_t pixel, const Colour& colour) {
  for (std::size_t channel = 0; channel < 3; ++channel)
    image.mean[channel][pixel] = colour[channel];
}

}  // namespace smallptcl::inline compare
