#include "verify/tracer_case.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "compare/bitwise.hpp"
#include "compare/statistics.hpp"
#include "image/file.hpp"
#include "render/engine.hpp"
#include "render/worker/remote_tracer.hpp"
#include "scene/spelling.hpp"
#include "util/text.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr std::size_t compulsory_workloads = 2;
constexpr double more_if_inconclusive = 16;

class OracleCache {
 public:
  const Film& film(const TracerSpec& spec, const PackedScene& scene, std::uint32_t samples,
                   const OracleSettings& settings) {
    const std::string key =
        fmt::format("{} {} {} {} {} {} {} {} {}", spec.scene, spec.seed, scene.frame.light_count,
                    scene.view.width, scene.view.height, samples, settings.rounded_math,
                    settings.trail, settings.trail && settings.route);
    if (!films_.contains(key)) {
      if (films_.size() >= 100) films_.clear();
      films_[key] = oracle_film(scene, samples, settings);
    }
    return films_[key];
  }

 private:
  std::map<std::string, Film> films_;
};

std::vector<std::string> traits_of(const TracerSpec& spec, const Variant& variant) {
  std::vector<std::string> traits{"scene=" + spec.scene, fmt::format("seed={}", spec.seed),
                                  fmt::format("lights={}", to_string(spec.lights))};
  for (const AxisTable& table : axes()) {
    traits.push_back(fmt::format("{}={}", table.name, variant[table.axis].name));
  }
  return traits;
}

std::pair<Verdict, std::string> judge(const Variant& variant, const Film& expected,
                                      const Film& actual, std::size_t judgements) {
  if (!variant.exact()) {
    const StatisticalResult result = judge_statistically(expected, actual, judgements);
    return {result.verdict, result.reason};
  }
  const FilmDifference difference = compare_bits(expected, actual);
  if (difference.same()) return {Verdict::pass, "the oracle's bits"};
  return {Verdict::fail, difference.describe()};
}

/// The same film as in one batch, from a left and a right part and from two runs of samples, so
/// that no kernel gets by with ignoring where its batch begins.
Film expose_in_parts(Tracer& tracer, const PackedScene& scene, std::uint32_t samples) {
  Film film(scene.whole_image(), scene.quantum);
  film.samples = samples;
  const std::uint32_t middle = film.region.width / 2;
  const Region left{0, 0, middle, film.region.height};
  const Region right{middle, 0, film.region.width - middle, film.region.height};
  for (const Batch& part :
       {Batch{left, 0, 1}, Batch{left, 1, samples - 1}, Batch{right, 0, samples}}) {
    const Film piece = tracer.expose(part, scene.quantum);
    for (std::size_t y = 0; y < part.region.height; ++y) {
      film.add(y * film.region.width + part.region.x,
               std::span(piece.pixels).subspan(y * part.region.width, part.region.width));
    }
  }
  return film;
}

class TracerCase {
 public:
  TracerCase(TracerSpec spec, std::shared_ptr<OracleCache> oracle)
      : spec_(std::move(spec)), oracle_(std::move(oracle)) {}

  void operator()(CaseContext& context, Finding& finding) {
    const Scene scene = spec_.load();
    const Variant variant =
        Method{spec_.variant}.resolve(context.worker.device().info, pack(scene, View{}));
    finding.traits = traits_of(spec_, variant);

    const std::vector<Workload> workloads = workloads_for(variant);
    const double most =
        most_paths(variant, pack(scene, View{}), context.worker.device().info, context.effort);
    for (std::size_t i = 0; i < workloads.size(); ++i) {
      const Workload& workload = workloads[i];
      const double allowed =
          most * (finding.verdict == Verdict::inconclusive ? more_if_inconclusive : 1);
      if (i >= compulsory_workloads && workload.paths() > allowed) break;
      finding.work.push_back(
          fmt::format("{}x{}x{}", workload.width, workload.height, workload.samples));
      if (finding.verdict != Verdict::fail) finding.deciding_paths = workload.paths();
      Job job = make_job(pack(scene, {workload.width, workload.height, spec_.seed}), variant);
      job.paced_by_clock = false;
      trace_and_judge(context, job, workload, i == 0, finding);
    }
  }

