#include "verify/report/report.hpp"

#include <algorithm>
#include <filesystem>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"
#include "verify/selection.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline verify {
namespace {

class VerifyCommand : public Command {
 public:
  void declare(Options& options) override {
    device_.declare(options);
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
  }

  ExitStatus run() override {
    const std::vector<Case> cases = select_cases(selection_);
    if (list_) {
      for (const Case& test : cases) fmt::print("{}\n", printable_line(test.name));
      return ExitStatus::good;
    }
    if (!expect_.empty()) settings_.known = {read_file(expect_, 1U << 24), expect_};
    require_outputs({json_, junit_, html_, write_expect_}, write_expect_ == expect_ ? "" : expect_);
    std::error_code absent;
    const bool updates = std::filesystem::is_regular_file(write_expect_, absent);
    const std::string& earlier = updates ? write_expect_ : expect_;
    if (!earlier.empty()) earlier_ = {read_file(earlier, 1U << 24), earlier};
    VerifyRun run{device_.all(settings_.timeout), settings_.effort};
    check_list(run);
    const std::vector<Device>& devices = run.listing.devices;

    std::size_t done = 0;
    settings_.on_result = [&](const Device& device, const CaseResult& result) {
      if (result.skipped) return;
      say(fmt::format("[{}/{}] device {}  {}: {}", ++done, cases.size() * devices.size(),
                      device.index, printable_line(result.name), verdict_label(result)));
    };
    catch_interrupts();
    run.results = run_verify(devices, cases, settings_);

    fmt::print("{}", verify_summary(run));
    if (!json_.empty()) write_file(json_, verify_json(run));
    if (!junit_.empty()) write_file(junit_, verify_junit(run));
    if (!html_.empty()) write_file(html_, verify_html(run));
    if (!write_expect_.empty()) write_list(run);
    return status_of(run);
  }

 private:
  void write_list(const VerifyRun& run) const {
    if (const auto observed = observed_in(run)) {
      write_file(write_expect_, earlier_.updated(*observed));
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
        return std::ranges::any_of(names, named) || parse_tracer_spec(glob).name() == glob;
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
  bool list_ = false;
  std::string expect_, write_expect_, json_, junit_, html_;
};

const bool has_verify = register_command<VerifyCommand>(
    "verify", "Holds many ways of writing the tracer to the oracle's bits, on every device.");

}  // namespace
}  // namespace smallptcl::inline verify
