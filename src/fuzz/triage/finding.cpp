#include "fuzz/triage/finding.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

/// A miscompiled kernel may as well crash or spin as leave a wrong value.
bool fail_alike(const Finding& one, const Finding& other) {
  return one.site == other.site && one.cures == other.cures &&
         one.constructs.contains("unoptimised") == other.constructs.contains("unoptimised");
}

/// What is left by a reduction that ran out of time says little.
bool is_large(const Finding& finding) { return !finding.minimal && finding.lines() > 20; }

}  // namespace

std::size_t Finding::lines() const {
  return static_cast<std::size_t>(std::ranges::count_if(
      split(probe, '\n'), [](const std::string& line) { return !line.starts_with("//"); }));
}

std::vector<std::string> account_of(const Finding& finding) {
  std::vector<std::string> sentences{fmt::format("On {}, the verdict is {}: {}.", finding.device,
                                                 to_string(finding.verdict), finding.detail)};
  const auto add = [&](bool applies, const std::string& sentence) {
    if (applies) sentences.push_back(sentence);
  };
  add(finding.hung_gpu, "It hung a GPU, so it was neither run again nor reduced.");
  add(finding.intermittent, "It is intermittent: it has also passed.");
  add(!finding.site.empty() && finding.site != finding.detail,
      "It fails at: " + finding.site + ".");
  add(!finding.frames.empty(), "The top of the stack is " + join(finding.frames, " < ") + ".");
  add(!finding.cures.empty(), "It passes with " + join(finding.cures, ", and with ") + ".");
  add(!finding.resemblance.empty(), finding.resemblance);
  add(!finding.reduced && !finding.hung_gpu, "It has not been reduced yet.");
  add(true, "The program as it was generated is run by `" + finding.replay + "`.");
  return sentences;
}

Constructs triggers_of(const Finding& finding) {
  const Constructs few = principal(finding.constructs);
  return few.empty() ? finding.constructs : few;
}

bool are_alike(const Finding& one, const Finding& other) {
  if (one.hung_gpu || other.hung_gpu || one.intermittent != other.intermittent) return false;
  if (!one.known_defect.empty() || !other.known_defect.empty())
    return one.known_defect == other.known_defect;
  if (!one.site.empty() && one.verdict != Verdict::timeout) return one.site == other.site;
  if (!fail_alike(one, other) || !one.reduced || !other.reduced) return false;

  if (is_large(one) || is_large(other)) {
    const Finding& large = is_large(one) ? one : other;
    const Finding& rest = is_large(one) ? other : one;
    return one.verdict == other.verdict &&
           (is_large(rest) || std::ranges::includes(large.constructs, triggers_of(rest)));
  }
  if (principal(one.constructs).empty() != principal(other.constructs).empty()) return false;
  Constructs fewer = triggers_of(one);
  Constructs more = triggers_of(other);
  if (fewer.size() > more.size()) fewer.swap(more);
  return std::ranges::includes(more, fewer) && more.size() <= 2 * fewer.size() + 1 &&
         decisive(fewer) == decisive(more);
}

bool may_become(const Finding& unreduced, const Finding& known) {
  if (known.hung_gpu || known.intermittent) return false;
  if (!known.reduced || is_large(known))
    return fail_alike(unreduced, known) && unreduced.verdict == known.verdict;
  return std::ranges::includes(unreduced.constructs, triggers_of(known)) &&
         (fail_alike(unreduced, known) || (!known.cures.empty() && unreduced.cures == known.cures));
}

}  // namespace smallptcl::fuzz
