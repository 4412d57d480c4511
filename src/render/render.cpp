#include "render/render.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "image/each_pixel.hpp"
#include "util/hash.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace smallptcl::inline render {

std::uint32_t samples_for(double seconds, std::uint32_t samples, double measured_seconds) {
  const double growth = std::min(seconds / measured_seconds, 1024.0);
  return static_cast<std::uint32_t>(std::clamp<double>(samples * growth, 1, max_samples));
}

std::map<std::string, std::string> notes_on(const PackedScene& scene, std::string_view math,
                                            const std::string& device) {
  return {{"size", fmt::format("{}x{}", scene.view.width, scene.view.height)},
          {"seed", std::to_string(scene.view.seed)},
          {"math", std::string(math)},
          {"light-sampling", scene.frame.light_count > 0 ? "on" : "off"},
          {"max-depth", std::to_string(scene.frame.depth_limit)},
          {"device", device},
          {"tracer-version", std::to_string(tracer_version)}};
}

std::string digest_of(const PackedScene& scene) {
  return Hash()
      .add(bytes_in(scene.rows))
      .add(bytes_of(scene.frame))
      .add(bytes_of(scene.view))
      .add(bytes_of(scene.quantum))
      .hex();
}

Rendering to_rendering(const Film& film, std::map<std::string, std::string> notes, FirstHalf half) {
  Rendering result{.samples = film.samples};
  std::string digest;
  const std::array<std::function<void()>, 3> parts{
      [&] { result.image = to_image(film); }, [&] { digest = film.digest(); },
      [&] {
        for (const Tally& pixel : film.pixels)
          result.dropped += film.samples - std::min(pixel.count, film.samples);
      }};
  parallel_for(parts.size(), threads_for(film.pixels.size()),
               [&](std::size_t i) { parts.at(i)(); });
  result.image.notes = std::move(notes);
  result.image.notes["spp"] = std::to_string(film.samples);
  result.image.notes["digest"] = digest;
  if (half.samples > 0 && half.samples < film.samples) {
    estimate_variance(result.image, std::move(half.mean), half.samples, film.samples);
  }
  return result;
}

}  // namespace smallptcl::inline render
