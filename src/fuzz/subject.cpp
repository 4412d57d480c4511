#include "fuzz/subject.hpp"

namespace smallptcl::fuzz {

Subject subject_of(const Numbered& program) {
  const auto reduce = [program](const std::string& wrong_buffer, const FailureTest& test) {
    return subject_of(
        Numbered{program.number, reduce_program(program.generated, wrong_buffer, test)});
  };
  return {program.number, 1,
          probe_text(program.generated.program, program.generated.outcome).whole(),
          program.constructs, reduce};
}

Subject subject_of(const std::vector<Numbered>& programs) {
  Subject subject{programs.front().number,
                  programs.back().number - programs.front().number + 1,
                  "",
                  {"several-kernels"}};
  for (const Numbered& each : programs) {
    const ProbeText text =
        probe_text(each.generated.program, each.generated.outcome, buffer_suffix(each));
    subject.probe += subject.probe.empty() ? text.whole() : text.launch + text.source;
  }
  subject.reduce = [programs](const std::string&, const FailureTest& test) {
    std::vector<Numbered> needed = programs;
    for (auto i = std::ssize(needed); i-- > 0 && needed.size() > 1 && !test.spent();) {
      std::vector<Numbered> fewer = needed;
      fewer.erase(fewer.begin() + i);
      if (test.run(subject_of(fewer).probe)) needed = std::move(fewer);
    }
    return subject_of(needed);
  };
  return subject;
}

}  // namespace smallptcl::fuzz
