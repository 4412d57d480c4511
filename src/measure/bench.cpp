#include "measure/bench.hpp"

#include <algorithm>
#include <optional>

#include "render/render.hpp"
#include "render/render_check.hpp"
#include "util/limits.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline measure {

BenchResult bench(Engine& engine, const PackedScene& scene, std::uint32_t runs,
                  double run_seconds) {
  Film film(scene.whole_image(), scene.quantum);
  std::optional<RenderCheck> checks;
  const auto timed_pass = [&](std::uint32_t samples) {
    // The runs add up to one picture, as long as its sums have room.
    if (!checks || samples > max_samples - film.samples) {
      film = Film(film.region, film.quantum);
      checks.emplace(scene, engine.variant(), engine.worker() != nullptr);
    }
    const Stopwatch watch;
    engine.tracer().trace(
        {film.region, film.samples, samples},
        {[&](std::size_t first, std::span<const Tally> part) { film.add(first, part); }});
    const double seconds = watch.seconds();
    film.samples += samples;
    const std::string mismatch = checks->check(film, seconds);
    if (!mismatch.empty()) throw DriverError(Verdict::fail, mismatch);
    return seconds;
  };

  BenchResult result{.samples = 1};
  timed_pass(1);  // some drivers finish compiling at the first launch
  for (bool settled = false; !settled;) {
    const std::uint32_t next = samples_for(run_seconds, result.samples, timed_pass(result.samples));
    settled = next <= 2 * result.samples;
    result.samples = next;
  }
  const double megasamples = static_cast<double>(film.pixels.size()) * result.samples / 1e6;
  for (std::uint32_t run = 0; run < runs; ++run) {
    result.rates.push_back(megasamples / timed_pass(result.samples));
  }
  std::ranges::sort(result.rates);
  return result;
}

}  // namespace smallptcl::inline measure
