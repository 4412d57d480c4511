#include "render/render.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "image/each_pixel.hpp"
#include "render/render_check.hpp"
#include "util/interrupt.hpp"
#include "util/limits.hpp"
#include "util/stopwatch.hpp"
#include "util/version.hpp"

namespace smallptcl::inline render {
namespace {

constexpr double pass_seconds = 1;

struct PassTimes {
  double tracing = 0;
  double fetching = 0;  ///< the sums, which takes as long for one sample as for many
};

PassTimes add_pass(Tracer& tracer, const Batch& pass, Film& film, const RenderSettings& settings) {
  PassTimes times;
  Stopwatch lap;
  const auto tallies = [&](std::size_t first, std::span<const Tally> part) {
    film.add(first, part);
    times.fetching += std::exchange(lap, {}).seconds();
  };
  const auto progress = [&](std::uint64_t paths) {
    settings.progress(paths);
    times.tracing += std::exchange(lap, {}).seconds();
  };
  tracer.trace(pass, {tallies, progress});
  film.samples += pass.samples;
  return times;
}

}  // namespace

std::uint32_t samples_for(double seconds, std::uint32_t samples, double measured_seconds) {
  const double growth = std::min(seconds / measured_seconds, 1024.0);
  return static_cast<std::uint32_t>(std::clamp<double>(samples * growth, 1, max_samples));
}

Rendering to_rendering(const Film& film, const PackedScene& scene, std::string_view math,
                       const std::string& device, FirstHalf half) {
  const View& view = scene.view;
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
  result.image.notes = {{"size", fmt::format("{}x{}", view.width, view.height)},
                        {"spp", std::to_string(film.samples)},
                        {"seed", std::to_string(view.seed)},
                        {"math", std::string(math)},
                        {"light-sampling", scene.frame.light_count > 0 ? "on" : "off"},
                        {"max-depth", std::to_string(scene.frame.depth_limit)},
                        {"device", device},
                        {"tracer-version", std::to_string(tracer_version)},
                        {"digest", digest}};
  if (half.samples > 0 && half.samples < film.samples) {
    estimate_variance(result.image, std::move(half.mean), half.samples, film.samples);
  }
  return result;
}

Rendering render_image(Engine& engine, const PackedScene& scene, Film& film,
                       const RenderSettings& settings) {
  RenderCheck checks(scene, engine.variant(), engine.worker() != nullptr);
  const std::uint32_t half = settings.with_variance ? first_half_of(settings.samples) : 0;
  FirstHalf first_half;
  std::string mismatch;
  std::uint32_t pace = 1;
  do {
    const std::uint32_t goal = film.samples < half ? half : settings.samples;
    const Batch pass{film.region, film.samples, std::min(pace, goal - film.samples)};
    const PassTimes times = add_pass(engine.tracer(), pass, film, settings);
    pace = samples_for(std::max(pass_seconds, 10 * times.fetching), pass.samples, times.tracing);
    mismatch = checks.check(film, times.tracing);
    if (film.samples == half) first_half = {to_image(film).mean, half};
  } while (film.samples < settings.samples && mismatch.empty() && !interrupted());

  Rendering result =
      to_rendering(film, scene, engine.math_name(), engine.device_name(), std::move(first_half));
  result.mismatch = mismatch;
  return result;
}

}  // namespace smallptcl::inline render
