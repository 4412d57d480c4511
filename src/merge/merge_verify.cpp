#include <algorithm>
#include <map>

#include "merge/merged_report.hpp"
#include "merge/parts.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline merge {
namespace {

using CasesByName = std::map<std::string, CaseResult>;

/// Every device gets a result for every case, as in one run.
std::vector<CaseResult> in_order(const CasesByName& cases, const std::vector<std::string>& names,
                                 bool sharded) {
  std::vector<CaseResult> results;
  for (const std::string& name : names) {
    const auto found = cases.find(name);
    if (found != cases.end()) {
      results.push_back(found->second);
    } else {
      results.push_back({{.detail = "not run: no report has them for this build of the driver",
                          .skipped = sharded},
                         name});
    }
    CaseResult& result = results.back();
    if (!result.traits.empty()) result.change = result.passing_neighbour = result.fails_like = "";
  }
  explain_failures(results);
  return results;
}

}  // namespace

MergedReport merge_verify(const std::vector<SavedReport>& reports, const Gaps& lacking) {
  VerifyRun all;
  JoinedListing joined;
  std::optional<Shards> shards;
  std::map<std::size_t, CasesByName> cases;  // by device
  std::vector<std::string> names;
  std::map<std::string, std::size_t> positions;
  for (const SavedReport& report : reports) {
    VerifyRun run = read_verify(report);
    add_shards(shards, run.shards, report.path);
    if (&report == reports.data()) {
      all.effort = run.effort;
      all.selection = run.selection;
      all.compares_drivers = report.json.contains("changes");
    } else if (run.effort != all.effort || run.selection != all.selection) {
      throw bad_input("{} and {} differ in their effort, or in the cases that they share out",
                      reports.front().path, report.path);
    }
    if (!report.json.contains("shards"))
      add_new(all.warnings, {"not every report says which shard it is, so one may be missing"});
    add_new(all.warnings, run.warnings);
    add_new(all.missing, run.missing);
    using Match = JoinedListing::Match;
    const auto places =
        joined.add(run.listing, run.shards.count > 1 ? Match::by_driver : Match::by_name);
    for (std::size_t i = 0; i < places.size(); ++i) {
      for (CaseResult& result : run.results[i].cases) {
        const std::string name = result.name;
        if (positions.emplace(name, result.position).second) names.push_back(name);
        if (!cases[places[i]].emplace(name, std::move(result)).second) {
          throw bad_input(
              "{} has {} a second time for its device; `smallptcl compare` sets two runs side by "
              "side",
              report.path, name);
        }
      }
    }
  }
  all.shards = shards.value_or(Shards());
  Gaps gaps = lacking;
  if (!all.shards.whole()) gaps.push_back(all.shards.missing());
  all.gap = join(gaps, "; ");
  all.listing = joined.listing();
  add_new(all.warnings, joined.warnings());
  const bool sharded = all.shards.count > 1;
  if (sharded)
    std::ranges::stable_sort(names, {},
                             [&](const std::string& name) { return positions.at(name); });
  for (const Device& device : all.listing.devices)
    all.results.push_back({device, in_order(cases[device.index], names, sharded)});
  return {status_of(all),     all.gap,          verify_summary(all),
          verify_values(all), verify_html(all), verify_junit(all)};
}

}  // namespace smallptcl::inline merge
