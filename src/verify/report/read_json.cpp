#include <algorithm>
#include <set>

#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

Expectation expectation_from(const Json& entry) {
  Expectation expectation{.unsteady = entry.value("unsteady", false)};
  for (const Json& word : entry.value("accepted", Json::array()))
    expectation.accepted.set(static_cast<std::size_t>(verdict_from(word)));
  if (!entry.contains("accepted") && entry.at("known_failure").get<bool>())
    expectation.accepted.set();
  expectation.listed = expectation.accepted.any();
  return expectation;
}

CaseResult case_from(const Json& entry) {
  CaseResult result{{verdict_from(entry.at("verdict")), entry.at("detail")}, entry.at("name")};
  const auto take = [&](const char* key, auto& member) {
    if (entry.contains(key)) entry.at(key).get_to(member);
  };
  take("log", result.log);
  take("options", result.options);
  take("seconds", result.seconds);
  take("build_seconds", result.build_seconds);
  take("run_seconds", result.run_seconds);
  take("digest", result.digest);
  take("work", result.work);
  take("deciding_paths", result.deciding_paths);
  take("skipped", result.skipped);
  take("basic", result.basic);
  take("change", result.change);
  take("passing_neighbour", result.passing_neighbour);
  take("fails_like", result.fails_like);
  take("diagnose", result.diagnose_command);
  take("position", result.position);
  if (entry.at("intermittent").get<bool>()) result.rerun = Verdict::pass;
  if (entry.contains("rerun")) result.rerun = verdict_from(entry.at("rerun"));
  if (entry.contains("only_trails")) result.only_trails = entry.at("only_trails").get<bool>();
  result.traits = split(entry.value("traits", ""), '+');
  result.expectation = expectation_from(entry);
  return result;
}

VerifyRun run_from(const Json& json) {
  VerifyRun run{listing_from(json)};
  const auto* const effort = std::ranges::find(effort_names, json.value("effort", "normal"));
  if (effort == effort_names.end()) throw std::invalid_argument("its effort is not known");
  run.effort = static_cast<Effort>(effort - effort_names.begin());
  run.warnings = json.value("warnings", run.warnings);
  run.missing = json.value("missing_devices", run.missing);
  run.selection = json.value("selection", "");
  if (json.contains("shards")) run.shards = shards_from(json.at("shards"));
  for (const Device& device : run.listing.devices) run.results.push_back({device});
  std::set<std::pair<std::uint32_t, std::string>> seen;
  for (const Json& entry : json.at("cases")) {
    const std::uint32_t index = entry.at("device_index");
    const auto own = std::ranges::find(run.results, index,
                                       [](const DeviceResults& each) { return each.device.index; });
    CaseResult result = case_from(entry);
    if (own == run.results.end() || !seen.emplace(index, result.name).second)
      throw std::invalid_argument(result.name + " has no device, or stands twice");
    own->cases.push_back(std::move(result));
  }
  if (std::ranges::any_of(run.results, [](const DeviceResults& own) { return own.cases.empty(); }))
    throw std::invalid_argument("a device has no case");
  return run;
}

}  // namespace

VerifyRun read_verify(const SavedReport& report) { return report.read(run_from); }

}  // namespace smallptcl::inline verify
