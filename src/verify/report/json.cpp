#include "report/json.hpp"
#include "util/text.hpp"
#include "verify/report/changes_report.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline verify {
namespace {

Json json_of(const Device& device, const CaseResult& result) {
  Json entry{{"name", result.name},
             {"device", device.info.name},
             {"device_index", device.index},
             {"verdict", to_string(result.verdict)},
             {"detail", result.detail},
             {"intermittent", result.intermittent()},
             {"known_failure", result.known_failure() || result.unexpected_pass()},
             {"new_failure", result.new_failure()},
             {"seconds", result.seconds},
             {"build_seconds", result.build_seconds},
             {"run_seconds", result.run_seconds},
             {"position", result.position}};
  const auto add_if_any = [&](const char* key, const std::string& text) {
    if (!text.empty()) entry[key] = text;
  };
  if (result.rerun) entry["rerun"] = to_string(*result.rerun);
  if (!result.work.empty()) entry["work"] = result.work;
  add_if_any("digest", result.digest);
  add_if_any("change", result.change);
  add_if_any("passing_neighbour", result.passing_neighbour);
  add_if_any("fails_like", result.fails_like);
  add_if_any("diagnose", result.diagnose_command);
  if (result.skipped) entry["skipped"] = true;
  if (result.basic) entry["basic"] = true;
  add_if_any("traits", join(result.traits, "+"));
  if (result.deciding_paths > 0) entry["deciding_paths"] = result.deciding_paths;
  if (result.only_trails) entry["only_trails"] = *result.only_trails;
  for (std::size_t i = 0; i < verdict_count; ++i) {
    if (result.expectation.accepted[i])
      entry["accepted"].push_back(to_string(static_cast<Verdict>(i)));
  }
  if (result.expectation.unsteady) entry["unsteady"] = true;
  add_if_any("options", result.options);
  add_if_any("log", result.log);
  return entry;
}

}  // namespace

std::string verify_json(const VerifyRun& run) { return json_text(verify_values(run)); }

Json verify_values(const VerifyRun& run) {
  Json report = json_report("verify", 1);
  report["exit_status"] = static_cast<int>(status_of(run));
  report["finished"] = run.finished;
  report["effort"] = effort_names.at(static_cast<std::size_t>(run.effort));
  report["missing_devices"] = run.missing;
  report["warnings"] = run.warnings;
  report["shards"] = report::json_of(run.shards);
  report["selection"] = run.selection;
  add_drivers(report, run.listing);
  Json devices = Json::array();
  Json cases = Json::array();
  for (const DeviceResults& own : run.results) {
    devices.push_back(json_of(own.device));
    devices.back()["untested"] = own.untested();
    for (const CaseResult& result : own.cases) {
      cases.push_back(json_of(own.device, result));
      if (result.detail == still_running)
        report["running"].push_back(fmt::format("{} on device {}", result.name, own.device.index));
    }
  }
  report["devices"] = devices;
  report["cases"] = cases;
  if (run.compares_drivers) report["changes"] = changes_values(changes_within(run));
  return report;
}

}  // namespace smallptcl::inline verify
