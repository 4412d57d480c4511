#include "diagnose/cures.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "util/stopwatch.hpp"

namespace smallptcl {
namespace {

Cure ruled_out(const std::string& change, const std::string& reason) {
  return {.change = change, .verdict = Verdict::unsupported, .detail = reason};
}

std::string obstacle_to(const Variant& variant, const Trial& trial) {
  if (std::string conflict = conflict_in(variant); !conflict.empty()) return conflict;
  if (!variant.exact() && variant.is(Axis::loop, "wavefront")) return "it needs exact math";
  return lacking_for(variant, trial.device, traits_of(trial.scene)).reason;
}

Cure changed(const Trial& trial, Axis axis, std::string_view choice, bool compulsory) {
  Trial other = trial;
  other.variant = trial.variant.with(axis, choice);
  const std::string change = fmt::format("{}={} in place of {}", axes()[std::size_t(axis)].name,
                                         choice, trial.variant[axis].name);
  const std::string obstacle = obstacle_to(other.variant, trial);
  if (!obstacle.empty()) return ruled_out(change, obstacle);
  const auto probes = [other] {
    std::vector<Probe> all;
    for (const Trial& tile : tiles_of(other)) all.push_back(probe_of(tile));
    return all;
  };
  return {change, probes, compulsory};
}

/// The first other choice that can run, which is the baseline's if the variant has left it.
Cure changed_axis(const Trial& trial, const AxisTable& table) {
  const bool only_change = trial.variant != Variant() &&
                           trial.variant.with(table.axis, table.choices[0].name) == Variant();
  std::vector<Cure> options;
  for (const Choice& choice : table.choices) {
    // Inexact math would pass what fails bit for bit.
    const bool blurs = table.axis == Axis::math && !Variant().with(Axis::math, choice.name).exact();
    if (blurs || trial.variant.is(table.axis, choice.name)) continue;
    options.push_back(changed(trial, table.axis, choice.name, only_change));
    if (options.back().probes) return options.back();
  }
  return options.at(0);
}

void try_cure(Cure& cure, Replayer& replayer, double timeout,
              const std::function<double()>& seconds_left) {
  for (const Probe& probe : cure.probes()) {
    const double allowed = cure.compulsory ? timeout : std::min(timeout, seconds_left());
    if (allowed <= 0) return;
    replayer.set_timeout(allowed);
    const Outcome outcome = replayer.run(probe);
    if (outcome.verdict == Verdict::timeout && allowed < timeout) return;
    if (outcome.verdict == Verdict::pass) continue;
    cure.verdict = outcome.verdict;
    cure.detail = outcome.detail;
    return;
  }
  cure.verdict = Verdict::pass;
  cure.detail.clear();
}

}  // namespace

std::vector<Cure> cures_for(const Trial& trial, bool only_trails) {
  std::vector<Cure> cures;
  const auto first_try = [&](Axis axis, std::string_view choice, const char* words) {
    if (trial.variant.is(axis, choice)) return;
    cures.push_back(changed(trial, axis, choice, true));
    cures.back().change = fmt::format("{} ({})", words, cures.back().change);
  };
  first_try(Axis::build, "unoptimised", "optimisation off");
  first_try(Axis::group, "1", "local size 1");
  std::vector<AxisTable> order(axes().begin(), axes().end());
  std::ranges::sort(order, {}, [&](const AxisTable& table) {
    return std::pair(trial.variant.is(table.axis, table.choices[0].name), table.axis);
  });
  for (const AxisTable& table : order) {
    Cure cure = changed_axis(trial, table);
    if (table.axis == Axis::trail && only_trails) {
      cure = ruled_out(cure.change, "only the trail is wrong, so this would merely hide it");
    }
    const auto repeats = [&](const Cure& earlier) {
      return earlier.change.find(cure.change) != std::string::npos;
    };
    if (std::ranges::none_of(cures, repeats)) cures.push_back(std::move(cure));
  }
  return cures;
}

std::vector<Cure> cures_for(const Probe& probe) {
  Probe unoptimised = probe;
  bool uses_groups = false;
  for (ProgramSource& program : unoptimised.programs) {
    program.options += " -cl-opt-disable";
    for (const std::string& unit : program.units) {
      for (const char* word : {"local", "group", "barrier"}) {
        uses_groups = uses_groups || unit.find(word) != std::string::npos;
      }
    }
  }
  Probe single = probe;
  for (ProbeStep& step : single.steps) {
    if (step.kind == ProbeStep::Kind::launch) step.local.assign(step.size.size(), 1);
  }
  return {{"optimisation off", [unoptimised] { return std::vector{unoptimised}; }, true},
          uses_groups ? ruled_out("local size 1", "the kernel depends on its work-group")
                      : Cure{"local size 1", [single] { return std::vector{single}; }, true}};
}

void try_cures(std::vector<Cure>& cures, const Device& device, unsigned workers, double timeout,
               double seconds_left) {
  const Stopwatch watch;
  std::atomic<std::size_t> next = 0;
  const auto work_through = [&] {
    for (std::size_t i = next++; i < cures.size(); i = next++) {
      if (!cures[i].probes) continue;
      // What one failure leaves behind in the driver must not be laid to the next change.
      Replayer replayer(device, timeout);
      try_cure(cures[i], replayer, timeout, [&] { return seconds_left - watch.seconds(); });
    }
  };
  std::vector<std::future<void>> pending(workers);
  for (std::future<void>& each : pending) each = std::async(std::launch::async, work_through);
  for (std::future<void>& each : pending) each.get();
}

}  // namespace smallptcl
