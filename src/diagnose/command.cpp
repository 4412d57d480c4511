#include "diagnose/diagnose.hpp"

#include <algorithm>
#include <utility>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "diagnose/report/report.hpp"
#include "diagnose/shrink_inputs.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"
#include "verify/selection.hpp"
#include "worker/device_list.hpp"
#include "worker/registry.hpp"
#include "reduce/oclgrind.hpp"
#include "verify/runner.hpp"

namespace smallptcl::inline diagnose {
namespace {



class DiagnoseCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("case", "CASE", case_,
                 "A tracer case or a probe, as verify names it; or a probe's file");
    options.require("case");
    options.text("-o,--output", "DIR", folder_, "A new or empty folder for the bug report");
    options.require("--output");
    device_.declare(options);
    options.texts("--probes", "DIR", probe_folders_, "A folder with probes of your own");
    options.duration("--timeout", settings_.timeout, "For each build and each run (120s)");
    declare_effort(options, settings_.effort);
    options.duration("--budget", settings_.budget,
                     "After this long, try only the likeliest cures (45s)");
    options.text("--witness", "SEL", witness_,
                 "A sound device of another driver, or that driver's library");
    options.flag("--reduce", reduce_,
                 "Shrink the inputs and the kernel; needs C-Vise and Oclgrind");
    options.duration("--reduce-budget", reduce_budget_, "Stop reducing after this long (15m)");
  }

  ExitStatus run() override {
    const Case test = find_case(case_, probe_folders_);
    require_fresh_folder(folder_);
    const Device device = device_.one_to_test();
    const std::vector<Device> witnesses = possible_witnesses(device);
    std::optional<Device> oclgrind;
    if (reduce_) {
      require_reduction_tools();
      oclgrind = find_oclgrind();
    }

    settings_.on_progress = tell;
    BugReport bug{diagnose_case(test, device, settings_), settings_.timeout};
    const Verdict verdict = bug.diagnosis.result.verdict;
    if (!is_fault(verdict)) {
      fmt::print("{}", diagnosis_summary(bug));
      const bool passed = verdict == Verdict::pass;
      tell(passed ? "the case passes, so no folder was written" : "no folder was written");
      return device_.status(passed ? ExitStatus::good : ExitStatus::nothing_tested);
    }
    for (const Device& witness : witnesses) {
      bug.witness = witness;
      bug.on_witness = Replayer(witness, settings_.timeout).run(bug.diagnosis.reproducer.probe);
      if (bug.on_witness.verdict == Verdict::pass) break;
    }
    require_fresh_folder(folder_);  // something may have been put there meanwhile
    write_folder(folder_, bug);
    if (oclgrind) shrink(test, bug, *oclgrind);
    fmt::print("{}folder: {}\n", diagnosis_summary(bug), printable_line(folder_));
    return ExitStatus::driver_fault;
  }

 private:
  /// Those of --icd, then the registered ones.
  std::vector<Device> devices_at_hand() const {
    std::vector<Device> devices = list_devices(device_.icds).devices;
    if (device_.icds.empty()) return devices;
    for (const Device& device : list_devices({}).devices) devices.push_back(device);
    return devices;
  }

  std::vector<Device> possible_witnesses(const Device& faulty) const {
    if (witness_.empty() && !reduce_) return {};
    std::vector<Device> devices;
    if (witness_.find_first_of("/\\") != std::string::npos || glob_matches("*.so*", witness_)) {
      devices = select_devices(list_devices({witness_}), "");
    } else {
      try {
        devices = select_devices({devices_at_hand()}, witness_);
      } catch (const Error&) {
        throw bad_input("--witness: '{}' matches no device; `smallptcl devices` lists them",
                        witness_);
      }
    }
    std::erase_if(devices, [&](const Device& device) {
      const bool same = device.info.platform == faulty.info.platform &&
                        device.info.driver_version == faulty.info.driver_version;
      return same || (witness_.empty() && is_oclgrind(device));
    });
    if (devices.empty()) {
      throw bad_input("the witness must be of a second driver; name its library with --witness");
    }
    return devices;
  }

  Device find_oclgrind() const {
    std::vector<Device> devices = devices_at_hand();
    for (const std::string& library : other_known_libraries({})) {
      if (library.find("oclgrind") == std::string::npos) continue;
      for (const Device& device : list_devices({library}).devices) devices.push_back(device);
    }
    const auto found = std::ranges::find_if(devices, is_oclgrind);
    if (found != devices.end()) return *found;
    throw Error(ExitStatus::nothing_tested,
                "--reduce needs Oclgrind; install oclgrind, or name its library with --icd");
  }

  void shrink(const Case& test, BugReport& bug, const Device& oclgrind) const {
    if (!bug.diagnosis.reproduced()) {
      bug.reduction = {.ending = "the replay does not fail, so there is nothing to keep"};
    } else if (!bug.witness || bug.on_witness.verdict != Verdict::pass) {
      bug.reduction = {.ending = "no witness passes the reproducer; name one with --witness"};
    } else {
      tell("reducing; Ctrl-C keeps the best so far");
      catch_interrupts();
      std::size_t lines = 0;
      const auto keep = [&](const Reduction& so_far) {
        bug.reduction = so_far;
        write_folder(folder_, bug);
        const std::size_t now = so_far.best ? kernel_lines(so_far.best->probe) : lines;
        if (std::exchange(lines, now) == now) return;
        tell(fmt::format("{:.0f} s, {} trials: {} lines", so_far.seconds, so_far.trials, now));
      };
      ReduceSettings settings{bug.diagnosis.device, *bug.witness,   oclgrind,
                              settings_.timeout,    reduce_budget_, keep};
 settings.jobs = job_count({});
      if (const auto* const tracer = std::get_if<TracerCase>(&test.what)) {
        settings.cut_inputs =
            std::bind_front(shrink_inputs, std::cref(bug.diagnosis), tracer->scene);
      }
      bug.reduction = reduce_reproducer(bug.diagnosis.reproducer, settings);
    }
    write_folder(folder_, bug);
  }

  std::string case_, folder_, witness_;
  DeviceChoice device_;
  std::vector<std::string> probe_folders_;
  DiagnoseSettings settings_;
  bool reduce_ = false;
  double reduce_budget_ = ReduceSettings{}.budget;
};

const bool has_diagnose = register_command<DiagnoseCommand>(
    "diagnose", "Turns a failing case into a bug report that a vendor can run.");

}  // namespace
}  // namespace smallptcl::inline diagnose
