#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <utility>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "diagnose/intermediate_code.hpp"
#include "diagnose/own_kernel.hpp"
#include "diagnose/report/report.hpp"
#include "diagnose/second_drivers.hpp"
#include "diagnose/shrink_inputs.hpp"
#include "triage/site.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "verify/runner.hpp"
#include "verify/selection.hpp"

namespace smallptcl::inline diagnose {
namespace {

constexpr std::string_view own_witness = "unoptimised";

class DiagnoseCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("case", "CASE", case_,
                 "A tracer case or a probe, as verify names it; or a kernel's file");
    options.require("case");
    options.text("-o,--output", "DIR", folder_, "A new or empty folder for the bug report");
    options.require("--output");
    device_.declare(options, {});
    options.texts("--probes", "DIR", probe_folders_, "A folder with probes of your own");
    options.duration("--timeout", settings_.timeout, "For each build and each run (120s)");
    declare_effort(options, settings_.effort);
    options.duration("--budget", settings_.budget,
                     "After this long, try only the likeliest cures (45s)");
    options.texts("--try-env", "NAME=VALUE", settings_.variables_to_try,
                  "See whether this setting cures it; may repeat");
    options.text("--witness", "SEL", witness_,
                 "A sound device of another driver, that driver's library, or unoptimised");
    options.custom("--tolerance", "SHARE", std::bind_front(&DiagnoseCommand::read_tolerance, this),
                   "How far the reals of a kernel without @expect may be off (0.001)");
    options.flag("--no-oclgrind", no_oclgrind_, "Do not have Oclgrind check such a kernel");
    options.flag("--reduce", reduce_,
                 "Shrink the inputs and the kernel; needs C-Vise and Oclgrind");
    options.flag("--resume", resume_, "Go on with the reduction that is in the folder");
    options.duration("--reduce-budget", reduce_budget_, "Stop reducing after this long (15m)");
    options.number("--jobs", jobs_, 1, 1024,
                   "Trials of a reduction at once (as cores and memory allow)");
  }

  ExitStatus run() override {
    check_options();
    Case test = extension_of(case_) == ".cl" ? Case{case_, load_own_kernel(case_, tell)}
                                             : find_case(case_, probe_folders_);
    std::optional<Reduction> earlier;
    if (resume_) {
      earlier = read_reduction(folder_, test.name);
    } else {
      require_fresh_folder(folder_);
    }
    const Device device = device_.one_to_test();
    auto* const probe = std::get_if<Probe>(&test.what);
    const bool needs_reference = probe != nullptr && !probe->expects_anything();
    find_second_drivers(device, needs_reference);
    if (needs_reference && !take_reference(*probe, device)) return ExitStatus::bad_input;

    settings_.on_progress = tell;
    settings_.on_finding = [&](const Diagnosis& so_far) {
      if (!resume_) save({so_far, settings_.timeout}, false);
    };
    catch_interrupts();
    BugReport bug{diagnose_case(test, device, settings_), settings_.timeout};
    const Verdict verdict = bug.diagnosis.result.verdict;
    if (!is_fault(verdict)) {
      print_text(diagnosis_summary(bug));
      const bool passed = verdict == Verdict::pass;
      tell(passed ? "the case passes, so no folder was written" : "no folder was written");
      return device_.status(passed ? ExitStatus::good : ExitStatus::nothing_tested);
    }
    try {
      complete(test, bug, earlier);
    } catch (const Interrupted&) {
      if (bug.reduction) bug.reduction->ending = "interrupted";
    }
    // The folder of an earlier reduction stays as it is until that has been taken up.
    if (!resume_ || bug.reduction)
      write_output(folder_, true, [&] { save(bug, !interrupted() || bug.reduction); });
    print_out("{}folder: {}\n", diagnosis_summary(bug), printable_line(folder_));
    return ExitStatus::driver_fault;
  }

 private:
  void save(BugReport bug, bool finished) {
    // Something may have been put there meanwhile.
    if (!resume_ && !owns_folder_) require_fresh_folder(folder_);
    owns_folder_ = true;
    bug.finished = finished;
    write_folder(folder_, bug);
  }

  void complete(const Case& test, BugReport& bug, const std::optional<Reduction>& earlier) {
    for (const Device& witness : witnesses_) {
      bug.on_witness = Replayer(witness, settings_.timeout).run(bug.diagnosis.reproducer.probe);
      bug.witness = witness;
      if (bug.on_witness.verdict == Verdict::pass) break;
    }
    if (earlier) take_up(*earlier, bug);
    save(bug, true);
    if (reduce_) shrink(test, bug);
    add_intermediate_code(bug);
  }

  void read_tolerance(const std::string& given) {
    tolerance_ = parse_number<double>(given).value_or(-1);
    if (tolerance_ >= 0 && tolerance_ < 1) return;
    throw bad_input("'{}' is not a share from 0 to below 1, such as 1e-5", given);
  }

  void check_options() {
    reduce_ = reduce_ || resume_;
    for (const std::string& setting : settings_.variables_to_try) {
      const std::size_t length = leading_name(setting).size();
      if (length == 0 || setting.find('=') != length)
        throw bad_input("--try-env: '{}' is not NAME=VALUE", setting);
    }
  }

