#include "campaign/diagnose/replayer.hpp"

#include <utility>

#include "core/text.hpp"
#include "judge/probe_memory.hpp"
#include "worker/diagnose.hpp"

namespace smallptcl {

Replayer::Replayer(const Device& device, double seconds, std::vector<std::string> environment)
    : worker_(device), deadline_{seconds}, environment_(std::move(environment)) {}

Outcome Replayer::run(const Probe& probe) {
  Outcome outcome;
  try {
    outcome.build_log = keep_programs(worker_, probe, environment_, deadline_);
    outcome.contents = replay_steps(worker_, probe, deadline_);
    outcome.output = worker_.output();
  } catch (const DriverError& error) {
    outcome.verdict = error.verdict();
    outcome.detail = error.what();
    (error.verdict() == Verdict::build_error ? outcome.build_log : outcome.output) = error.log();
    return outcome;
  }
  std::vector<std::string> faults;
  for (std::size_t i = 0; i < probe.memory.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    const std::size_t guard = memory.guarded() ? probe_guard_bytes : 0;
    std::string fault = judge_memory(memory.name, memory.expected, outcome.contents[i], guard);
    if (!fault.empty()) faults.push_back(std::move(fault));
    outcome.contents[i] = outcome.contents[i].substr(guard, memory.bytes.size());
  }
  outcome.verdict = faults.empty() ? Verdict::pass : Verdict::fail;
  outcome.detail = join(faults, "; ");
  return outcome;
}

std::size_t Replayer::group_limit(const Probe& probe) {
  try {
    keep_programs(worker_, probe, environment_, deadline_);
    return kept_group_limit(worker_, deadline_);
  } catch (const DriverError&) {
    return layout::MAX_GROUP;
  }
}

std::vector<std::string> Replayer::binaries(const Probe& probe) {
  try {
    keep_programs(worker_, probe, environment_, deadline_);
    return kept_binaries(worker_, deadline_);
  } catch (const DriverError&) {
    return {};
  }
}

}  // namespace smallptcl
