#include "probe/worker/requests.hpp"

#include <algorithm>
#include <utility>

#include "opencl/build.hpp"
#include "probe/judge.hpp"
#include "probe/worker/captured_output.hpp"
#include "probe/worker/run_steps.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "worker/blame.hpp"

namespace smallptcl::inline probe {
namespace {

struct Held {
  std::vector<ProgramSource> sources;
  std::vector<cl::Program> programs;
  std::string log;
};

struct BuildReply {
  std::string log, refusal;
  auto fields() { return std::tie(log, refusal); }
};

struct BuildProbe {
  static constexpr std::string_view name = "building the probe";
  std::vector<ProgramSource> sources;
  auto fields() { return std::tie(sources); }

  BuildReply serve(WorkerContext& context) const {
    Held& held = context.kept<Held>();
    if (held.sources == sources) return {held.log};
    held = {};
    auto& ahead = context.kept<std::vector<Held>>();
    if (const auto built = std::ranges::find(ahead, sources, &Held::sources);
        built != ahead.end()) {
      held = std::move(*built);
      ahead.erase(built);
      return {held.log};
    }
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

struct BuildAhead {
  static constexpr std::string_view name = BuildProbe::name;
  BuildProbe build;
  auto fields() { return std::tie(build); }

  Done serve(WorkerContext& context) const {
    if (build.serve(context).refusal.empty())
      context.kept<std::vector<Held>>().push_back(std::exchange(context.kept<Held>(), {}));
    return {};
  }
};

struct RunReply {
  std::vector<std::string> contents;
  std::string mistake;  ///< of the probe's own, which a worker's failures cannot tell
  std::string printed;
  auto fields() { return std::tie(contents, mistake, printed); }
};

struct RunProbe {
  static constexpr std::string_view name = "running the probe";
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  bool out_of_order = false, prints = false;
  Programs afterwards = Programs::release;
  auto fields() { return std::tie(memory, steps, out_of_order, prints, afterwards); }

  RunReply serve(WorkerContext& context) const {
    const std::vector<cl::Program> programs = context.kept<Held>().programs;
    if (programs.empty()) throw std::logic_error("the worker holds no probe");
    if (afterwards == Programs::release) context.kept<Held>() = {};
    try {
      std::optional<CapturedOutput> output;
      if (prints) output.emplace();
      return {run_steps(context.device(), programs, memory, steps, out_of_order), "",
              output ? output->text() : ""};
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

BuildProbe request_for(const Probe& probe, const DeviceInfo& device) {
  lacking_for(probe, device).refuse();
  BuildProbe request{probe.programs};
  for (ProgramSource& source : request.sources) source = for_device(source, device);
  return request;
}

/// Gives the build log. A build error leaves the worker alive.
std::string build_probe(Worker& worker, const Probe& probe, Deadline deadline,
                        double* seconds = nullptr) {
  deadline.renewed_by_notes = true;
  const BuildProbe request = request_for(probe, worker.device().info);
  const Stopwatch watch;
  const BuildReply reply = worker.call(request, deadline);
  if (seconds != nullptr && reply.refusal.empty()) *seconds = watch.seconds();
  const std::string log = reply.log + worker.output();
  if (!reply.refusal.empty()) blame(Verdict::build_error, reply.refusal, log);
  return log;
}

}  // namespace

Result run_probe(Worker& worker, const Probe& probe, Deadline deadline, Programs afterwards,
                 std::optional<Deadline> own_for_the_run) {
  Result result{.source = probe.text};
  for (const ProgramSource& program : probe.programs) {
    // From OpenCL C 2.0 on, a program may have variables, which a second run would find changed.
    if (!program.least_c.empty() || glob_matches("*-cl-std=CL2*", program.options) ||
        glob_matches("*-cl-std=CL3*", program.options))
      afterwards = Programs::release;
    if (const std::string options = options_for(program, worker.device().info); !options.empty())
      result.options += (result.options.empty() ? "" : "; ") + options;
  }
  try {
    result.log = build_probe(worker, probe, deadline, &result.build_seconds);
    const Stopwatch watch;
    auto [contents, mistake, printed] = worker.call(
        RunProbe{probe.memory, probe.steps, probe.out_of_order, !probe.output.empty(), afterwards},
        own_for_the_run.value_or(deadline));
    result.run_seconds = watch.seconds();
    result.log += worker.output();
    if (!mistake.empty() && probe.from_user) throw bad_input("{}:{}", probe.file, mistake);
    if (!mistake.empty()) throw DriverError(Verdict::api_error, mistake);
    const auto whole = [](const ProbeMemory& memory, const std::string& bytes) {
      return memory.expected.empty() || bytes.size() == memory.bytes.size() + 2 * memory.guard();
    };
    if (!std::ranges::equal(probe.memory, contents, whole)) throw garbled_message();
    result.detail = faults_in(probe, contents);
    if (result.detail.empty() && !probe.output.empty() && printed.empty()) {
      throw DriverError(Verdict::inconclusive,
                        "nothing came on standard output, and a driver may print elsewhere");
    }
    if (result.detail.empty()) result.detail = judge_output(probe.output, printed);
    result.verdict = result.detail.empty() ? Verdict::pass : Verdict::fail;
    for (std::size_t i = 0; i < contents.size(); ++i) {
      result.contents.push_back(
          contents[i].substr(probe.memory[i].guard(), probe.memory[i].bytes.size()));
    }
  } catch (const DriverError& error) {
    result.take(error);
  }
  return result;
}

void build_ahead(Worker& worker, const Probe& probe, Deadline deadline) try {
  worker.call(BuildAhead{request_for(probe, worker.device().info)}, deadline);
} catch (const Error&) {
  worker.stop();
}

std::uint64_t probe_group_limit(Worker& worker, const Probe& probe, Deadline deadline) try {
  build_probe(worker, probe, deadline);
  return worker.call(AskGroupLimit{}, deadline);
} catch (const DriverError&) {
  return SIZE_MAX;
}

std::vector<std::string> probe_binaries(Worker& worker, const Probe& probe, Deadline deadline) try {
  build_probe(worker, probe, deadline);
  return worker.call(AskBinaries{}, deadline);
} catch (const DriverError&) {
  return {};
}

}  // namespace smallptcl::inline probe
