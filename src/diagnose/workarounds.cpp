#include "diagnose/workarounds.hpp"

#include <algorithm>
#include <atomic>
#include <future>

#include "util/stopwatch.hpp"

namespace smallptcl::inline diagnose {
namespace {

Workaround ruled_out(const std::string& change, const std::string& reason) {
  return {.change = change, .verdict = Verdict::unsupported, .detail = reason};
}

std::string obstacle_to(const Variant& variant, const TracedTile& tile) {
  if (std::string conflict = conflict_in(variant); !conflict.empty()) return conflict;
  if (!variant.exact() && variant.is(Axis::loop, "wavefront")) return "it needs exact math";
  return lacking_for(variant, tile.device, traits_of(tile.scene)).reason;
}

Workaround changed(const TracedTile& tile, Axis axis, std::string_view choice, bool compulsory) {
  TracedTile other = tile;
  other.variant = tile.variant.with(axis, choice);
  const std::string change = fmt::format("{}={} in place of {}", axes()[std::size_t(axis)].name,
                                         choice, tile.variant[axis].name);
  const std::string obstacle = obstacle_to(other.variant, tile);
  if (!obstacle.empty()) return ruled_out(change, obstacle);
  const auto probes = [other] {
    std::vector<Probe> all;
    for (const TracedTile& part : tiles_of(other)) all.push_back(probe_of(part));
    return all;
  };
  return {change, probes, compulsory};
}

/// The first other choice that can run, which is the baseline's if the variant has left it.
Workaround changed_axis(const TracedTile& tile, const AxisTable& table) {
  const bool only_change = tile.variant != Variant() &&
                           tile.variant.with(table.axis, table.choices[0].name) == Variant();
  std::vector<Workaround> options;
  for (const Choice& choice : table.choices) {
    // Inexact math would pass what fails bit for bit.
    const bool blurs = table.axis == Axis::math && !Variant().with(Axis::math, choice.name).exact();
    if (blurs || tile.variant.is(table.axis, choice.name)) continue;
    options.push_back(changed(tile, table.axis, choice.name, only_change));
    if (options.back().probes) return options.back();
  }
  return options.at(0);
}

void try_workaround(Workaround& workaround, Replayer& replayer, double timeout,
                    const std::function<double()>& seconds_left) {
  for (const Probe& probe : workaround.probes()) {
    const double allowed = workaround.compulsory ? timeout : std::min(timeout, seconds_left());
    if (allowed <= 0) return;
    replayer.set_timeout(allowed);
    const Outcome outcome = replayer.run(probe);
    if (outcome.verdict == Verdict::timeout && allowed < timeout) return;
    if (outcome.verdict == Verdict::pass) continue;
    workaround.verdict = outcome.verdict;
    workaround.detail = outcome.detail;
    return;
  }
  workaround.verdict = Verdict::pass;
  workaround.detail.clear();
}

}  // namespace

std::vector<Workaround> workarounds_for(const TracedTile& tile, bool only_trails) {
  std::vector<Workaround> workarounds;
  const auto first_try = [&](Axis axis, std::string_view choice, const char* words) {
    if (tile.variant.is(axis, choice)) return;
    workarounds.push_back(changed(tile, axis, choice, true));
    workarounds.back().change = fmt::format("{} ({})", words, workarounds.back().change);
  };
  first_try(Axis::build, "unoptimised", "optimisation off");
  first_try(Axis::group, "1", "local size 1");
  std::vector<AxisTable> order(axes().begin(), axes().end());
  std::ranges::sort(order, {}, [&](const AxisTable& table) {
    return std::pair(tile.variant.is(table.axis, table.choices[0].name), table.axis);
  });
  for (const AxisTable& table : order) {
    Workaround workaround = changed_axis(tile, table);
    if (table.axis == Axis::trail && only_trails) {
      workaround =
          ruled_out(workaround.change, "only the trail is wrong, so this would merely hide it");
    }
    const auto repeats = [&](const Workaround& earlier) {
      return earlier.change.find(workaround.change) != std::string::npos;
    };
    if (std::ranges::none_of(workarounds, repeats)) workarounds.push_back(std::move(workaround));
  }
  return workarounds;
}

std::vector<Workaround> workarounds_for(const Probe& probe) {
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
                      : Workaround{"local size 1", [single] { return std::vector{single}; }, true}};
}

void try_workarounds(std::vector<Workaround>& workarounds, const Device& device, unsigned workers,
                     double timeout, double seconds_left) {
  const Stopwatch watch;
  std::atomic<std::size_t> next = 0;
  const auto work_through = [&] {
    for (std::size_t i = next++; i < workarounds.size(); i = next++) {
      if (!workarounds[i].probes) continue;
      // What one failure leaves behind in the driver must not be laid to the next change.
      Replayer replayer(device, timeout);
      try_workaround(workarounds[i], replayer, timeout,
                     [&] { return seconds_left - watch.seconds(); });
    }
  };
  std::vector<std::future<void>> pending(workers);
  for (std::future<void>& each : pending) each = std::async(std::launch::async, work_through);
  for (std::future<void>& each : pending) each.get();
}

}  // namespace smallptcl::inline diagnose
