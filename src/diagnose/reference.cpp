#include "diagnose/reference.hpp"

#include <algorithm>
#include <array>

#include "diagnose/leeway.hpp"
#include "probe/judge.hpp"
#include "reduce/oclgrind.hpp"
#include "report/devices.hpp"
#include "triage/defects.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// With rounding alone, a few results fall on the other side of a threshold or lose their digits.
constexpr double share_from_rounding = 0.01;

struct ReferenceRun {
  std::string source;
  Result result;
};

/// Has all memory read back, and accepts whatever it holds.
Probe reading_everything(Probe probe) {
  for (ProbeMemory& memory : probe.memory) memory.expected = {{.type = {.size = 1}}};
  return probe;
}

/// Oclgrind's first complaint of the kernel, with its line.
std::string complaint_in(const std::string& output) {
  std::string complaint;
  for (const std::string& line : split(output, '\n')) {
    const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
    if (!complaint.empty() && has("At line "))
      return fmt::format("{}; {}", complaint,
                         lower_case(trim(line.substr(0, line.find(" (column")))));
    if (complaint.empty() && !line.starts_with("\t") &&
        std::ranges::any_of(
            std::array{"data race", "Invalid read", "Invalid write", "Invalid memory",
                       "ninitialized", "divergence", "exceeds static array"},
            has))
      complaint = trim(line);
  }
  return complaint;
}

/// The first run has no guard bands, which would hide a stray read. Nor does it look for unset
/// values, which are often a mere sequel of a race.
std::optional<ReferenceRun> ask_oclgrind(const Probe& probe, const ReferenceSettings& settings,
                                         Reference& reference) {
  using enum OclgrindChecker::Checks;
  reference.legality = "not checked without Oclgrind";
  if (!settings.oclgrind) return std::nullopt;
  CheckedRun run;
  for (const auto checks : {accesses_and_races, unset_values}) {
    run = OclgrindChecker(*settings.oclgrind, checks)
              .run(checks == unset_values ? reading_everything(probe) : probe, settings.timeout,
                   settings.timeout);
    if (const std::string complaint = complaint_in(run.output); !complaint.empty()) {
      reference.kernel_fault = "Oclgrind says: " + complaint;
      return std::nullopt;
    }
    if (run.result.verdict != Verdict::pass ||
        run.output.find("FATAL ERROR") != std::string::npos) {
      reference.legality =
          "Oclgrind could not check it: " +
          (run.result.detail.empty() ? "it gave up on the kernel" : run.result.detail);
      return std::nullopt;
    }
  }
  reference.legality = "Oclgrind finds no invalid access, data race or uninitialised value";
  return ReferenceRun{"Oclgrind, unoptimised", run.result};
}

std::string device_dependence_of(const Probe& probe, const KernelText& kernel) {
  for (const char* glob : {"native_*", "half_*", "*sub_group*"}) {
    if (const std::string word = kernel.word_like(glob); !word.empty()) return "it uses " + word;
  }
  const auto first_of = [&](std::initializer_list<const char*> names) {
    const auto* used = std::ranges::find_if(
        names, [&](const char* name) { return !kernel.word_like(name).empty(); });
    return used == names.end() ? "" : kernel.word_like(*used);
  };
  const std::string inexact = first_of({"sin", "cos", "tan", "sincos", "sinpi", "cospi", "exp",
                                        "exp2", "exp10", "log", "log2", "log10", "pow", "powr"});
  const std::string jump = first_of({"floor", "fract", "fmod", "modf", "trunc", "remainder"});
  if (!inexact.empty() && !jump.empty())
    return fmt::format("{} may magnify the error that {} is allowed", jump, inexact);
  if (const std::string name = kernel.order_dependent_atomic(); !name.empty())
    return fmt::format("the outcome of {} depends on the order of work-items", name);
  for (const ProgramSource& program : probe.programs) {
    if (glob_matches("*-cl-*-math*", program.options)) return "its options relax the arithmetic";
  }
  const bool free_groups = std::ranges::any_of(probe.steps, [](const ProbeStep& step) {
    return step.kind == ProbeStep::Kind::launch && step.local.empty();
  });
  const bool uses_groups =
      !kernel.word_like("get_local_*").empty() || !kernel.word_like("*group*").empty();
  return free_groups && uses_groups ? "it uses its work-group, whose size the launch leaves open"
                                    : "";
}

bool has_floating_point(const KernelText& kernel) {
  return std::ranges::any_of(
      std::array{"*float*", "*double*", "half*", "*_half*", "*_imagef", "?*.*", ".?*"},
      [&](const char* glob) { return !kernel.word_like(glob).empty(); });
}

bool differ(const std::string& one, const std::string& other, const Expected& value) {
  return bits_at(one, value.offset, value.type) != bits_at(other, value.offset, value.type);
}

/// Whether a memory has more small integers that are off by one than rounding would tip.
bool too_many_off_by_one(const Result& result, const Probe& probe, const Reference& reference) {
  for (std::size_t i = 0; i < probe.memory.size() && i < result.contents.size(); ++i) {
    const std::vector<Expected>& values = probe.memory[i].expected;
    const auto off = std::ranges::count_if(values, [&](const Expected& value) {
      return !value.type.real() && value.type.size < 4 && !probe.memory[i].is_image() &&
             differ(result.contents[i], reference.contents.at(i), value);
    });
    if (off > 0 && 10 * off > std::ssize(values)) return true;
  }
  return false;
}

