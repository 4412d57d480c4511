#include "stress/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <mutex>

#include "render/engine.hpp"
#include "scene/load.hpp"
#include "util/text.hpp"
#include "verify/case_lights.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr std::uint32_t longest_side = 2048;
constexpr std::size_t most_pictures = 16;

/// Read once, so that a file that changes during the run does not matter. Throws bad_input.
const Scene& scene_named(const std::string& name) {
  static std::mutex mutex;
  static std::map<std::string, Scene> loaded;
  const std::lock_guard lock(mutex);
  if (!loaded.contains(name)) loaded.emplace(name, load_scene(name));
  return loaded.at(name);
}

Picture parse_picture(const std::string& text) {
  const std::size_t colon = text.find(':');
  const auto seed = parse_number<std::uint32_t>(text.substr(colon + 1));
  const auto [width, height, samples] = parse_workload(text.substr(0, colon));
  if (!seed) throw bad_input("'{}' does not end in a colon and a seed", text);
  return {{width, height, *seed}, samples};
}

}  // namespace

std::string to_string(const RoundPlan& plan) {
  std::string text = fmt::format("{},{},{}", to_string(plan.exercise), plan.kernel.variant,
                                 escaped_scene(plan.kernel.scene));
  for (const auto& [view, samples] : plan.pictures) {
    text += fmt::format(",{}x{}x{}:{}", view.width, view.height, samples, view.seed);
  }
  return text;
}

RoundPlan parse_round_plan(const std::string& text) {
  const std::vector<std::string> words = split(trim(text), ',');
  if (words.size() < 4 || words.size() > 3 + most_pictures) {
    throw bad_input("'{}' is not a round such as map,default,cornell,64x48x4:1234", text);
  }
  const auto* const exercise = std::ranges::find(exercise_names, words[0]);
  if (exercise == exercise_names.end()) {
    throw bad_input("'{}' is not one of {}", words[0],
                    join({exercise_names.begin(), exercise_names.end()}, ", "));
  }
  const std::string scene = unescaped_scene(words[2]);
  scene_named(scene);
  RoundPlan plan{static_cast<Exercise>(exercise - exercise_names.begin()), {words[1], scene}};
  for (const std::string& word : std::span(words).subspan(3)) {
    plan.pictures.push_back(parse_picture(word));
  }
  return plan;
}

Job job_for(const StressKernel& kernel, const View& view, const DeviceInfo& device) {
  Scene loaded = scene_named(kernel.scene);
  if (finds_lights_by_chance(kernel.scene, kernel.variant))
    loaded.light_sampling = LightSampling::off;
  const PackedScene scene = pack(loaded, view);
  const Variant variant = parse_variant(kernel.variant, device, traits_of(scene));
  if (!variant.exact()) {
    throw bad_input("stress checks bits, and variant '{}' is not exact", kernel.variant);
  }
  return make_job(scene, variant);
}

Film expected_film(const Job& job, std::uint32_t samples, unsigned threads,
                   const std::stop_token& stop) {
  OracleSettings settings = oracle_for(job.variant);
  settings.threads = threads;
  Oracle oracle(job.scene, settings);
  Film film(job.scene.whole_image(), job.scene.quantum);
  film.samples = samples;
  const auto [left, top, width, height] = film.region;
  const std::uint32_t rows = std::max((4U << 20) / (width * samples), 1U);
  for (std::uint32_t y = 0; y < height && !stop.stop_requested(); y += rows) {
    const Batch strip{{0, y, width, std::min(rows, height - y)}, 0, samples};
    film.add(std::size_t{y} * width, oracle.expose(strip, film.quantum).pixels);
  }
  return film;
}

std::vector<KnownJob> confirm(const RoundPlan& plan, const DeviceInfo& device) {
  std::vector<KnownJob> jobs;
  for (const Picture& picture : plan.pictures) {
    Job job = job_for(plan.kernel, picture.view, device);
    const unsigned threads = picture.paths() < 1'000'000 ? 1 : 0;
    std::string digest = digest_of(expected_film(job, picture.samples, threads).pixels);
    jobs.push_back({std::move(job), picture.samples, std::move(digest)});
  }
  return jobs;
}

Picture picture_of(double paths, std::uint32_t most_samples, std::uint32_t seed) {
  // A device needs many pixels to fill it, and many samples in each to keep its lanes together.
  const double samples = std::floor(std::clamp<double>(std::sqrt(paths) / 8, 1, most_samples));
  const auto unit = static_cast<std::uint32_t>(
      std::clamp(std::round(std::sqrt(paths / samples / 12)), 1.0, longest_side / 4.0));
  return {{4 * unit, 3 * unit, seed}, static_cast<std::uint32_t>(samples)};
}

}  // namespace smallptcl::inline stress
