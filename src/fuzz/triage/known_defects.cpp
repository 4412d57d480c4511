#include "fuzz/triage/known_defects.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace smallptcl::fuzz {

KnownDefects::KnownDefects(const DeviceInfo& device) {
  for (const Defect& defect : defects_of(device)) {
    for (const std::string& variable : defect.cure_variables) {
      if (std::ranges::count(variables_, variable) == 0) variables_.push_back(variable);
    }
    if (!defect.in_this_version) continue;
    Signature& signature = defects_.emplace_back(
        Signature{defect.id, defect.title, defect.site, defect.cure_variables, defect.not_cures});
    if (defect.cured_unoptimised) signature.cures.emplace_back(unoptimised_option);
    if (!defect.cures_apply_here) signature.cures.clear();
    for (const std::string& trigger : defect.triggers) {
      const std::vector<std::string> words = split(trigger, ' ');
      signature.triggers.emplace_back(words.begin(), words.end());
    }
  }
}

void KnownDefects::identify(Finding& finding) const {
  finding.known_defect = finding.resemblance = "";
  const auto is_cure = [&](const std::string& cure) {
    return std::ranges::count(finding.cures, cure) > 0;
  };
  std::size_t best = 0;
  const auto consider = [&](const Signature& defect, std::size_t score, const std::string& why) {
    if (score <= best) return;
    best = score;
    finding.known_defect = defect.id;
    finding.resemblance = fmt::format("It seems to be {} ({}): {}.", defect.id, defect.title, why);
  };
  for (const Signature& defect : defects_) {
    if (!defect.site.empty() && finding.site.find(defect.site) != std::string::npos)
      consider(defect, SIZE_MAX, "it fails at " + defect.site);
    if (!finding.reduced || (!finding.site.empty() && !defect.site.empty())) continue;
    // Only a setting that cures little else links a crash in the driver with a wrong value.
    if (!finding.site.empty() && (defect.cures.empty() || defect.cures[0] == unoptimised_option))
      continue;
    if (!std::ranges::all_of(defect.cures, is_cure) ||
        std::ranges::any_of(defect.not_cures, is_cure))
      continue;
    for (const Constructs& trigger : defect.triggers) {
      if (!std::ranges::includes(finding.constructs, trigger)) continue;
      const std::string cured =
          defect.cures.empty() ? "" : ", and " + join(defect.cures, " and ") + " cures it";
      consider(defect, trigger.size() + 2 * defect.cures.size(),
               "it needs " + join({trigger.begin(), trigger.end()}, ", ") + cured);
    }
  }
}

}  // namespace smallptcl::fuzz
