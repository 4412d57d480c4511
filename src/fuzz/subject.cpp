#include "fuzz/subject.hpp"

#include <algorithm>

namespace smallptcl::fuzz {

namespace {

/// Drops whole programs, and then reduces each of the rest beside the others.
std::vector<Numbered> reduce_batch(std::vector<Numbered> needed, const FailureTest& test) {
  const auto without = [&](std::ptrdiff_t index) {
    std::vector<Numbered> others = needed;
    others.erase(others.begin() + index);
    return others;
  };
  for (auto i = std::ssize(needed); i-- > 0 && needed.size() > 1 && !test.spent();) {
    if (test.run(subject_of(without(i)).probe)) needed = without(i);
  }
  for (Numbered& each : needed) {
    const Generated whole = each.generated;
    const auto beside_the_others = [&](const Generated& smaller) -> std::optional<std::string> {
      if (smaller.program.options != whole.program.options) return std::nullopt;
      each.generated = smaller;
      return test.run(subject_of(needed).probe);
    };
    each.generated = reduce_program(whole, "", beside_the_others, test.spent);
  }
  return needed;
}

}  // namespace

Subject subject_of(const Numbered& program) {
  const auto reduce = [program](const std::string& wrong_buffer, const FailureTest& test) {
    const auto alone = [&](const Generated& smaller) {
      return test.run(probe_text(smaller).whole());
    };
    return subject_of(Numbered{program.number,
                               reduce_program(program.generated, wrong_buffer, alone, test.spent)});
  };
  return {program.number, 1, probe_text(program.generated).whole(), program.constructs, reduce};
}

std::ptrdiff_t fitting_in_a_batch(std::span<const Numbered> programs) {
  // A table may count among a kernel's eight constant arguments, of which it has up to two itself.
  constexpr int most_tables = 6;
  std::ptrdiff_t tables = 0;
  const auto too_many = [&](const Numbered& each) {
    tables += std::ranges::count(each.generated.program.variables, "table", &Variable::stem);
    return tables > most_tables;
  };
  return std::ranges::find_if(programs, too_many) - programs.begin();
}

Subject subject_of(const std::vector<Numbered>& programs) {
  Subject subject{programs.front().number,
                  programs.back().number - programs.front().number + 1,
                  "",
                  {"several-kernels"}};
  if (programs.front().generated.program.options.unoptimised)
    subject.constructs.insert("unoptimised");
  if (programs.front().generated.program.options.spirv) subject.constructs.insert("spirv");
  for (const Numbered& each : programs) {
    const ProbeText text = probe_text(each.generated, buffer_suffix(each));
    subject.probe += subject.probe.empty() ? text.whole() : text.launch + text.source;
  }
  subject.reduce = [programs](const std::string&, const FailureTest& test) {
    return subject_of(reduce_batch(programs, test));
  };
  return subject;
}

}  // namespace smallptcl::fuzz
