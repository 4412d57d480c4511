#include "cli/command.hpp"
#include "cli/choices.hpp"
#include "scene/load.hpp"
#include "stress/report/live.hpp"
#include "stress/report/report.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"

namespace smallptcl::inline stress {
namespace {

class StressCommand : public Command {
 public:
  void declare(Options& options) override {
    options.text("scene,--scene", "SCENE", settings_.scene,
                 "Trace this scene alone: a built-in one, or a .toml or .scn file");
    device_.declare(options, {"all"});
    options.duration("--duration", settings_.seconds, "How long to go on (10m; 1s for a replay)");
    options.choice("--load", load_, {"mixed", "compute"},
                   "Load the driver too, or only the chip (mixed)");
    options.size(
        "--memory", memory_.bytes, memory_.share,
        "Device memory for the mixed load's films, such as 4G or 80% (at most 1G; 256M on a CPU)");
    options.flag("--keep-going", settings_.keep_going, "Go on after a fault");
    options.number("--seed", settings_.seed, 0, ~0U, "Chooses the mix and the jobs (0)");
    options.text("--variant", "NAME", settings_.variant, "Use this exact kernel alone");
    options.duration("--timeout", timeout_,
                     "Time without progress that is a hang (60s; 5m in a build)");
    options.custom(
        "--replay", "ROUND",
        [this](const std::string& text) { settings_.replay = parse_round_plan(text); },
        "Run only this round, as a fault's report names it");
    options.text("--evidence", "DIR", evidence_, "Where to save faults (smallptcl-evidence)");
    options.text("--json", "FILE", json_, "Write a report as JSON");
    options.text("--html", "FILE", html_, "Write a report as one HTML page");
  }

  ExitStatus run() override {
    complete_settings();
    const DeviceList listing = device_.all(settings_.timeouts.running);
    const std::vector<StressTarget> targets =
        share_out_memory(listing.devices, memory_, free_host_memory());

    LiveLines live;
    UpdatePace pace(1);
    const StressListener listener{
        [&](const std::vector<StressRecord>& records) {
          live.show(records);
          pace.offer([&] { write_reports(unfinished_report(settings_, listing, records)); });
        },
        [&](const StressTarget& target, StressFault& fault, const ProgramSource& source) {
          add_commands(target, fault, settings_.timeouts);
          fault.evidence = save_evidence(evidence_, target.device, fault, source);
        }};
    catch_interrupts();
    const std::vector<StressRecord> records = run_stress(targets, settings_, listener);

    const StressReport report{settings_, listing, records, interrupted()};
    print_text(stress_summary(report));
    write_reports(report);
    return report.status();
  }

 private:
  void write_reports(const StressReport& report) const {
    write_text(json_, [&] { return json_text(stress_values(report)); }, report.finished);
    write_text(html_, [&] { return stress_html(report); }, report.finished);
  }

  /// Refuses now what would otherwise fail hours later.
  void complete_settings() {
    if (settings_.replay && !(settings_.variant.empty() && settings_.scene.empty())) {
      throw bad_input(
          "--replay names its own variant and scene; leave out --variant and the scene");
    }
    if (!settings_.scene.empty()) load_scene(settings_.scene);
    settings_.mixed = load_ == "mixed";
    if (settings_.seconds == 0) settings_.seconds = settings_.replay ? 1 : 600;
    if (timeout_ > 0) settings_.timeouts = {timeout_, timeout_};
    require_outputs({json_, html_});
    // A run from a folder that is read-only is still worth having; a fault there gets a warning.
    if (!evidence_.empty()) require_writable_folder(evidence_);
    if (evidence_.empty()) evidence_ = "smallptcl-evidence";
  }

  DeviceChoice device_;
  StressSettings settings_;
  std::string load_ = "mixed";
  MemoryRequest memory_;
  double timeout_ = 0;
  std::string evidence_, json_, html_;
};

const bool has_stress = register_command<StressCommand>(
    "stress", "Keeps every device under load, and checks each result against the oracle.");

}  // namespace
}  // namespace smallptcl::inline stress