void set_expected(Probe& probe, const std::vector<ReferenceRun>& runs, double tolerance,
                  const KernelText& kernel, Reference& reference) {
  bool changes = false;
  std::size_t count = 0;
  for (std::size_t i = 0; i < probe.memory.size(); ++i) {
    ProbeMemory& memory = probe.memory[i];
    const std::string& bytes = runs.front().result.contents.at(i);
    const MemoryLayout layout = layout_of(probe, i, kernel);
    if (bytes == memory.bytes && (!layout.element.writable || memory.is_image())) continue;
    memory.expected = values_near(bytes, layout, tolerance);
    reference.disputed += std::erase_if(memory.expected, [&](const Expected& value) {
      return !value.accepts(bits_at(runs.back().result.contents.at(i), value.offset, value.type));
    });
    changes = changes || std::ranges::any_of(memory.expected, [&](const Expected& value) {
                return differ(bytes, memory.bytes, value);
              });
    count += memory.expected.size();
  }
  if (count > max_probe_expected) {
    throw bad_input("{}: its outputs have over {} values; make the launch smaller", probe.file,
                    max_probe_expected);
  }
  if (!changes) {
    throw Error(
        ExitStatus::nothing_tested,
        reference.disputed > 0
            ? "the witness and Oclgrind agree on no result, so nothing can be expected"
            : fmt::format("on {}, the kernel changes no memory, so there is nothing to check",
                          runs.front().source));
  }
  probe.text = to_text(probe);
}

}  // namespace

Reference expect_from_reference(Probe& probe, const ReferenceSettings& settings) {
  Reference reference;
  const std::optional<ReferenceRun> oclgrind = ask_oclgrind(probe, settings, reference);
  if (!reference.kernel_fault.empty()) return reference;

  std::vector<ReferenceRun> runs;
  const auto ask = [&](const std::string& source, const Device& device, const Probe& own) {
    const Result result = Replayer(device, settings.timeout).run(reading_everything(own));
    if (result.verdict != Verdict::pass) {
      const bool refused = result.verdict == Verdict::build_error;
      throw Error(ExitStatus::nothing_tested,
                  fmt::format("there are no values to expect, since {} gives {}: {}{}\n{}", source,
                              to_string(result.verdict), result.detail,
                              refused ? "" : "; name another driver with --witness", result.log));
    }
    runs.push_back({source, result});
  };
  if (settings.witness) ask(driver_title(*settings.witness), *settings.witness, probe);
  if (oclgrind && !settings.unoptimised && !is_oclgrind(settings.witness.value_or(settings.device)))
    runs.push_back(*oclgrind);
  if (runs.empty())
    ask("the same driver, unoptimised", settings.device, with_option(probe, unoptimised_option));

  const KernelText kernel(probe);
  reference.inexact = settings.tolerance > 0 && has_floating_point(kernel);
  set_expected(probe, runs, reference.inexact ? settings.tolerance : 0, kernel, reference);
  reference.contents = runs.front().result.contents;
  reference.source = join(runs, " and ", &ReferenceRun::source);
  if (reference.disputed > 0)
    reference.source += fmt::format(", but for {} values on which they differ", reference.disputed);
  reference.leeway = reference.inexact ? fmt::format("{:g} of each real, and 1 of a char or short",
                                                     settings.tolerance)
                                       : "none";
  reference.device_dependence = device_dependence_of(probe, kernel);
  return reference;
}

void downgrade_doubtful(Result& result, const Probe& probe, const Reference& reference) {
  std::string doubt;
  if (result.verdict == Verdict::pass && reference.disputed > 0) {
    doubt = "the references differ, so a part of the result is unchecked";
  } else if (result.verdict == Verdict::pass && too_many_off_by_one(result, probe, reference)) {
    doubt = "over a tenth of a buffer's integers are off by one; --tolerance 0 demands every bit";
  } else if (result.verdict == Verdict::fail && !result.contents.empty()) {
    double wrong = 0;
    double all = 0;
    for (std::size_t i = 0; i < probe.memory.size(); ++i) {
      for (const Expected& value : probe.memory[i].expected) {
        ++all;
        wrong += value.accepts(bits_at(result.contents[i], value.offset, value.type)) ? 0 : 1;
      }
    }
    if (reference.inexact && wrong < share_from_rounding * all)
      doubt = "rounding alone may turn so few values; --tolerance 0 demands every bit";
    if (!reference.device_dependence.empty())
      doubt = "sound drivers may differ, since " + reference.device_dependence;
    if (wrong == 0) doubt.clear();  // it wrote past a buffer
  }
  if (doubt.empty()) return;
  result.verdict = Verdict::inconclusive;
  result.detail = result.detail.empty() ? doubt : fmt::format("{}; but {}", result.detail, doubt);
}

}  // namespace smallptcl::inline diagnose
