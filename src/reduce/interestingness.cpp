#include "reduce/interestingness.hpp"

#include <algorithm>

#include "triage/site.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

std::string first_line(std::string_view text) {
  return std::string(trim(text).substr(0, trim(text).find('\n')));
}

}  // namespace

InterestingnessTest::InterestingnessTest(const Result& fault, const ReduceSettings& settings)
    : fault_(fault),
      timeout_(settings.timeout),
      oclgrind_(settings.oclgrind, OclgrindChecker::Checks::strict),
      faulty_(settings.faulty),
      witness_(settings.witness, settings.timeout) {}

void InterestingnessTest::learn_expected(Probe& candidate, const std::optional<Baseline>& baseline,
                                         CandidateOutcome& outcome) {
  // A smaller kernel that takes far longer than the last has lost a loop's way out.
  const auto [checked, output] = oclgrind_.run(
      candidate, timeout_, baseline ? 0.3 + 3 * baseline->oclgrind_seconds : timeout_);
  if (checked.contents.empty() || !output.empty()) {
    outcome.objection = "Oclgrind objects: " + first_line(output + "\n" + checked.detail);
    return;
  }
  outcome.baseline.oclgrind_seconds = checked.run_seconds;
  // What padding holds is unspecified, so a struct that reaches a result must not gain any.
  for (const std::string& line : split(checked.log, '\n')) {
    const std::size_t start = line.find("warning: ");
    if (start == std::string::npos) continue;
    const std::string warning = line.substr(start);
    outcome.baseline.paddings.insert(warning);
    if (warning.starts_with("warning: padding") &&
        (!baseline || baseline->paddings.contains(warning)))
      continue;
    outcome.objection = "Oclgrind objects: " + warning;
    return;
  }
  for (std::size_t i = 0; i < candidate.memory.size(); ++i) {
    for (Expected& value : candidate.memory[i].expected) {
      value = Expected::exactly(value.offset, value.type,
                                bits_at(checked.contents[i], value.offset, value.type));
    }
  }
  try {
    parse_probe(to_text(candidate), candidate.file);
  } catch (const Error& error) {
    outcome.objection = error.what();
  }
}

CandidateOutcome InterestingnessTest::judge(Probe candidate,
                                            const std::optional<Baseline>& baseline) {
  CandidateOutcome outcome;
  learn_expected(candidate, baseline, outcome);
  if (!outcome.objection.empty()) return outcome;

  double run_seconds = timeout_;
  if (baseline && fault_.verdict == Verdict::fail)
    run_seconds = std::min(timeout_, 2 + 4 * baseline->faulty_seconds);
  const Result result =
      run_probe(faulty_, candidate, {timeout_}, Programs::release, Deadline{run_seconds});
  // A kernel that writes past its buffer may have spoilt the process for the next.
  if (result.overran()) faulty_.stop();
  if (!fail_the_same_way(result, fault_)) {
    outcome.hid_the_fault = true;
    outcome.objection =
        fmt::format("the faulty driver {}",
                    result.verdict == fault_.verdict
                        ? "fails at another place"
                        : fmt::format("gives the verdict {}", to_string(result.verdict)));
    return outcome;
  }
  outcome.baseline.faulty_seconds = result.run_seconds;
  // Oclgrind keeps denormals. A kernel whose results depend on that shows no fault.
  const Result second = witness_.run(with_option(candidate, "-cl-denorms-are-zero"));
  if (second.verdict == Verdict::pass) {
    outcome.reproducer = {std::move(candidate), result};
  } else {
    outcome.objection = "the witness does not agree with Oclgrind: " + second.detail;
  }
  return outcome;
}

}  // namespace smallptcl::inline reduce
