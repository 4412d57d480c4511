#include "merge/merged_report.hpp"
#include "merge/parts.hpp"
#include "stress/report/report.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"

namespace smallptcl::inline merge {
namespace {

/// For JUnit: one case for each device's run.
VerifyRun as_cases(const SavedStress& all) {
  VerifyRun run{all.listing};
  for (const StressRecord& record : all.records) {
    const Result result{.verdict = record.verdict(),
                        .detail = record.faults.empty() ? work_lines(record).front()
                                                        : fault_headline(record.faults.front()),
                        .log = join(record.faults, "\n",
                                    [](const StressFault& fault) {
                                      return fault_headline(fault) + "\n" + fault.command;
                                    }),
                        .seconds = record.seconds};
    run.results.push_back({record.device, {{result, "stress"}}});
  }
  return run;
}

}  // namespace

MergedReport merge_stress(const std::vector<SavedReport>& reports, const Gaps& lacking) {
  SavedStress all;
  JoinedListing joined;
  const std::string gap = join(lacking, "; ");
  for (const SavedReport& report : reports) {
    SavedStress run = read_stress(report);
    if (&report == reports.data()) all.settings = run.settings;
    all.interrupted = all.interrupted || run.interrupted;
    const auto places = joined.add(run.listing, JoinedListing::Match::never);
    for (std::size_t i = 0; i < places.size(); ++i) {
      run.records[i].device = joined.listing().devices[places[i]];
      all.records.push_back(std::move(run.records[i]));
    }
  }
  all.listing = joined.listing();
  const StressReport report{all.settings, all.listing, all.records, all.interrupted, gap};
  VerifyRun cases = as_cases(all);
  cases.gap = gap;
  return {report.status(),        gap,
          stress_summary(report), stress_values(report),
          stress_html(report),    verify_junit(cases)};
}

}  // namespace smallptcl::inline merge
