#include "probe/worker/requests.hpp"

#include <algorithm>
#include <cstdlib>

#include "opencl/build.hpp"
#include "probe/worker/run_steps.hpp"
#include "worker/blame.hpp"

namespace smallptcl::inline probe {
namespace {

struct Held {
  std::vector<ProgramSource> sources;
  std::vector<cl::Program> programs;
  std::string log;
};

struct Variables {
  std::vector<std::string> entries;  ///< putenv() keeps pointers into them
};

struct BuildReply {
  std::string log, refusal;
  auto fields() { return std::tie(log, refusal); }
};

struct BuildProbe {
  static constexpr std::string_view name = "building the probe";
  std::vector<ProgramSource> sources;
  std::vector<std::string> environment;
  auto fields() { return std::tie(sources, environment); }

  BuildReply serve(WorkerContext& context) const {
    if (auto& entries = context.kept<Variables>().entries; entries.empty()) {
      entries = environment;
      for (std::string& entry : entries) putenv(entry.data());
    }
    Held& held = context.kept<Held>();
    if (held.sources == sources) return {held.log};
    held = {};
    try {
      for (const ProgramSource& source : sources) {
        const BuiltProgram built = build_program(context.device(), source);
        held.programs.push_back(built.program);
        if (!built.log.empty()) held.log += built.log + "\n";
        context.note({});
      }
    } catch (const DriverError& error) {
      if (error.verdict() != Verdict::build_error) throw;
      return {held.log + error.log(), error.what()};
    }
    held.sources = sources;
    return {held.log};
  }
};

struct RunReply {
  std::vector<std::string> contents;
  std::string mistake;  ///< of the probe's own, which a worker's failures cannot tell
  auto fields() { return std::tie(contents, mistake); }
};

struct RunProbe {
  static constexpr std::string_view name = "running the probe";
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  bool out_of_order = false;
  Programs afterwards = Programs::release;
  auto fields() { return std::tie(memory, steps, out_of_order, afterwards); }

  RunReply serve(WorkerContext& context) const {
    const std::vector<cl::Program> programs = context.kept<Held>().programs;
    if (programs.empty()) throw std::logic_error("the worker holds no probe");
    if (afterwards == Programs::release) context.kept<Held>() = {};
    try {
      return {run_steps(context.device(), programs, memory, steps, out_of_order)};
    } catch (const Error& error) {
      if (error.status() != ExitStatus::bad_input) throw;
      return {.mistake = error.what()};
    }
  }
};

struct AskGroupLimit {
  static constexpr std::string_view name = "describing the probe's kernels";

  std::uint64_t serve(WorkerContext& context) const {
    std::vector<cl::Kernel> kernels;
    context.kept<Held>().programs.at(0).createKernels(&kernels);
    std::size_t limit = SIZE_MAX;
    for (const cl::Kernel& kernel : kernels) {
      limit = std::min(limit,
                       kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(context.device().device));
    }
    return limit;
  }
};

struct AskBinaries {
  static constexpr std::string_view name = "handing over the probe's binary";

  std::vector<std::string> serve(WorkerContext& context) const {
    const std::vector<cl::Program>& programs = context.kept<Held>().programs;
    std::vector<std::string> binaries(programs.size());
    std::ranges::transform(programs, binaries.begin(), binary_of);
    return binaries;
  }
};

}  // namespace

std::string build_probe(Worker& worker, const Probe& probe, Deadline deadline,
                        const std::vector<std::string>& environment) {
  lacking_for(probe, worker.device().info).refuse();
  deadline.renewed_by_notes = true;
  const BuildReply reply = worker.call(BuildProbe{probe.programs, environment}, deadline);
  const std::string log = reply.log + worker.output();
  if (!reply.refusal.empty()) blame(Verdict::build_error, reply.refusal, log);
  return log;
}

std::vector<std::string> run_probe(Worker& worker, const Probe& probe, Deadline deadline,
                                   Programs afterwards) {
  auto [contents, mistake] =
      worker.call(RunProbe{probe.memory, probe.steps, probe.out_of_order, afterwards}, deadline);
  if (!mistake.empty()) throw bad_input("{}:{}", probe.file, mistake);
  const auto whole = [](const ProbeMemory& memory, const std::string& bytes) {
    return memory.expected.empty() || bytes.size() == memory.bytes.size() + 2 * memory.guard();
  };
  if (!std::ranges::equal(probe.memory, contents, whole)) throw garbled_message();
  return contents;
}

std::uint64_t probe_group_limit(Worker& worker, Deadline deadline) {
  return worker.call(AskGroupLimit{}, deadline);
}

std::vector<std::string> probe_binaries(Worker& worker, Deadline deadline) {
  return worker.call(AskBinaries{}, deadline);
}

}  // namespace smallptcl::inline probe
