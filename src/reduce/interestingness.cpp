#include "reduce/interestingness.hpp"

#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

Probe with_option(Probe probe, std::string_view option) {
  probe.programs[0].options += fmt::format(" {}", option);
  return probe;
}

/// Oclgrind's own optimiser has defects, and without it Oclgrind refuses forced inlining.
Probe for_oclgrind(Probe probe) {
  constexpr std::string_view forced = "always_inline";
  std::string& source = probe.programs[0].units[0];
  for (std::size_t at = 0; (at = source.find(forced, at)) != std::string::npos;) {
    source.replace(at, forced.size(), "unused");
  }
  // It ignores -W among the build options.
  for (const char* warning :
       {"padded", "uninitialized", "gnu-empty-struct", "gnu-empty-initializer"}) {
    source.insert(0, fmt::format("#pragma clang diagnostic warning \"-W{}\"\n", warning));
  }
  probe.programs[0].reload = false;
  return with_option(std::move(probe), "-cl-opt-disable");
}

Device with_checks(Device oclgrind) {
  for (const char* check : {"DATA_RACES", "UNIFORM_WRITES", "UNINITIALIZED", "MAX_ERRORS"}) {
    oclgrind.driver.variables[fmt::format("OCLGRIND_{}", check)] = "1";
  }
  return oclgrind;
}

std::string first_line(std::string_view text) {
  return std::string(trim(text).substr(0, trim(text).find('\n')));
}

}  // namespace

InterestingnessTest::InterestingnessTest(Verdict fault, const ReduceSettings& settings)
    : fault_(fault),
      oclgrind_(with_checks(settings.oclgrind), settings.timeout),
      faulty_(settings.faulty, settings.timeout),
      witness_(settings.witness, settings.timeout) {}

bool InterestingnessTest::learn_expected(Probe& candidate) {
  const Stopwatch watch;
  const Result checked = oclgrind_.run(for_oclgrind(candidate));
  const std::string output = checked.contents.empty() ? checked.log : oclgrind_.worker.output();
  // Oclgrind counts its complaints over its process's life, and falls silent after the limit.
  if (!output.empty()) oclgrind_.worker.stop();
  if (checked.contents.empty() || !output.empty()) {
    objection_ = "Oclgrind objects: " + first_line(output + "\n" + checked.detail);
    return false;
  }
  // What padding holds is unspecified, so a struct that reaches a result must not gain any.
  std::set<std::string> paddings;
  for (const std::string& line : split(checked.log, '\n')) {
    const std::size_t start = line.find("warning: ");
    if (start == std::string::npos) continue;
    const std::string warning = line.substr(start);
    paddings.insert(warning);
    if (warning.starts_with("warning: padding") && (!paddings_ || paddings_->contains(warning)))
      continue;
    objection_ = "Oclgrind objects: " + warning;
    return false;
  }
  if (!paddings_) {
    paddings_ = paddings;
    // A smaller kernel that takes far longer than the first has lost a loop's way out.
    oclgrind_.deadline.seconds = 2 + 2 * watch.seconds();
  }
  for (std::size_t i = 0; i < candidate.memory.size(); ++i) {
    for (Expected& value : candidate.memory[i].expected) {
      value = Expected::exactly(value.offset, value.type,
                                bits_at(checked.contents[i], value.offset, value.type));
    }
  }
  return true;
}

std::optional<Reproducer> InterestingnessTest::judge(Probe candidate) {
  if (!learn_expected(candidate)) return std::nullopt;
  try {
    parse_probe(to_text(candidate), candidate.file);
  } catch (const Error& error) {
    objection_ = error.what();
    return std::nullopt;
  }
  const Result result = faulty_.run(candidate);
  if (result.verdict != fault_) {
    objection_ = fmt::format("the faulty driver's verdict is {}", to_string(result.verdict));
    return std::nullopt;
  }
  // Oclgrind keeps denormals. A kernel whose results depend on that shows no fault.
  const Result second = witness_.run(with_option(candidate, "-cl-denorms-are-zero"));
  if (second.verdict != Verdict::pass) {
    objection_ = "the witness does not agree with Oclgrind: " + second.detail;
    return std::nullopt;
  }
  return Reproducer{std::move(candidate), result};
}

}  // namespace smallptcl::inline reduce
