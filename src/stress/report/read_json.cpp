#include "stress/report/report.hpp"

namespace smallptcl::inline stress {
namespace {

Exercise exercise_from(const Json& word) {
  return enum_from<Exercise>(word, exercise_names.size());
}

StressFault fault_from(const Json& json) {
  StressFault fault{
      .seconds = json.at("seconds"),
      .result = {verdict_from(json.at("verdict")), json.at("detail"), json.at("log")},
      .round = {exercise_from(json.at("exercise")), {json.at("variant")}},
      .device_lost = json.at("kind") == "lost-device",
      .replay = {exercise_from(json.value("replay_exercise", json.at("exercise")))},
      .recurrence = enum_from<Recurrence>(json.at("recurrence"),
                                          static_cast<std::size_t>(Recurrence::repeatable) + 1),
      .reruns = json.at("reruns"),
      .failed_reruns = json.at("failed_reruns"),
      .device_gone = json.at("device_gone"),
      .set_aside = json.at("set_aside"),
      .command = json.at("replay"),
      .evidence = json.at("evidence"),
      .diagnosis = json.value("diagnose", "")};
  if (!fault.result.failed()) throw std::invalid_argument("a fault's verdict is no failure");
  return fault;
}

/// Within what a plot can show.
double amount_from(const Json& number) {
  const double amount = number;
  if (amount < 0 || amount > 1e15) throw std::invalid_argument(number.dump() + " is out of range");
  return amount;
}

StressRecord record_from(const Json& json) {
  StressRecord record{.device = device_from(json),
                      .memory_share = json.at("memory_asked"),
                      .memory_filled = json.at("memory_filled"),
                      .seconds = amount_from(json.at("seconds")),
                      .running = false,
                      .paths = json.at("samples_checked"),
                      .films = json.at("films_checked"),
                      .seeds = json.at("seeds"),
                      .fault_count = json.at("fault_count")};
  for (const auto& [name, counts] : json.at("exercises").items()) {
    record.exercises.at(static_cast<std::size_t>(exercise_from(name))) = {counts.at("rounds"),
                                                                          counts.at("films")};
  }
  for (const Json& fault : json.at("faults")) record.faults.push_back(fault_from(fault));
  for (const Json& warning : json.at("warnings"))
    record.warnings.push_back({warning.at("seconds"), warning.at("kind"), warning.at("message")});
  for (const Json& reading : json.at("rate"))
    record.rate.add(reading.at("seconds"), amount_from(reading.at("msamples_per_second")));
  for (const Json& reading : json.at("worker_memory"))
    record.memory.add(reading.at("seconds"), amount_from(reading.at("bytes")));

  const Verdict verdict = verdict_from(json.at("verdict"));
  const std::string untested = json.at("untested");
  if (verdict == Verdict::inconclusive) {
    record.cut_off = untested;
  } else {
    record.untested = {untested, verdict == Verdict::fail && record.faults.empty()};
  }
  if (record.verdict() != verdict) throw std::invalid_argument("a verdict does not fit its run");
  return record;
}

}  // namespace

SavedStress read_stress(const SavedReport& report) {
  return report.read([](const Json& json) {
    SavedStress saved{{.seconds = json.at("duration"),
                       .mixed = json.at("load") == "mixed",
                       .seed = json.at("seed"),
                       .scene = json.value("scene", "")},
                      listing_from(json),
                      {},
                      json.at("interrupted")};
    if (json.at("load") == "replay") saved.settings.replay = RoundPlan{};
    for (const Json& device : json.at("devices")) saved.records.push_back(record_from(device));
    return saved;
  });
}

}  // namespace smallptcl::inline stress
