#include <algorithm>
#include <filesystem>
#include <utility>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "report/commands.hpp"
#include "scene/load.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/text.hpp"
#include "verify/report/report.hpp"
#include "verify/selection.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline verify {
namespace {

/// The glob is in lower case, so a scene's file cannot be looked for.
bool names_a_tracer(const std::string& glob) {
  const TracerSpec spec = parse_tracer_spec(glob);
  return lower_case(spec.name()) == glob && (!extension_of(spec.scene).empty() ||
                                             std::ranges::count(builtin_scenes(), spec.scene) > 0);
}

KnownFailures read_known_failures(const std::string& path) {
  return {read_file(path, 1U << 24), path};
}

/// What `git bisect run` makes of an exit status.
enum BisectStatus { bisect_good = 0, bisect_bad = 1, bisect_skip = 125, bisect_abort = 255 };

BisectStatus bisect_status(const VerifyRun& run) {
  for (const DeviceResults& device : run.results) {
    for (const CaseResult& result : device.cases) {
      if (result.failed() && result.new_failure()) return bisect_bad;
    }
  }
  const auto undecided = [](const DeviceResults& device) {
    return std::ranges::any_of(device.cases, [](const CaseResult& result) {
      return !result.decided() && !result.expectation.accepts(result.verdict);
    });
  };
  return status_of(run) != ExitStatus::good || std::ranges::any_of(run.results, undecided)
             ? bisect_skip
             : bisect_good;
}

class VerifyCommand : public Command {
 public:
  void declare(Options& options) override {
    device_.declare(options, {"all"});
    options.flag("--full", selection_.full,
                 "Add a pairwise set of variants, more seeds and more probes");
    declare_effort(options, settings_.effort);
    options.texts("--filter", "GLOB", selection_.filters, "Only the cases that match; may repeat");
    options.flag("--list", list_, "Print the cases' names, and run none");
    options.shard(selection_.shard, selection_.shards, "Only every Nth case, from the Ith");
    options.number("--jobs", settings_.jobs, 1, 1024,
                   "Workers at once (as cores and memory allow)");
    options.duration("--timeout", settings_.timeout, "For each build and each run (300s)");
    options.texts("--probes", "DIR", selection_.probe_folders,
                  "Also run the probes (.cl files) in this folder");
    options.text("--expect", "FILE", expect_, "Known failures, which do not fail the run");
    options.text("--write-expect", "FILE", write_expect_,
                 "Write the list under which this run is green");
    options.text("--json", "FILE", json_, "Write a report as JSON");
    options.text("--junit", "FILE", junit_, "Write a report as JUnit XML");
    options.text("--html", "FILE", html_, "Write a report as one HTML page");
    options.flag("--bisect", bisect_,
                 "Exit as `git bisect run` wants: 125 if the cases could not be tested");
  }

  ExitStatus run() override {
    try {
      return run_cases();
    } catch (const Error& error) {
      if (!bisect_) throw;
      // A slip in the command would be the same at every commit, but the driver changes.
      throw Error(static_cast<ExitStatus>(asked_drivers_ ? bisect_skip : bisect_abort),
                  error.what());
    }
  }

