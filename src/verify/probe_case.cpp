#include "verify/probe_case.hpp"

#include <algorithm>
#include <filesystem>

#include "probe/judge.hpp"
#include "probe/worker/requests.hpp"
#include "util/embedded.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline verify {
namespace {

bool is_built_in(const Probe& probe) {
  return std::ranges::any_of(embedded_files(),
                             [&](const EmbeddedFile& file) { return file.text == probe.text; });
}

void check_probe(const Probe& probe, CaseContext& context, Finding& finding) {
  finding.source = probe.text;
  std::vector<std::string> options;
  for (const ProgramSource& program : probe.programs) {
    if (!program.options.empty()) options.push_back(program.options);
  }
  finding.options = join(options, "; ");
  finding.log = build_probe(context.worker, probe, context.deadline);

  std::vector<std::string> contents;
  try {
    contents = run_probe(context.worker, probe, context.deadline, Programs::release);
  } catch (const Error& error) {
    if (error.status() != ExitStatus::bad_input || !is_built_in(probe)) throw;
    throw DriverError(Verdict::api_error, error.what());  // it is the driver that has miscounted
  }
  finding.log += context.worker.output();

  finding.detail = faults_in(probe, contents);
  finding.verdict = finding.detail.empty() ? Verdict::pass : Verdict::fail;
  if (!finding.detail.empty() && !probe.rule.empty()) finding.detail += ". The rule: " + probe.rule;
}

}  // namespace

Case probe_case(const std::string& name, Probe probe) {
  return {name,
          [kept = std::make_shared<Probe>(std::move(probe))](
              CaseContext& context, Finding& finding) { check_probe(*kept, context, finding); }};
}

}  // namespace smallptcl::inline verify