 private:
  void trace_and_judge(CaseContext& context, const Job& job, const Workload& workload, bool first,
                       Finding& finding) {
    finding.source = join(job.source.units, "\n// The next compilation unit begins here.\n");
    finding.options = job.source.options;
    RemoteTracer tracer(context.worker, job, {context.deadline, first ? Reuse::none : Reuse::held});
    finding.log += tracer.build_log() + context.worker.output();
    const Film actual =
        first ? expose_in_parts(tracer, job.scene, workload.samples)
              : tracer.expose({job.scene.whole_image(), 0, workload.samples}, job.scene.quantum);
    finding.log += context.worker.output();

    const Film& expected =
        oracle_->film(spec_, job.scene, workload.samples, oracle_for(job.variant));
    const auto [verdict, detail] = judge(job.variant, expected, actual,
                                         context.case_count * workloads_for(job.variant).size());
    // A larger picture is better evidence, but takes back no failure of a smaller one.
    if (finding.verdict == Verdict::fail && verdict != Verdict::fail) return;
    finding.verdict = verdict;
    finding.detail = fmt::format("{}x{} at {} spp: {}", workload.width, workload.height,
                                 workload.samples, detail);
    finding.digest = actual.digest();
    if (verdict == Verdict::fail) {
      const FilmDifference difference = compare_bits(expected, actual);
      finding.only_trails = difference.wrong_trails == difference.wrong_pixels();
      finding.expected_png = encode_png(to_image(expected));
      finding.actual_png = encode_png(to_image(actual));
      finding.difference_png = encode_png(difference_image(expected, actual));
    }
  }

  TracerSpec spec_;
  std::shared_ptr<OracleCache> oracle_;
};

}  // namespace

std::vector<Workload> workloads_for(const Variant& variant) {
  if (variant.is(Axis::batch, "long")) {
    return {{8, 6, 3}, {2, 1, 1536}, {8, 4, 2048}, {32, 24, 2048}};
  }
  std::vector<Workload> workloads{{8, 6, 3},      {24, 16, 2},    {48, 32, 4},    {96, 64, 8},
                                  {160, 120, 16}, {256, 192, 32}, {256, 192, 128}};
  if (variant.is(Axis::batch, "ragged")) {
    for (Workload& workload : workloads) {
      workload = {workload.width - 3, workload.height - 1, workload.samples + 1};
    }
  }
  return workloads;
}

double most_paths(const Variant& variant, const PackedScene& scene, const DeviceInfo& device,
                  Effort effort) {
  constexpr std::array by_effort{1.0 / 64, 1.0, 32.0};
  double paths = device.kind == DeviceKind::gpu || variant.lanes() > 1 ? 1.6e6 : 4e5;
  // Without vectors or a hardware fma, a processor spends its time on imitating one.
  if (device.kind == DeviceKind::cpu && device.vector_width < 4 && !device.hardware_fma)
    paths = 5e4;
  if (device.kind == DeviceKind::other) paths = 1e3;  // a simulator
  if (device.kind != DeviceKind::gpu && variant.is(Axis::build, "unoptimised")) paths /= 4;
  if (variant.is(Axis::search, "scan")) paths /= std::max(scene.frame.sphere_end / 16.0, 1.0);
  return paths * by_effort.at(static_cast<std::size_t>(effort));
}

std::vector<Case> tracer_cases(const std::vector<TracerSpec>& specs) {
  const auto oracle = std::make_shared<OracleCache>();
  std::vector<Case> cases;
  cases.reserve(specs.size());
  for (const TracerSpec& spec : specs) {
    const Variant variant = parse_variant(spec.variant, {}, {});
    const bool basic = variant.is(Axis::math, "exact") && variant.is(Axis::std, "unset") &&
                       variant.is(Axis::storage, "global") && variant.is(Axis::output, "buffer") &&
                       variant.is(Axis::group, "fitted") && variant.lanes() == 1 &&
                       !variant.is(Axis::queue, "out-of-order");
    cases.push_back({spec.name(), TracerCase(spec, oracle), basic});
  }
  return cases;
}

}  // namespace smallptcl::inline verify
