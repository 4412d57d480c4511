#include "diagnose/resemblance.hpp"

#include <algorithm>
#include <array>
#include <map>

#include "diagnose/kernel_text.hpp"
#include "probe/library.hpp"
#include "triage/defects.hpp"
#include "triage/site.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

constexpr std::size_t most_named = 3;

/// From the strongest.
enum class Evidence { listed_case, site, cure, none };

/// Whether the kernel has each of the rarer constructs that the defect's probe has.
bool has_constructs_of(const Probe& probe, const KernelText& kernel) {
  const KernelText own(probe);
  return std::ranges::all_of(
      std::array{"*barrier", "switch", "goto", "union", "struct", "atom*_*", "*_image*"},
      [&](const char* glob) {
        return own.word_like(glob).empty() || !kernel.word_like(glob).empty();
      });
}

std::pair<Evidence, std::string> evidence_for(const Defect& defect, const std::string& case_name,
                                              const Result& result,
                                              const std::vector<Workaround>& workarounds) {
  const auto cures = [&](const std::string& setting) {
    const std::string change = setting == unoptimised_option ? "optimisation off" : setting;
    return std::ranges::any_of(workarounds, [&](const Workaround& each) {
      return each.verdict == Verdict::pass && (each.change + " ").starts_with(change + " ");
    });
  };
  if (std::ranges::any_of(defect.not_cures, cures)) return {Evidence::none, ""};
  const bool cured =
      !defect.cure_variables.empty() && std::ranges::all_of(defect.cure_variables, cures);
  const std::string cure = join(defect.cure_variables, " and ") + " cures both";
  if (std::ranges::count(defect.cases, case_name) > 0)
    return {Evidence::listed_case, "the case is known to show it" + (cured ? ", and " + cure : "")};
  if (!defect.site.empty() && site_of(result).find(defect.site) != std::string::npos)
    return {Evidence::site, "both fail at " + defect.site};
  return {cured && defect.site.empty() ? Evidence::cure : Evidence::none, cure};
}

}  // namespace

std::vector<Resemblance> find_resemblances(const std::string& case_name, const Reproducer& failure,
                                           const std::vector<Workaround>& workarounds,
                                           const Device& device, double timeout) {
  std::multimap<std::pair<Evidence, bool>, std::pair<Defect, std::string>> candidates;
  for (const Defect& defect : defects_of(device.info)) {
    const auto [evidence, reason] = evidence_for(defect, case_name, failure.result, workarounds);
    if (evidence != Evidence::none)
      candidates.insert({{evidence, !defect.in_this_version}, {defect, reason}});
  }
  if (candidates.empty()) return {};

  const std::map<std::string, Probe> probes = load_probes({});
  const KernelText kernel(failure.probe);
  std::vector<Resemblance> found;
  Evidence best = Evidence::none;
  for (const auto& [rank, candidate] : candidates) {
    const auto& [defect, reason] = candidate;
    if (found.size() == most_named || rank.first > best) break;
    Resemblance resemblance{defect.id, defect.title, reason};
    const auto probe = defect.cases.empty() ? probes.end() : probes.find(defect.cases.front());
    if (probe != probes.end()) {
      if (rank.first == Evidence::cure && !has_constructs_of(probe->second, kernel)) continue;
      if (probe->first != case_name && !Replayer(device, timeout).run(probe->second).failed())
        continue;
      resemblance.probe_name = probe->first;
      resemblance.probe = probe->second;
    } else if (!defect.in_this_version) {
      continue;
    }
    best = rank.first;
    found.push_back(std::move(resemblance));
  }
  return found;
}

}  // namespace smallptcl::inline diagnose
