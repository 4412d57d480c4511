#include "diagnose/diagnose.hpp"

#include <algorithm>

#include "compare/bitwise.hpp"
#include "tracer/plan.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "verify/runner.hpp"
#include "verify/tracer_case.hpp"
#include "worker/health.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// Of a picture too large for a probe, the rows from the first wrong one on.
Batch part_to_record(Batch batch, const Result& result) {
  constexpr std::uint64_t most_pixels = 1 << 16;
  constexpr std::uint64_t most_paths = 1 << 23;
  const std::uint64_t pixels = std::min(most_pixels, most_paths / batch.samples);
  Region& region = batch.region;
  if (region.pixels() <= pixels) return batch;
  if (result.actual.region == region)
    region.y = compare_bits(result.expected, result.actual).first_y;
  region.height = std::clamp<std::uint32_t>(pixels / region.width, 1, region.height - region.y);
  return batch;
}

class Diagnoser {
 public:
  Diagnoser(const Case& test, const Device& device, const DiagnoseSettings& settings)
      : test_(test),
        settings_(settings),
        replayer_(device, settings.timeout),
        found_{test.name, device} {}

  /// After an interrupt, it gives what it has found, if that is a reproducer at least.
  Diagnosis run() {
    try {
      investigate();
    } catch (const Interrupted&) {
      if (found_.reproducer.probe.steps.empty()) throw;
      settings_.on_progress("interrupted; the report has what was found so far");
    }
    return found_;
  }

 private:
  void progress(const std::string& step) {
    if (found_.reproduced()) settings_.on_finding(found_);
    settings_.on_progress(step);
  }

  void investigate() {
    progress("running the case");
    run_as_verify_does();
    found_.reference = settings_.reference;
    if (found_.reference)
      downgrade_doubtful(found_.result, std::get<Probe>(test_.what), *found_.reference);
    if (!is_fault(found_.result.verdict)) return;

    progress("writing its launches out, and replaying them");
    Reproducer& reproducer = found_.reproducer;
    if (const auto* const probe = std::get_if<Probe>(&test_.what)) {
      reproducer = {*probe, replayer_.run(*probe)};
      reproducer.probe.from_user = false;  // nor is anything that is made from it
    } else {
      find_failing_tile(std::get<TracerCase>(test_.what));
    }
    const Verdict verdict = reproducer.result.verdict;
    const bool wrong_bits = found_.tile && found_.tile->job.variant.exact() &&
                            verdict == Verdict::fail && !reproducer.result.contents.empty();
    if (wrong_bits) {
      progress("looking for the first wrong pixel, sample and bounce");
      found_.place = find_place(replayer_, *found_.tile, reproducer.result);
    }
    reproducer.binaries = probe_binaries(replayer_.worker, reproducer.probe, replayer_.deadline);
    if (found_.place) {
      progress("instrumenting");
      found_.wrong_value = watch_path(replayer_, *found_.place);
    }
    if (!found_.reproduced()) return;
    look_for_workarounds();
    found_.resemblances = find_resemblances(test_.name, reproducer, found_.workarounds,
                                            found_.device, settings_.timeout);
  }

  void run_as_verify_does() {
    Worker worker(found_.device);
    found_.result = run_case(test_, worker, {settings_.timeout, settings_.effort});
    // A GPU needs a while to come back from a reset.
    const Verdict verdict = found_.result.verdict;
    if (verdict == Verdict::crash || verdict == Verdict::timeout) {
      why_unhealthy(worker, {settings_.timeout});
    }
  }

  void find_failing_tile(const TracerCase& test) {
    Variant variant = variant_of(test, found_.device.info);
    if (!variant.exact() && !found_.device.info.inexact) {
      if (fails(test, variant.with("math=exact"))) {
        found_.substitution = "The case also fails with math=exact, whose bits are known.";
        return;
      }
      found_.tile.reset();
    }
    if (!variant.exact() && variant.is("loop=wavefront")) {
      variant = variant.with("loop=nested");
      found_.substitution = "With inexact math, a wavefront's launches cannot be known in advance.";
    }
    fails(test, variant);
  }

  /// Goes through the pictures that the case traced.
  /// Keeps the first tile that fails, or else the very first.
  bool fails(const TracerCase& test, const Variant& variant) {
    const std::vector<Workload> workloads = workloads_of(test, variant);
    std::size_t group_limit = 0;
    for (std::size_t i = 0; i < found_.result.work.size(); ++i) {
      const Job job = job_of(test, variant, workloads[i]);
      if (i == 0)
        group_limit =
            probe_group_limit(replayer_.worker, {.programs = {job.source}}, replayer_.deadline);
      for (const Batch& batch : batches_of(workloads[i], i == 0)) {
        for (TracedTile& tile :
             tiles_of({found_.device.info, job, part_to_record(batch, found_.result)})) {
          if (fails(tile, group_limit)) return true;
        }
      }
    }
    return false;
  }

  /// As in the tracer, a fitted work-group shrinks until the device takes it.
  bool fails(TracedTile& tile, std::size_t& group_limit) {
    Reproducer reproducer;
    for (;; group_limit = group_for(tile.job.variant, group_limit) / 2) {
      tile.group_limit = group_limit;
      reproducer.probe = record(tile);
      reproducer.result = replayer_.run(reproducer.probe);
      const std::size_t group = group_for(tile.job.variant, group_limit);
      if (reproducer.result.verdict != Verdict::unsupported ||
          group_for(tile.job.variant, group / 2) == group)
        break;
    }
    const bool failed = reproducer.result.failed();
    if (failed || !found_.tile) {
      found_.tile = tile;
      found_.reproducer = std::move(reproducer);
    }
    return failed;
  }

  void look_for_workarounds() {
    progress("trying cures");
    const Result& result = found_.reproducer.result;
    if (found_.tile) {
      const bool only_trails = found_.place && compare_bits(expected_film(*found_.tile),
                                                            actual_film(*found_.tile, result))
                                                   .only_trails();
      found_.workarounds = workarounds_for(*found_.tile, only_trails);
    } else {
      found_.workarounds = workarounds_for(found_.reproducer.probe);
    }
    // A switch says more of the driver than another way to write the kernel does.
    const std::vector<Workaround> switches =
        switches_for(found_.reproducer, found_.device.info, settings_.variables_to_try);
    found_.workarounds.insert(std::ranges::find(found_.workarounds, false, &Workaround::compulsory),
                              switches.begin(), switches.end());
    const unsigned workers = is_contained(result.verdict) ? job_count({}) : 1;
    try_workarounds(found_.workarounds, found_.device, workers, settings_.timeout,
                    settings_.budget - watch_.seconds());
  }

  const Case& test_;
  const DiagnoseSettings& settings_;
  Stopwatch watch_;
  Replayer replayer_;
  Diagnosis found_;
};

}  // namespace

Diagnosis diagnose_case(const Case& test, const Device& device, const DiagnoseSettings& settings) {
  return Diagnoser(test, device, settings).run();
}

}  // namespace smallptcl::inline diagnose
