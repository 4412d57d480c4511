#include "worker/probe_requests.hpp"

#include "device/build.hpp"
#include "device/probe_runner.hpp"

namespace smallptcl {
namespace {

struct ProbePrograms {
  std::vector<cl::Program> built;
};

struct BuildProbe {
  static constexpr std::string_view name = "building the probe";
  std::uint64_t index = 0;  ///< among the probe's programs
  ProgramSource source;
  auto fields() { return std::tie(index, source); }

  std::string serve(Workshop& workshop) const {
    std::vector<cl::Program>& programs = workshop.kept<ProbePrograms>().built;
    programs.resize(index);
    const BuiltProgram built = build_program(workshop.device(), source);
    programs.push_back(built.program);
    return built.log;
  }
};

struct ProbeOutcome {
  std::vector<std::string> contents;
  std::string mistake;  ///< of the probe's own, which a worker's failures cannot tell
  auto fields() { return std::tie(contents, mistake); }
};

struct RunProbe {
  static constexpr std::string_view name = "running the probe";
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  bool out_of_order = false;
  auto fields() { return std::tie(memory, steps, out_of_order); }

  ProbeOutcome serve(Workshop& workshop) const {
    // Released here, so that a crash in doing so is not laid to the next case.
    const std::vector<cl::Program> programs = std::move(workshop.kept<ProbePrograms>().built);
    if (programs.empty()) throw std::logic_error("the worker holds no probe");
    try {
      return {run_steps(workshop.device(), programs, memory, steps, out_of_order)};
    } catch (const Error& error) {
      if (error.status() != ExitStatus::bad_input) throw;
      return {.mistake = error.what()};
    }
  }
};

}  // namespace

std::string build_probe(Worker& worker, const Probe& probe, Deadline deadline) {
  const std::string lacking = lacking_for(probe, worker.device().info);
  if (!lacking.empty()) throw DriverError(Verdict::unsupported, lacking);
  std::string log;
  for (std::size_t i = 0; i < probe.programs.size(); ++i) {
    const std::string part = worker.call(BuildProbe{i, probe.programs[i]}, deadline);
    if (!part.empty()) log += part + "\n";
  }
  return log;
}

std::vector<std::string> run_probe(Worker& worker, const Probe& probe, Deadline deadline) {
  auto [contents, mistake] =
      worker.call(RunProbe{probe.memory, probe.steps, probe.out_of_order}, deadline);
  if (!mistake.empty()) throw bad_input("{}:{}", probe.file, mistake);
  if (contents.size() != probe.memory.size()) throw garbled_message();
  for (std::size_t i = 0; i < contents.size(); ++i) {
    const ProbeMemory& memory = probe.memory[i];
    const std::size_t size = memory.bytes.size() + (memory.guarded() ? 2 * probe_guard_bytes : 0);
    if (!memory.expected.empty() && contents[i].size() != size) throw garbled_message();
  }
  return contents;
}

}  // namespace smallptcl