  void find_second_drivers(const Device& device, bool needs_reference) {
    if (witness_ == own_witness && (reduce_ || !needs_reference))
      throw bad_input("--witness {} is for a kernel without @expect, and not for --reduce",
                      own_witness);
    if (witness_ != own_witness && (reduce_ || !witness_.empty()))
      witnesses_ = find_witnesses(witness_, device, device_.icds);
    if (reduce_) require_reduction_tools();
    if (reduce_ || (needs_reference && !no_oclgrind_)) oclgrind_ = find_oclgrind(device_.icds);
    if (reduce_ && !oclgrind_) {
      throw Error(ExitStatus::nothing_tested,
                  "--reduce needs Oclgrind; install oclgrind, or name its library with --icd");
    }
  }

  /// False if the kernel itself is at fault.
  bool take_reference(Probe& probe, const Device& device) {
    tell("finding values to expect");
    ReferenceSettings settings{.device = device,
                               .oclgrind = no_oclgrind_ ? std::nullopt : oclgrind_,
                               .unoptimised = witness_ == own_witness,
                               .timeout = settings_.timeout,
                               .tolerance = tolerance_};
    if (!witness_.empty() && !witnesses_.empty()) settings.witness = witnesses_.front();
    const Reference& reference =
        settings_.reference.emplace(expect_from_reference(probe, settings));
    if (reference.kernel_fault.empty()) return true;
    print_out("verdict: the kernel is at fault, not the driver\nkernel: {}\n",
              printable_line(reference.kernel_fault));
    tell("no folder was written; if Oclgrind is mistaken, add --no-oclgrind");
    return false;
  }

  void take_up(Reduction earlier, BugReport& bug) const {
    const Reproducer& first = bug.diagnosis.reproducer;
    if (earlier.best) {
      Result& result = earlier.best->result;
      result = Replayer(bug.diagnosis.device, settings_.timeout).run(earlier.best->probe);
      if (!fail_the_same_way(result, first.result)) {
        throw bad_input(
            "--resume: repro.cl in {} does not fail as the case does; its verdict is {}", folder_,
            to_string(result.verdict));
      }
    }
    earlier.lines_before = kernel_lines(first.probe);
    bug.reduction = std::move(earlier);
  }

  void shrink(const Case& test, BugReport& bug) const {
    if (!bug.reduction) bug.reduction.emplace();
    if (!bug.diagnosis.reproduced()) {
      bug.reduction->ending = "the replay does not fail, so there is nothing to keep";
      return;
    }
    if (!bug.witness || !oclgrind_ || bug.on_witness.verdict != Verdict::pass) {
      bug.reduction->ending = "no witness passes the reproducer; name one with --witness";
      return;
    }
    tell("reducing; Ctrl-C keeps the best so far, and --resume goes on from it");
    Stopwatch since_told;
    const auto keep = [&](const Reduction& so_far) {
      bug.reduction = so_far;
      write_folder(folder_, bug);
      if (!so_far.best || since_told.seconds() < 5) return;
      since_told = {};
      tell(fmt::format("{:.0f} s, {} trials: {} lines", so_far.seconds, so_far.trials,
                       kernel_lines(so_far.best->probe)));
    };
    ReduceSettings settings{bug.diagnosis.device, *bug.witness,   *oclgrind_,
                            settings_.timeout,    reduce_budget_, keep};
    // On a GPU, one trial's crash or hang may spoil those beside it.
    const Verdict verdict = bug.diagnosis.reproducer.result.verdict;
    const bool alone = bug.diagnosis.device.info.kind == DeviceKind::gpu && !is_contained(verdict);
    settings.jobs = jobs_ > 0 ? jobs_ : (alone ? 1 : job_count({}));
    settings.earlier = *bug.reduction;
    if (const auto* const tracer = std::get_if<TracerCase>(&test.what)) {
      settings.cut_inputs = std::bind_front(shrink_inputs, std::cref(bug.diagnosis), tracer->scene);
    }
    bug.reduction = reduce_reproducer(bug.diagnosis.reproducer, settings);
    write_folder(folder_, bug);
  }

  void add_intermediate_code(BugReport& bug) const {
    const Reproducer& last =
        bug.reduction && bug.reduction->best ? *bug.reduction->best : bug.diagnosis.reproducer;
    if (last.result.verdict != Verdict::timeout)
      bug.intermediate_code =
          intermediate_code(last.probe, bug.diagnosis.device, settings_.timeout);
    write_intermediate_code(folder_, bug);
  }

  std::string case_, folder_, witness_;
  DeviceChoice device_;
  std::vector<std::string> probe_folders_;
  DiagnoseSettings settings_;
  double tolerance_ = ReferenceSettings{}.tolerance;
  bool owns_folder_ = false, reduce_ = false, resume_ = false, no_oclgrind_ = false;
  double reduce_budget_ = ReduceSettings{}.budget;
  std::uint32_t jobs_ = 0;
  std::vector<Device> witnesses_;
  std::optional<Device> oclgrind_;
};

const bool has_diagnose = register_command<DiagnoseCommand>(
    "diagnose", "Turns a failing case or kernel into a bug report that a vendor can run.");

}  // namespace
}  // namespace smallptcl::inline diagnose
