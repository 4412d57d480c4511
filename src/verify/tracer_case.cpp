#include "verify/tracer_case.hpp"

#include <algorithm>
#include <future>
#include <map>
#include <mutex>

#include "compare/bitwise.hpp"
#include "compare/statistics.hpp"
#include "render/engine.hpp"
#include "render/worker/remote_tracer.hpp"
#include "util/hash.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr std::size_t compulsory_workloads = 2;
constexpr double more_if_inconclusive = 16;

/// Many cases want one film, on any thread. The first to ask makes it.
std::shared_future<Film> shared_oracle_film(const Job& job, std::uint32_t samples) {
  static std::mutex mutex;
  static std::map<std::string, std::shared_future<Film>> films;
  const OracleSettings settings = oracle_for(job.variant);
  layout::Frame frame = job.scene.frame;
  frame.keeps_trail = settings.trail ? 1 : 0;
  frame.keeps_route = settings.trail && settings.route ? 1 : 0;
  const std::string key = Hash()
                              .add(bytes_in(job.scene.rows))
                              .add(bytes_of(frame))
                              .add(bytes_of(job.scene.view))
                              .add(fmt::format("{} {}", samples, settings.rounded_math))
                              .hex();
  const std::lock_guard lock(mutex);
  if (films.size() >= 200) films.clear();
  std::shared_future<Film>& film = films[key];
  if (!film.valid())
    film = std::async(std::launch::deferred, oracle_film, job.scene, samples, settings);
  return film;
}

/// The paths in the largest picture that a case traces.
double most_paths(const Variant& variant, const PackedScene& scene, const DeviceInfo& device,
                  Effort effort) {
  constexpr std::array by_effort{1.0 / 64, 1.0, 32.0};
  double paths = device.kind == DeviceKind::gpu || variant.lanes() > 1 ? 1.6e6 : 4e5;
  // Without vectors or a hardware fma, a processor spends its time on imitating one.
  if (device.kind == DeviceKind::cpu && device.vector_width < 4 && !device.hardware_fma)
    paths = 5e4;
  if (device.kind == DeviceKind::other) paths = 1e3;  // a simulator
  if (device.kind != DeviceKind::gpu && variant.is("build=unoptimised")) paths /= 4;
  if (variant.is("search=scan")) paths /= std::max(scene.frame.sphere_end / 16.0, 1.0);
  return paths * by_effort.at(static_cast<std::size_t>(effort));
}

Film expose(Tracer& tracer, const PackedScene& scene, const Workload& workload, bool first) {
  Film film(scene.whole_image(), scene.quantum);
  film.samples = workload.samples;
  for (const Batch& part : batches_of(workload, first)) {
    const Film piece = tracer.expose(part, scene.quantum);
    for (std::size_t y = 0; y < part.region.height; ++y) {
      film.add(y * film.region.width + part.region.x,
               std::span(piece.pixels).subspan(y * part.region.width, part.region.width));
    }
  }
  return film;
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

void trace_and_judge(Worker& worker, const Job& job, const Workload& workload,
                     const CaseSettings& settings, std::size_t judgements, Result& result) {
  const bool first = result.work.empty();
  result.work.push_back(workload.name());
  if (!result.failed()) result.deciding_paths = workload.paths();
  result.source = join(job.source.units, "\n// The next compilation unit begins here.\n");
  result.options = options_for(job.source, worker.device().info);
  RemoteTracer tracer(worker, job, {{settings.timeout}, first ? Reuse::none : Reuse::held});
  result.build_seconds += tracer.build_seconds();
  result.log += tracer.build_log() + worker.output();
  const Stopwatch watch;
  Film actual = expose(tracer, job.scene, workload, first);
  result.run_seconds += watch.seconds();
  result.log += worker.output();

  const std::shared_future<Film> expected = shared_oracle_film(job, workload.samples);
  const auto [verdict, detail] = judge(job.variant, expected.get(), actual, judgements);
  // A larger picture is better evidence, but takes back no failure of a smaller one.
  if (result.failed() && verdict != Verdict::fail) return;
  result.verdict = verdict;
  result.detail =
      fmt::format("{}x{} at {} spp: {}", workload.width, workload.height, workload.samples, detail);
  result.digest = actual.digest();
  if (verdict != Verdict::fail) return;
  result.expected = expected.get();
  result.actual = std::move(actual);
}

}  // namespace

Variant variant_of(const TracerCase& test, const DeviceInfo& device) {
  return parse_variant(test.variant, device, traits_of(pack(test.scene, {})));
}

std::vector<Workload> workloads_of(const TracerCase& test, const Variant& variant) {
  std::vector<Workload> workloads{{8, 6, 3},      {24, 16, 2},    {48, 32, 4},    {96, 64, 8},
                                  {160, 120, 16}, {256, 192, 32}, {256, 192, 128}};
  if (variant.is("batch=long")) workloads = {{8, 6, 3}, {2, 1, 1536}, {8, 4, 2048}, {32, 24, 2048}};
  if (variant.is("batch=ragged")) {
    for (Workload& workload : workloads) {
      workload = {workload.width - 3, workload.height - 1, workload.samples + 1};
    }
  }
  if (test.picture) {
    workloads.resize(compulsory_workloads);
    workloads.push_back(*test.picture);
  }
  return workloads;
}

Job job_of(const TracerCase& test, const Variant& variant, const Workload& workload) {
  Job job =
      make_job(pack(test.scene, {workload.width, workload.height, test.seed}), variant, test.files);
  job.paced_by_clock = false;
  return job;
}

std::vector<Batch> batches_of(const Workload& workload, bool first) {
  const auto [width, height, samples] = workload;
  if (!first) return {{{0, 0, width, height}, 0, samples}};
  const Region left{0, 0, width / 2, height};
  const Region right{left.width, 0, width - left.width, height};
  return {{left, 0, 1}, {left, 1, samples - 1}, {right, 0, samples}};
}

Result run_tracer_case(const TracerCase& test, Worker& worker, const CaseSettings& settings) {
  const DeviceInfo& device = worker.device().info;
  const Variant variant = variant_of(test, device);
  const std::vector<Workload> workloads = workloads_of(test, variant);
  const double most = most_paths(variant, pack(test.scene, {}), device, settings.effort);
  Result result;
  try {
    for (const Workload& workload : workloads) {
      const double allowed =
          most * (result.verdict == Verdict::inconclusive ? more_if_inconclusive : 1);
      if (result.work.size() >= compulsory_workloads && !test.picture && workload.paths() > allowed)
        break;
      trace_and_judge(worker, job_of(test, variant, workload), workload, settings,
                      settings.case_count * workloads.size(), result);
    }
  } catch (const DriverError& error) {
    result.take(error);
  } catch (const HostError&) {
    if (!result.failed()) throw;
  }
  return result;
}

}  // namespace smallptcl::inline verify
