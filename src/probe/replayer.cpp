#include "probe/replayer.hpp"

#include <utility>

#include "probe/judge.hpp"
#include "probe/worker/requests.hpp"

namespace smallptcl::inline probe {

Replayer::Replayer(const Device& device, double seconds, std::vector<std::string> environment)
    : worker_(device), deadline_{seconds}, environment_(std::move(environment)) {}

Outcome Replayer::run(const Probe& probe) {
  Outcome outcome;
  try {
    outcome.build_log = build_probe(worker_, probe, deadline_, environment_);
    outcome.contents = run_probe(worker_, probe, deadline_, Programs::keep);
    outcome.output = worker_.output();
  } catch (const DriverError& error) {
    outcome.verdict = error.verdict();
    outcome.detail = error.what();
    (error.verdict() == Verdict::build_error ? outcome.build_log : outcome.output) = error.log();
    return outcome;
  } catch (const Error& error) {
    if (error.status() != ExitStatus::bad_input) throw;
    return {Verdict::api_error, error.what()};  // the kernel does not take the step's arguments
  }
  outcome.detail = faults_in(probe, outcome.contents);
  outcome.verdict = outcome.detail.empty() ? Verdict::pass : Verdict::fail;
  for (std::size_t i = 0; i < probe.memory.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    outcome.contents[i] = outcome.contents[i].substr(memory.guard(), memory.bytes.size());
  }
  return outcome;
}

std::size_t Replayer::group_limit(const Probe& probe) {
  try {
    build_probe(worker_, probe, deadline_, environment_);
    return probe_group_limit(worker_, deadline_);
  } catch (const DriverError&) {
    return SIZE_MAX;
  }
}

std::vector<std::string> Replayer::binaries(const Probe& probe) {
  try {
    build_probe(worker_, probe, deadline_, environment_);
    return probe_binaries(worker_, deadline_);
  } catch (const DriverError&) {
    return {};
  }
}

}  // namespace smallptcl::inline probe
