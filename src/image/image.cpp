#include "image/image.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "image/each_pixel.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"

namespace smallptcl::inline image {

void require_image_size(std::int64_t width, std::int64_t height) {
  if (width < 1 || height < 1 || width > max_image_side || height > max_image_side ||
      static_cast<std::uint64_t>(width * height) > max_image_pixels) {
    throw bad_input("the size {}x{} is outside the limits: 1 to {} a side and {} pixels in all",
                    width, height, max_image_side, max_image_pixels);
  }
}

Image black_image(std::int64_t width, std::int64_t height) {
  require_image_size(width, height);
  Image image{.width = static_cast<std::uint32_t>(width),
              .height = static_cast<std::uint32_t>(height)};
  // Fresh memory is slow to touch, so a large picture's planes are made side by side.
  parallel_for(3, threads_for(image.pixels()),
               [&image](std::size_t channel) { image.mean[channel].resize(image.pixels()); });
  return image;
}

Image to_image(const Film& film) {
  Image image = black_image(film.region.width, film.region.height);
  for_each_pixel(film.pixels.size(), [&](std::size_t pixel) {
    for (std::size_t channel = 0; channel < 3; ++channel) {
      image.mean[channel][pixel] = static_cast<float>(film.mean(pixel, channel));
    }
  });
  return image;
}

void estimate_variance(Image& image, Planes early_mean, std::uint32_t early_samples,
                       std::uint32_t samples) {
  // With a variance v per sample, the two means differ with variance v / early - v / all.
  const double factor = static_cast<double>(early_samples) / (samples - early_samples);
  image.variance = std::move(early_mean);
  for (std::size_t channel = 0; channel < 3; ++channel) {
    for_each_pixel(image.mean[channel].size(), [&](std::size_t pixel) {
      float& value = image.variance[channel][pixel];
      const double difference = static_cast<double>(value) - image.mean[channel][pixel];
      value = static_cast<float>(difference * difference * factor);
    });
  }
}

void round_to_levels(Image& image, const Levels& levels) {
  image.variance = {};
  if (std::exchange(image.levels, levels) == levels) return;
  const std::vector<float> linear = levels.table();
  for (std::vector<float>& plane : image.mean) {
    for_each_pixel(plane.size(), [&](std::size_t pixel) {
      float& value = plane[pixel];
      if (!std::isfinite(value)) return;
      value = linear[std::lround(levels.level(std::clamp<double>(value, 0, 1)))];
    });
  }
}

}  // namespace smallptcl::inline image
