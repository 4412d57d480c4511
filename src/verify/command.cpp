#include "verify/report/report.hpp"

#include <algorithm>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "cli/window.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"
#include "verify/probe_case.hpp"
#include "verify/tracer_case.hpp"

namespace smallptcl::inline verify {
namespace {

class VerifyCommand : public Command {
 public:
  void declare(Options& options) override {
    device_.declare(options);
    options.flag("--full", full_, "Add a pairwise set of variants, and more seeds");
    declare_effort(options, settings_.effort);
    options.texts("--filter", "GLOB", filters_, "Only the cases that match; may repeat");
    options.flag("--list", list_, "Print the cases' names, and run none");
    options.custom(
        "--shard", "I/N", [this](const std::string& text) { read_shard(text); },
        "Only every Nth case, from the Ith; I is from 1 to N");
    options.duration("--timeout", settings_.timeout, "For each build and each run (300s)");
    options.texts("--probes", "DIR", probe_folders_,
                  "Also run the probes (.cl files) in this folder");
    options.text("--expect", "FILE", expect_, "Known failures, which do not fail the run");
    options.text("--write-expect", "FILE", write_expect_,
                 "Write the list under which this run is green");
    options.text("--json", "FILE", json_, "Write a report as JSON");
    options.text("--junit", "FILE", junit_, "Write a report as JUnit XML");
    options.text("--html", "FILE", html_, "Write a report as one HTML page");
  }

  ExitStatus run() override {
    const std::vector<Case> cases = chosen_cases();
    if (list_) {
      for (const Case& test : cases) fmt::print("{}\n", printable_line(test.name));
      return ExitStatus::good;
    }
    if (!expect_.empty()) settings_.known = {read_file(expect_, 1U << 24), expect_};
    for (const std::string& path : {json_, junit_, html_, write_expect_}) {
      if (!path.empty()) require_writable(path);
    }
    VerifyRun run{device_.all(settings_.timeout), settings_.effort, stray_entries()};
    const std::vector<Device>& devices = run.listing.devices;

    std::size_t done = 0;
    settings_.on_result = [&](const Device& device, const CaseResult& result) {
      if (result.skipped) return;
      fmt::print(stderr, "[{}/{}] device {}  {}: {}\n", ++done, cases.size() * devices.size(),
                 device.index, printable_line(result.name), verdict_label(result));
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
      write_file(write_expect_, settings_.known.updated(*observed));
    } else {
      tell(fmt::format("{} was not written, since the run is incomplete", write_expect_));
    }
  }

  std::vector<std::string> stray_entries() const {
    std::vector<std::string> names;
    return settings_.known.stray_entries([&](const std::string& glob) {
      const auto named = [&](const std::string& name) {
        return glob_matches(glob, lower_case(name));
      };
      if (std::ranges::any_of(known_names_, named)) return true;
      if (names.empty()) {
        for (const TracerSpec& spec : tracer_specs(true)) names.push_back(spec.name());
      }
      try {
        return std::ranges::any_of(names, named) || parse_tracer_spec(glob).name() == glob;
      } catch (const Error&) {
        return false;
      }
    });
  }

  void read_shard(const std::string& text) {
    const std::vector<std::string> parts = split(text, '/');
    if (parts.size() == 2) {
      shard_ = parse_number<std::size_t>(parts[0]).value_or(0);
      shards_ = parse_number<std::size_t>(parts[1]).value_or(0);
    }
    if (parts.size() != 2 || shard_ < 1 || shard_ > shards_) {
      throw bad_input("'{}' is not I/N with I from 1 to N, such as 1/4", text);
    }
  }

  /// A filter that spells out a tracer case brings it in, whether it is listed or not.
  std::vector<TracerSpec> specs() {
    std::vector<TracerSpec> specs = tracer_specs(full_);
    for (std::string& filter : filters_) {
      if (filter.find('=') == std::string::npos || !filter.starts_with("tracer/") ||
          filter.find_first_of("*?") != std::string::npos) {
        continue;
      }
      const TracerSpec spec = parse_tracer_spec(filter);
      filter = spec.name();
      if (std::ranges::count(specs, filter, &TracerSpec::name) == 0) specs.push_back(spec);
    }
    return specs;
  }

  std::vector<Case> chosen_cases() {
    std::vector<Case> cases = tracer_cases(specs());
    for (auto& [name, probe] : load_probes(probe_folders_)) {
      cases.push_back(probe_case(name, std::move(probe)));
    }
    std::ranges::move(interop_cases(), std::back_inserter(cases));
    for (const Case& test : cases) known_names_.push_back(test.name);
    const auto matches = [](const std::string& filter, const Case& test) {
      return glob_matches(filter, test.name);
    };
    for (const std::string& filter : filters_) {
      if (std::ranges::none_of(cases, std::bind_front(matches, filter))) {
        throw Error(ExitStatus::nothing_tested,
                    fmt::format("no case matches '{}'; --list shows their names", filter));
      }
    }
    std::vector<Case> chosen;
    std::size_t position = 0;
    for (const Case& test : cases) {
      const bool wanted =
          filters_.empty() ||
          std::ranges::any_of(filters_, [&](const auto& filter) { return matches(filter, test); });
      if (wanted && position++ % shards_ == shard_ - 1) chosen.push_back(test);
    }
    if (chosen.empty()) throw Error(ExitStatus::nothing_tested, "the shard has no case");
    return chosen;
  }

  DeviceChoice device_;
  VerifySettings settings_;
  bool full_ = false, list_ = false;
  std::vector<std::string> filters_, probe_folders_;
  std::vector<std::string> known_names_;  ///< of the cases before any is filtered out
  std::size_t shard_ = 1, shards_ = 1;
  std::string expect_, write_expect_, json_, junit_, html_;
};

const bool has_verify = register_command<VerifyCommand>(
    "verify", "Holds many ways of writing the tracer to the oracle's bits, on every device.");

}  // namespace
}  // namespace smallptcl::inline verify
