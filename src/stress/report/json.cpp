#include "report/json.hpp"
#include "stress/report/report.hpp"

namespace smallptcl::inline stress {
namespace {

Json json_of(const Series& series, const char* name) {
  Json list = Json::array();
  for (const Reading& reading : series.readings()) {
    list.push_back({{"seconds", reading.seconds}, {name, reading.value}});
  }
  return list;
}

Json json_of(const StressFault& fault) {
  return {{"seconds", fault.seconds},
          {"kind", fault.kind()},
          {"verdict", to_string(fault.result.verdict)},
          {"exercise", to_string(fault.round.exercise)},
          {"variant", fault.round.kernel.variant},
          {"detail", fault.result.detail},
          {"recurrence", to_string(fault.recurrence)},
          {"reruns", fault.reruns},
          {"failed_reruns", fault.failed_reruns},
          {"device_gone", fault.device_gone},
          {"set_aside", fault.set_aside},
          {"replay", fault.command},
          {"replay_exercise", to_string(fault.replay.exercise)},
          {"diagnose", fault.diagnosis},
          {"evidence", fault.evidence},
          {"log", fault.result.log}};
}

Json json_of(const StressRecord& record) {
  const std::optional<double> settled = record.settled_rate();
  Json json = smallptcl::json_of(record.device);
  json.update({{"verdict", to_string(record.verdict())},
               {"untested", record.untested ? record.untested.reason : record.cut_off},
               {"seconds", record.seconds},
               {"samples_checked", record.paths},
               {"films_checked", record.films},
               {"seeds", record.seeds},
               {"msamples_per_second", record.mean_rate()},
               {"compute_msamples_per_second", settled ? Json(*settled) : Json()},
               {"memory_asked", record.memory_share},
               {"memory_filled", record.memory_filled},
               {"exercises", Json::object()},
               {"fault_count", record.fault_count},
               {"faults", Json::array()},
               {"warnings", Json::array()},
               {"rate", json_of(record.rate, "msamples_per_second")},
               {"worker_memory", json_of(record.memory, "bytes")}});
  for (std::size_t i = 0; i < exercise_names.size(); ++i) {
    json["exercises"][std::string(exercise_names.at(i))] = {
        {"rounds", record.exercises.at(i).rounds}, {"films", record.exercises.at(i).films}};
  }
  for (const StressFault& fault : record.faults) json["faults"].push_back(json_of(fault));
  for (const auto& [seconds, kind, message] : record.warnings) {
    json["warnings"].push_back({{"seconds", seconds}, {"kind", kind}, {"message", message}});
  }
  return json;
}

}  // namespace

Json stress_values(const StressReport& report) {
  const StressSettings& settings = report.settings;
  Json json = json_report("stress", 1);
  json.update({{"load", settings.replay ? "replay" : (settings.mixed ? "mixed" : "compute")},
               {"duration", settings.seconds},
               {"seed", settings.seed},
               {"scene", settings.scene},
               {"interrupted", report.interrupted},
               {"finished", report.finished},
               {"exit_status", static_cast<int>(report.status())},
               {"devices", Json::array()}});
  add_drivers(json, report.listing);
  for (const StressRecord& record : report.records) {
    json["devices"].push_back(json_of(record));
    if (!report.finished && record.running)
      json["running"].push_back(fmt::format("{} on device {}", record.round, record.device.index));
  }
  return json;
}

}  // namespace smallptcl::inline stress
