#include "diagnose/workarounds.hpp"

#include <algorithm>

#include "reduce/oclgrind.hpp"
#include "triage/defects.hpp"
#include "util/environment.hpp"
#include "util/parallel.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline diagnose {
namespace {

Workaround ruled_out(const std::string& change, const std::string& reason) {
  return {.change = change, .verdict = Verdict::unsupported, .detail = reason};
}

std::string obstacle_to(const Variant& variant, const TracedTile& tile) {
  if (std::string conflict = conflict_in(variant); !conflict.empty()) return conflict;
  if (!variant.exact() && variant.is("loop=wavefront")) return "it needs exact math";
  return lacking_for(variant, tile.device, traits_of(tile.job.scene)).reason;
}

Workaround changed(const TracedTile& tile, const Choice& choice, bool compulsory) {
  const TracedTile other = tile.with(tile.job.scene, tile.job.variant.with(choice));
  const std::string change =
      fmt::format("{} in place of {}", to_string(choice), tile.job.variant[choice.axis].name);
  const std::string obstacle = obstacle_to(other.job.variant, tile);
  if (!obstacle.empty()) return ruled_out(change, obstacle);
  const auto probes = [other] {
    std::vector<Probe> all;
    for (const TracedTile& part : tiles_of(other)) all.push_back(record(part));
    return all;
  };
  return {change, probes, compulsory};
}

/// The first other choice that can run, which is the baseline's if the variant has left it.
Workaround changed_axis(const TracedTile& tile, Axis axis) {
  const bool only_change =
      tile.job.variant != Variant() && tile.job.variant.with(choices_on(axis).front()) == Variant();
  std::vector<Workaround> options;
  for (const Choice& choice : choices_on(axis)) {
    // Inexact math would pass what fails bit for bit.
    const bool inexact = !Variant().with(choice).exact();
    if (inexact || tile.job.variant.is(choice)) continue;
    options.push_back(changed(tile, choice, only_change));
    if (options.back().probes) return options.back();
  }
  return options.at(0);
}

void try_workaround(Workaround& workaround, Replayer& replayer, double timeout,
                    const std::function<double()>& seconds_left) {
  for (const Probe& probe : workaround.probes()) {
    const double allowed = workaround.compulsory ? timeout : std::min(timeout, seconds_left());
    if (allowed <= 0) return;
    replayer.deadline.seconds = allowed;
    const Result result = replayer.run(probe);
    if (result.verdict == Verdict::timeout && allowed < timeout) return;
    if (result.verdict == Verdict::pass) continue;
    workaround.verdict = result.verdict;
    workaround.detail = result.detail;
    return;
  }
  workaround.verdict = Verdict::pass;
  workaround.detail.clear();
}

}  // namespace

std::vector<Workaround> workarounds_for(const TracedTile& tile, bool only_trails) {
  std::vector<Workaround> workarounds;
  const auto first_try = [&](NamedChoice named, const char* words) {
    if (tile.job.variant.is(named)) return;
    workarounds.push_back(changed(tile, named.choice, true));
    workarounds.back().change = fmt::format("{} ({})", words, workarounds.back().change);
  };
  first_try("build=unoptimised", "optimisation off");
  first_try("group=1", "local size 1");
  auto order = all_axes;
  std::ranges::sort(order, {}, [&](Axis axis) {
    return std::pair(tile.job.variant.is(choices_on(axis).front()), axis);
  });
  for (const Axis axis : order) {
    Workaround workaround = changed_axis(tile, axis);
    if (axis == Axis::trail && only_trails) {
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
  const Probe unoptimised = with_option(probe, unoptimised_option);
  bool uses_groups = false;
  for (const ProgramSource& program : probe.programs) {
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

std::vector<Workaround> switches_for(const Reproducer& reproducer, const DeviceInfo& device,
                                     const std::vector<std::string>& asked) {
  const std::vector<DriverSwitch> known = switches_of(device);
  std::vector<Workaround> workarounds;
  const auto add = [&](DriverSwitch each, bool compulsory) {
    const std::string setting = each.setting();
    const auto described = std::ranges::find(known, setting, &DriverSwitch::setting);
    if (described != known.end()) each = *described;
    const std::string name = setting.substr(0, setting.find('='));
    if (std::ranges::count(workarounds, setting, &Workaround::change) > 0 ||
        setting == name + "=" + environment_value(name.c_str()))
      return;
    const auto probes = [&reproducer, option = each.option] {
      return std::vector{option.empty() ? reproducer.probe : with_option(reproducer.probe, option)};
    };
    workarounds.push_back(
        {.change = setting, .probes = probes, .compulsory = compulsory, .driver_switch = each});
  };
  for (const std::string& setting : asked) add({setting}, true);
  for (const Defect& defect : defects_of(device)) {
    for (const std::string& setting : defect.cure_variables)
      add({setting}, reproducer.result.verdict != Verdict::timeout);
  }
  for (const DriverSwitch& each : known) add(each, false);
  return workarounds;
}

void try_workarounds(std::vector<Workaround>& workarounds, const Device& device, unsigned workers,
                     double timeout, double seconds_left) {
  const Stopwatch watch;
  parallel_for(workarounds.size(), workers, [&](std::size_t i) {
    if (!workarounds[i].probes) return;
    // What one failure leaves behind in the driver must not be laid to the next change.
    Replayer replayer(with_variable(device, workarounds[i].driver_switch.variable), timeout);
    try_workaround(workarounds[i], replayer, timeout,
                   [&] { return seconds_left - watch.seconds(); });
    workarounds[i].probes = nullptr;  // it refers to what need not outlast the trial
  });
}

}  // namespace smallptcl::inline diagnose
