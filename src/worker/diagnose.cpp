#include "worker/diagnose.hpp"

#include <cstdlib>

#include "device/build.hpp"
#include "device/probe_runner.hpp"

namespace smallptcl {
namespace {

struct Kept {
  std::vector<ProgramSource> sources;
  std::vector<cl::Program> programs;
  std::string log;
  std::vector<std::string> environment;  ///< putenv() keeps pointers into it
};

struct BuildReply {
  std::string log, refusal;
  auto fields() { return std::tie(log, refusal); }
};

struct KeepPrograms {
  static constexpr std::string_view name = "building the reproducer";
  std::vector<ProgramSource> sources;
  std::vector<std::string> environment;
  auto fields() { return std::tie(sources, environment); }

  BuildReply serve(Workshop& workshop) const {
    Kept& kept = workshop.kept<Kept>();
    if (kept.environment.empty()) {
      kept.environment = environment;
      for (std::string& variable : kept.environment) putenv(variable.data());
    }
    if (kept.sources == sources) return {kept.log};
    kept.sources.clear();
    kept.programs.clear();
    kept.log.clear();
    try {
      for (const ProgramSource& source : sources) {
        const BuiltProgram built = build_program(workshop.device(), source);
        kept.programs.push_back(built.program);
        if (!built.log.empty()) kept.log += built.log + "\n";
      }
    } catch (const DriverError& error) {
      if (error.verdict() != Verdict::build_error) throw;
      return {kept.log + error.log(), error.what()};
    }
    kept.sources = sources;
    return {kept.log};
  }
};

struct ReplaySteps {
  static constexpr std::string_view name = "running the reproducer";
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  bool out_of_order = false;
  auto fields() { return std::tie(memory, steps, out_of_order); }

  std::vector<std::string> serve(Workshop& workshop) const {
    return run_steps(workshop.device(), workshop.kept<Kept>().programs, memory, steps,
                     out_of_order);
  }
};

struct AskGroupLimit {
  static constexpr std::string_view name = "describing the reproducer's kernels";

  std::uint64_t serve(Workshop& workshop) const {
    std::vector<cl::Kernel> kernels;
    workshop.kept<Kept>().programs.at(0).createKernels(&kernels);
    std::size_t limit = layout::MAX_GROUP;
    for (const cl::Kernel& kernel : kernels) {
      limit = std::min(
          limit, kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(workshop.device().device));
    }
    return limit;
  }
};

struct AskBinaries {
  static constexpr std::string_view name = "handing over the reproducer's binary";

  std::vector<std::string> serve(Workshop& workshop) const {
    const std::vector<cl::Program>& programs = workshop.kept<Kept>().programs;
    std::vector<std::string> binaries(programs.size());
    std::ranges::transform(programs, binaries.begin(), binary_of);
    return binaries;
  }
};

}  // namespace

std::string keep_programs(Worker& worker, const Probe& probe,
                          const std::vector<std::string>& environment, Deadline deadline) {
  const std::string lacking = lacking_for(probe, worker.device().info);
  if (!lacking.empty()) throw DriverError(Verdict::unsupported, lacking);
  const BuildReply reply = worker.call(KeepPrograms{probe.programs, environment}, deadline);
  const std::string log = reply.log + worker.output();
  if (!reply.refusal.empty()) throw DriverError(Verdict::build_error, reply.refusal, log);
  return log;
}

std::vector<std::string> replay_steps(Worker& worker, const Probe& probe, Deadline deadline) {
  std::vector<std::string> contents =
      worker.call(ReplaySteps{probe.memory, probe.steps, probe.out_of_order}, deadline);
  const auto whole = [](const ProbeMemory& memory, const std::string& bytes) {
    return memory.expected.empty() ||
           bytes.size() == memory.bytes.size() + (memory.guarded() ? 2 * probe_guard_bytes : 0);
  };
  if (!std::ranges::equal(probe.memory, contents, whole)) throw garbled_message();
  return contents;
}

std::uint64_t kept_group_limit(Worker& worker, Deadline deadline) {
  return worker.call(AskGroupLimit{}, deadline);
}

std::vector<std::string> kept_binaries(Worker& worker, Deadline deadline) {
  return worker.call(AskBinaries{}, deadline);
}

}  // namespace smallptcl
