#include "fuzz/report/record.hpp"

#include <algorithm>

#include "fuzz/generator/generate.hpp"
#include "util/interrupt.hpp"

namespace smallptcl::fuzz {
namespace {

std::string doubt_about(const DeviceRun& run) {
  if (!run.stop_reason().empty()) return run.stop_reason();
  if (run.abandoned > 0) return "a failure had not been followed up";
  if (run.settings.count && interrupted()) return "it was interrupted before its count";
  return run.unconfirmed >= 3 ? "several failures came and went" : "";
}

FuzzRecord record_from(const Json& json) {
  FuzzRecord record{.listing = listing_from(json),
                    .generator = json.at("generator_version"),
                    .finished = json.at("finished")};
  for (const Json& each : json.at("seeds")) record.seeds[each.at("seed")] = shards_from(each);
  if (record.seeds.empty()) throw std::invalid_argument("it has no seed");
  for (const Json& entry : json.at("devices")) {
    FuzzedDevice& device =
        record.devices.emplace_back(FuzzedDevice{.device = device_from(entry),
                                                 .incomplete = entry.at("incomplete"),
                                                 .last_unconfirmed = entry.at("last_unconfirmed")});
    for_totals([&](const char* key, auto member) { entry.at(key).get_to(device.*member); });
  }
  for (const Json& entry : json.at("findings")) {
    const std::uint32_t index = entry.at("device_index");
    const auto own = std::ranges::find(record.devices, index,
                                       [](const FuzzedDevice& each) { return each.device.index; });
    if (own == record.devices.end() || !is_fault(verdict_from(entry.at("verdict"))))
      throw std::invalid_argument("a finding has no device, or is no failure");
    read_finding(entry, own->findings.emplace_back(Finding{entry.at("name")}));
  }
  return record;
}

}  // namespace

FuzzedDevice record_of(const DeviceRun& run) {
  return {run.device,
          run.programs,
          run.tracers,
          run.steered_away,
          run.unsupported,
          run.unconfirmed,
          run.fixed,
          run.clock.seconds(),
          static_cast<double>(run.worker_microseconds) / 1e6,
          static_cast<double>(run.host_microseconds) / 1e6,
          doubt_about(run),
          run.last_unconfirmed(),
          run.findings.all()};
}

FuzzRecord record_of(const FuzzRun& run, bool finished) {
  const FuzzSettings& settings = run.settings;
  FuzzRecord record{.listing = run.listing,
                    .generator = generator_version,
                    .finished = finished,
                    .folder = settings.folder};
  record.seeds[settings.recipe.seed] = {settings.shards, {settings.shard}};
  for (const DeviceRun& own : run.devices) record.devices.push_back(record_of(own));
  return record;
}

Json fuzz_values(const FuzzRecord& record) {
  const auto& [seed, shards] = *record.seeds.begin();
  Json report = json_report("fuzz", 1);
  report.update(
      {{"finished", record.finished},
       {"generator_version", record.generator},
       {"seed", seed},
       {"shard",
        shards.held.size() == 1 ? Json::array({*shards.held.begin(), shards.count}) : Json()},
       {"seeds", Json::array()},
       {"programs", 0},
       {"devices", Json::array()},
       {"findings", Json::array()}});
  for (const auto& [number, own] : record.seeds) {
    report["seeds"].push_back(report::json_of(own));
    report["seeds"].back()["seed"] = number;
  }
  std::uint64_t programs = 0;
  for (const FuzzedDevice& own : record.devices) {
    Json device = report::json_of(own.device);
    for_totals([&](const char* key, auto member) { device[key] = own.*member; });
    device.update({{"incomplete", own.incomplete}, {"last_unconfirmed", own.last_unconfirmed}});
    programs += own.programs;
    report["devices"].push_back(device);
    for (const Finding& finding : own.findings) {
      report["findings"].push_back(json_of(finding));
      report["findings"].back()["device_index"] = own.device.index;
    }
  }
  report["programs"] = programs;
  add_drivers(report, record.listing);
  return report;
}

FuzzRecord read_fuzz(const SavedReport& report) { return report.read(record_from); }

}  // namespace smallptcl::fuzz
