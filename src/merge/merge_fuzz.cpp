#include <algorithm>
#include <map>

#include "fuzz/report/report.hpp"
#include "merge/merged_report.hpp"
#include "merge/parts.hpp"
#include "util/text.hpp"

namespace smallptcl::inline merge {
namespace {

using fuzz::Finding;
using fuzz::FuzzedDevice;

void add_device(FuzzedDevice& all, const FuzzedDevice& more) {
  fuzz::for_totals([&](const char*, auto member) { all.*member += more.*member; });
  if (all.incomplete.empty()) all.incomplete = more.incomplete;
  if (!more.last_unconfirmed.empty()) all.last_unconfirmed = more.last_unconfirmed;
  for (const Finding& finding : more.findings) {
    // Shards that share a folder report each other's findings.
    const auto same = std::ranges::find(all.findings, finding.name, &Finding::name);
    if (same == all.findings.end()) {
      all.findings.push_back(finding);
    } else if (std::pair(finding.reduced, finding.duplicates) >
               std::pair(same->reduced, same->duplicates)) {
      *same = finding;
    }
  }
}

/// The smallest of like findings stands for them.
std::vector<Finding> folded(std::vector<Finding> findings) {
  std::ranges::stable_sort(
      findings, {}, [](const Finding& each) { return std::pair(!each.reduced, each.lines()); });
  std::vector<Finding> kept;
  for (Finding& finding : findings) {
    const auto like = std::ranges::find_if(
        kept, [&](const Finding& each) { return fuzz::are_alike(each, finding); });
    if (like == kept.end()) {
      kept.push_back(std::move(finding));
    } else {
      like->duplicates += 1 + finding.duplicates;
    }
  }
  return kept;
}

}  // namespace

MergedReport merge_fuzz(const std::vector<SavedReport>& reports, const Gaps& lacking) {
  fuzz::FuzzRecord all;
  JoinedListing joined;
  std::map<std::uint32_t, std::optional<Shards>> seeds;
  std::vector<std::size_t> shard_reports;  // that have each device
  std::size_t all_shard_reports = 0;
  for (const SavedReport& report : reports) {
    const fuzz::FuzzRecord run = fuzz::read_fuzz(report);
    if (&report != reports.data() && run.generator != all.generator)
      throw bad_input("{} and {} are of different versions of the generator", reports.front().path,
                      report.path);
    all.generator = run.generator;
    all.finished = all.finished && run.finished;
    for (const auto& [seed, shards] : run.seeds) add_shards(seeds[seed], shards, report.path);
    const bool sharded = run.seeds.begin()->second.count > 1;
    using Match = JoinedListing::Match;
    const auto places = joined.add(run.listing, sharded ? Match::by_driver : Match::by_name);
    all.devices.resize(joined.listing().devices.size());
    shard_reports.resize(all.devices.size());
    all_shard_reports += sharded ? 1 : 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
      add_device(all.devices[places[i]], run.devices[i]);
      shard_reports[places[i]] += sharded ? 1 : 0;
    }
  }
  all.listing = joined.listing();
  for (std::size_t i = 0; i < all.devices.size(); ++i) {
    FuzzedDevice& device = all.devices[i];
    device.device = all.listing.devices[i];
    device.findings = folded(device.findings);
    if (shard_reports[i] > 0 && shard_reports[i] < all_shard_reports)
      device.incomplete = "not every shard ran on this build of the driver";
  }
  Gaps gaps;
  for (const auto& [seed, shards] : seeds) {
    const Shards& own = all.seeds[seed] = shards.value_or(Shards());
    if (!own.whole()) gaps.push_back(fmt::format("with seed {}, {}", seed, own.missing()));
  }
  gaps.insert(gaps.end(), lacking.begin(), lacking.end());
  all.gap = join(gaps, "; ");
  return {fuzz::status_of(all),    all.gap,
          fuzz::fuzz_summary(all), fuzz::fuzz_values(all),
          fuzz::fuzz_html(all),    fuzz::fuzz_junit(all)};
}

}  // namespace smallptcl::inline merge
