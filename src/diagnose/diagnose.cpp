#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <thread>

#include "compare/bitwise.hpp"
#include "render/engine.hpp"
#include "util/stopwatch.hpp"
#include "verify/probe_case.hpp"
#include "verify/tracer_case.hpp"
#include "verify/verify.hpp"
#include "worker/health.hpp"

namespace smallptcl::inline diagnose {
namespace {

class Diagnoser {
 public:
  Diagnoser(const Suspect& suspect, const Device& device, const DiagnoseSettings& settings)
      : suspect_(suspect),
        settings_(settings),
        replayer_(device, settings.timeout),
        found_{suspect.name, device} {}

  Diagnosis conduct() {
    settings_.on_progress("running the case");
    run_as_verify_does();
    if (!is_fault(found_.finding.verdict)) return found_;

    settings_.on_progress("writing its launches out, and replaying them");
    Reproducer& reproducer = found_.reproducer;
    if (suspect_.probe) {
      reproducer = {*suspect_.probe, replayer_.run(*suspect_.probe)};
    } else {
      find_failing_trial();
    }
    const Verdict verdict = reproducer.outcome.verdict;
    const bool wrong_bits = found_.tile && found_.tile->variant.exact() && verdict == Verdict::fail;
    if (wrong_bits) {
      settings_.on_progress("looking for the first wrong pixel, sample and bounce");
      found_.place = find_place(replayer_, *found_.tile, reproducer.outcome);
    }
    reproducer.binaries = replayer_.binaries(reproducer.probe);
    if (found_.place) {
      settings_.on_progress("instrumenting");
      found_.wrong_value = watch_path(replayer_, *found_.place);
    }
    if (found_.reproduced()) look_for_workarounds();
    return found_;
  }

 private:
  void run_as_verify_does() {
    Worker worker(found_.device);
    CaseContext context{worker, {settings_.timeout}, 1, settings_.effort};
    found_.finding = run_case(suspect_.probe ? probe_case(suspect_.name, *suspect_.probe)
                                             : tracer_cases({suspect_.spec})[0],
                              context);
    // A GPU needs a while to come back from a reset.
    const Verdict verdict = found_.finding.verdict;
    if (verdict == Verdict::crash || verdict == Verdict::timeout) {
      why_unhealthy(worker, context.deadline);
    }
  }

  void find_failing_trial() {
    const Scene scene = suspect_.spec.load();
    Variant variant = Method{suspect_.spec.variant}.resolve(found_.device.info, pack(scene, {}));
    if (!variant.exact() && !found_.device.info.inexact) {
      if (fails(scene, variant.with(Axis::math, "exact"))) {
        found_.substitution = "The case also fails with math=exact, whose bits are known.";
        return;
      }
      found_.tile.reset();
    }
    if (!variant.exact() && variant.is(Axis::loop, "wavefront")) {
      variant = variant.with(Axis::loop, "nested");
      found_.substitution = "With inexact math, a wavefront's launches cannot be known in advance.";
    }
    fails(scene, variant);
  }

  /// Goes through the pictures that the case traced.
  /// Keeps the first tile that fails, or else the very first.
  bool fails(const Scene& scene, const Variant& variant) {
    std::size_t group_limit = 0;
    std::size_t pictures = 0;
    for (const Workload& workload : workloads_for(variant)) {
      if (++pictures > found_.finding.work.size()) break;
      const PackedScene packed = pack(scene, {workload.width, workload.height, suspect_.spec.seed});
      TracedTile whole{
          found_.device.info, packed, variant, {packed.whole_image(), 0, workload.samples}};
      if (group_limit == 0) {
        group_limit = replayer_.group_limit({.programs = probe_of(tiles_of(whole)[0]).programs});
      }
      whole.group_limit = group_limit;
      for (const TracedTile& part : tiles_of(whole)) {
        Reproducer reproducer{probe_of(part)};
        reproducer.outcome = replayer_.run(reproducer.probe);
        const bool failed = is_fault(reproducer.outcome.verdict);
        if (failed || !found_.tile) {
          found_.tile = part;
          found_.reproducer = std::move(reproducer);
        }
        if (failed) return true;
      }
    }
    return false;
  }

  void look_for_workarounds() {
    settings_.on_progress("trying cures");
    const Outcome& outcome = found_.reproducer.outcome;
    if (found_.tile) {
      bool only_trails = false;
      if (found_.place) {
        const FilmDifference difference =
            compare_bits(expected_film(*found_.tile), actual_film(*found_.tile, outcome));
        only_trails = difference.wrong_trails == difference.wrong_pixels();
      }
      found_.workarounds = workarounds_for(*found_.tile, only_trails);
    } else {
      found_.workarounds = workarounds_for(found_.reproducer.probe);
    }
    // A crash or a hang may take the device from the other workers too.
    const bool contained =
        outcome.verdict == Verdict::fail || outcome.verdict == Verdict::build_error;
    const unsigned workers =
        contained ? std::clamp(std::thread::hardware_concurrency(), 1U, 4U) : 1;
    try_workarounds(found_.workarounds, found_.device, workers, settings_.timeout,
                    settings_.budget - watch_.seconds());
  }

  const Suspect& suspect_;
  const DiagnoseSettings& settings_;
  Stopwatch watch_;
  Replayer replayer_;
  Diagnosis found_;
};

}  // namespace

Suspect find_suspect(const std::string& name, const std::vector<std::string>& probe_folders) {
  if (name.starts_with("tracer/")) return {name, std::nullopt, parse_tracer_spec(name)};
  const std::map<std::string, Probe> probes = load_probes(probe_folders);
  const auto found = probes.find(name);
  if (found == probes.end()) {
    throw bad_input(
        "'{}' is no tracer case and no probe; `smallptcl verify --list` has their names", name);
  }
  return {name, found->second};
}

Diagnosis diagnose_case(const Suspect& suspect, const Device& device,
                        const DiagnoseSettings& settings) {
  return Diagnoser(suspect, device, settings).conduct();
}

}  // namespace smallptcl::inline diagnose
