#include "reduce/oclgrind.hpp"

#include <fmt/core.h>

#include "triage/defects.hpp"

namespace smallptcl::inline reduce {
namespace {

/// Oclgrind's own optimiser has defects, and without it Oclgrind refuses forced inlining.
Probe for_oclgrind(Probe probe, bool strict) {
  constexpr std::string_view forced = "always_inline";
  for (ProgramSource& program : probe.programs) {
    program.reload = false;
    for (std::string& source : program.units) {
      for (std::size_t at = 0; (at = source.find(forced, at)) != std::string::npos;) {
        source.replace(at, forced.size(), "unused");
      }
      // It ignores -W among the build options.
      for (const char* warning :
           {"padded", "uninitialized", "gnu-empty-struct", "gnu-empty-initializer"}) {
        if (strict)
          source.insert(0, fmt::format("#pragma clang diagnostic warning \"-W{}\"\n", warning));
      }
    }
  }
  return with_option(std::move(probe), unoptimised_option);
}

Device with_checks(Device oclgrind, OclgrindChecker::Checks checks) {
  using enum OclgrindChecker::Checks;
  std::map<std::string, std::string>& variables = oclgrind.driver.variables;
  variables["OCLGRIND_DATA_RACES"] = variables["OCLGRIND_MAX_ERRORS"] = "1";
  variables["OCLGRIND_UNINITIALIZED"] = checks >= unset_values ? "1" : "";
  variables["OCLGRIND_UNIFORM_WRITES"] = checks == strict ? "1" : "";
  return oclgrind;
}

}  // namespace

Probe with_option(Probe probe, std::string_view option) {
  for (ProgramSource& program : probe.programs) program.options += fmt::format(" {}", option);
  return probe;
}

OclgrindChecker::OclgrindChecker(const Device& oclgrind, Checks checks)
    : worker_(with_checks(oclgrind, checks)), strict_(checks == Checks::strict) {}

CheckedRun OclgrindChecker::run(const Probe& probe, double build_seconds, double run_seconds) {
  CheckedRun checked{run_probe(worker_, for_oclgrind(probe, strict_), {build_seconds},
                               Programs::release, Deadline{run_seconds})};
  checked.output = checked.result.contents.empty() ? checked.result.log : worker_.output();
  // Oclgrind counts its complaints over its process's life, and falls silent after the limit.
  if (!checked.output.empty() && checked.result.verdict != Verdict::build_error) worker_.stop();
  return checked;
}

}  // namespace smallptcl::inline reduce