 private:
  ExitStatus run_cases() {
    const std::vector<Case> cases = select_cases(selection_);
    if (list_) {
      for (const Case& test : cases) print_out("{}\n", printable_line(test.name));
      return ExitStatus::good;
    }
    if (!expect_.empty()) settings_.known = read_known_failures(expect_);
    if (!expect_.empty() && expect_ != write_expect_) protect_input(expect_);
    require_outputs({json_, junit_, html_, write_expect_});
    std::error_code absent;
    const bool updates = std::filesystem::is_regular_file(write_expect_, absent);
    earlier_ = updates ? read_known_failures(write_expect_) : settings_.known;
    asked_drivers_ = true;
    VerifyRun run{device_.all(settings_.timeout), settings_.effort};
    run.shards = {selection_.shards, {selection_.shard}};
    if (selection_.shards > 1) run.selection = digest_of(selection_);
    run.compares_drivers = device_.icds.size() > 1;
    check_list(run);
    const std::vector<Device>& devices = run.listing.devices;

    std::size_t done = 0;
    settings_.on_result = [&](const Device& device, const CaseResult& result) {
      if (result.skipped) return;
      say(fmt::format("[{}/{}] device {}  {}: {}", ++done, cases.size() * devices.size(),
                      device.index, printable_line(result.name), verdict_label(result)));
    };
    settings_.on_progress = [&](const std::vector<DeviceResults>& so_far) {
      if (json_.empty() && junit_.empty() && html_.empty()) return;
      VerifyRun unfinished = run;
      unfinished.results = so_far;
      unfinished.finished = false;
      unfinished.gap = "the run is unfinished";
      for (DeviceResults& own : unfinished.results) annotate(own);
      write_reports(unfinished);
    };
    catch_interrupts();
    run.results = run_verify(devices, cases, settings_);

    for (DeviceResults& own : run.results) annotate(own);
    print_text(verify_summary(run));
    write_reports(run);
    if (!write_expect_.empty()) write_list(run);
    if (!bisect_) return status_of(run);
    return static_cast<ExitStatus>(interrupted() ? bisect_abort : bisect_status(run));
  }

  /// Gives each case its place among all shards, and each failure its command.
  void annotate(DeviceResults& own) const {
    std::size_t position = selection_.shard - 1;
    for (CaseResult& result : own.cases) {
      result.position = std::exchange(position, position + selection_.shards);
      if (!result.failed() || result.name.starts_with("interop/")) continue;
      std::vector<std::string> words{"diagnose", result.name, "-o", "bug"};
      if (result.name.starts_with("probe/")) {
        for (const std::string& folder : selection_.probe_folders)
          words.insert(words.end(), {"--probes", folder});
      } else if (settings_.effort != Effort::normal) {
        words.insert(
            words.end(),
            {"--effort", std::string(effort_names.at(static_cast<std::size_t>(settings_.effort)))});
      }
      if (settings_.timeout != CaseSettings{}.timeout)
        words.insert(words.end(), {"--timeout", fmt::format("{:.3f}", settings_.timeout)});
      result.diagnose_command = command_on(own.device, words);
    }
  }

  void write_reports(const VerifyRun& run) const {
    write_text(json_, [&] { return verify_json(run); }, run.finished);
    write_text(junit_, [&] { return verify_junit(run); }, run.finished);
    write_text(html_, [&] { return verify_html(run); }, run.finished);
  }

  void write_list(const VerifyRun& run) const {
    if (const auto observed = observed_in(run)) {
      write_text(write_expect_, [&] { return earlier_.updated(*observed); });
    } else {
      tell(fmt::format("{} was not written, since the run is incomplete", write_expect_));
    }
  }

  /// Sets the known failures beside the cases and the devices.
  void check_list(VerifyRun& run) const {
    if (expect_.empty()) return;
    const std::vector<std::string> names = case_names(selection_.probe_folders);
    run.warnings = settings_.known.stray_entries([&](const std::string& glob) {
      const auto named = [&](const std::string& name) {
        return glob_matches(glob, lower_case(name));
      };
      try {
        return std::ranges::any_of(names, named) || names_a_tracer(glob);
      } catch (const Error&) {
        return false;
      }
    });
    std::vector<DeviceInfo> devices(run.listing.devices.size());
    std::ranges::transform(run.listing.devices, devices.begin(), &Device::info);
    const auto [absent, any_present] = settings_.known.required_devices(devices);
    const bool narrowed = (!device_.selector.empty() || !device_.icds.empty()) && any_present;
    std::ranges::copy(absent, std::back_inserter(narrowed ? run.warnings : run.missing));
  }

  DeviceChoice device_;
  VerifySettings settings_;
  KnownFailures earlier_;  ///< what --write-expect goes on from
  Selection selection_;
  bool list_ = false, bisect_ = false, asked_drivers_ = false;
  std::string expect_, write_expect_, json_, junit_, html_;
};

const bool has_verify = register_command<VerifyCommand>(
    "verify", "Holds many ways of writing the tracer to the oracle's bits, on every device.");

}  // namespace
}  // namespace smallptcl::inline verify
