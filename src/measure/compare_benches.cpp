#include "measure/compare_benches.hpp"

#include <algorithm>
#include <cmath>

#include "measure/bench.hpp"
#include "report/devices.hpp"
#include "report/pairing.hpp"
#include "util/text.hpp"

namespace smallptcl::inline measure {
namespace {

constexpr double least_change = 0.05;
constexpr std::size_t least_runs = 3;

struct Benches {
  std::string picture;
  std::vector<Device> devices;
  std::vector<BenchResult> results;
};

Benches benches_from(const Json& json) {
  Benches benches{fmt::format("{} at {}x{} with {} math", json.at("scene").get<std::string>(),
                              json.at("width").get<int>(), json.at("height").get<int>(),
                              json.at("math").get<std::string>())};
  for (const Json& entry : json.value("results", Json::array({json}))) {
    Device device = entry.contains("driver") ? device_from(entry.at("driver")) : Device();
    entry.at("device").get_to(device.info.name);
    BenchResult result{.rates = entry.at("runs")};
    std::ranges::sort(result.rates);
    if (result.rates.empty() || result.rates.front() <= 0)
      throw std::invalid_argument("it has no rate");
    benches.devices.push_back(device);
    benches.results.push_back(result);
  }
  return benches;
}

std::string title_of(const Device& device) {
  if (device.info.platform.empty()) return printable_line(device.info.name);
  return fmt::format("{} ({})", driver_title(device), printable_line(device.info.name));
}

std::string rate_of(const BenchResult& result) {
  return fmt::format("{:.5g} Msamples/s, spread {:.1f}%", result.median(), 100 * result.spread());
}

std::string change_of(const BenchResult& before, const BenchResult& after) {
  if (std::min(before.rates.size(), after.rates.size()) < least_runs && before.rates != after.rates)
    return "too few runs to tell";
  const double change = std::abs(after.median() / before.median() - 1);
  if (change > std::max({least_change, before.spread(), after.spread()})) {
    if (after.rates.back() < before.rates.front()) return "slower";
    if (after.rates.front() > before.rates.back()) return "faster";
  }
  return "within the noise";
}

}  // namespace

ReportComparison compare_bench_reports(const SavedReport& before, const SavedReport& after) {
  const Benches earlier = before.read(benches_from);
  const Benches later = after.read(benches_from);
  if (earlier.picture != later.picture) {
    throw bad_input("{} has {}, but {} has {}", before.path, earlier.picture, after.path,
                    later.picture);
  }
  ReportComparison comparison;
  for (const char* key : {"variant", "tracer_version"}) {
    if (before.json.value(key, Json()) != after.json.value(key, Json()))
      comparison.notes.push_back(
          fmt::format("the reports' {} differs, so the kernel has changed too", key));
  }
  Json& values = comparison.values;
  for (const char* key : {"regressed", "fixed", "no_longer_run", "devices"})
    values[key] = Json::array();
  bool undecided = earlier.devices.empty();
  const auto partners = pair_devices(earlier.devices, later.devices);
  for (std::size_t i = 0; i < partners.size(); ++i) {
    const std::optional<std::size_t> partner = partners[i];
    const BenchResult& first = earlier.results[i];
    const std::string& name = earlier.devices[i].info.name;
    if (!partner) {
      values["no_longer_run"].push_back(name);
      comparison.notes.push_back(title_of(earlier.devices[i]) + " is no longer measured");
      continue;
    }
    const BenchResult& second = later.results[*partner];
    const std::string change = change_of(first, second);
    const bool slower = change == "slower";
    if (slower || change == "faster") values[slower ? "regressed" : "fixed"].push_back(name);
    undecided = undecided || change.starts_with("too few");
    const double ratio = second.median() / first.median();
    const std::string heading = fmt::format("From {} to {}", title_of(earlier.devices[i]),
                                            title_of(later.devices[*partner]));
    const std::string tally = fmt::format("{}: {:.3g} times the rate", change, ratio);
    comparison.text +=
        fmt::format("{}\n  {}\n  {}; now {}\n", heading, tally, rate_of(first), rate_of(second));
    values["devices"].push_back({{"old", json_of(earlier.devices[i])},
                                 {"new", json_of(later.devices[*partner])},
                                 {"old_msamples_per_second", first.median()},
                                 {"new_msamples_per_second", second.median()},
                                 {"change", change}});
    const Json line{{"name", earlier.picture},
                    {"before", rate_of(first)},
                    {"after", rate_of(second)},
                    {"detail", change},
                    {"mark", slower ? "bad" : "good"}};
    const Json group{{"group", "rate"}, {"open", true}, {"lines", Json::array({line})}};
    comparison.sections.push_back(
        {{"heading", heading}, {"tally", tally}, {"groups", Json::array({group})}});
  }
  comparison.headline = "No device got slower.";
  if (const std::size_t worse = values["regressed"].size() + values["no_longer_run"].size();
      worse > 0) {
    comparison.status = ExitStatus::driver_fault;
    comparison.headline = fmt::format("Worse: {}.", worse);
  } else if (undecided) {
    comparison.status = ExitStatus::nothing_tested;
    comparison.headline = fmt::format("No conclusion; each report needs {} runs.", least_runs);
  }
  return comparison;
}

}  // namespace smallptcl::inline measure
