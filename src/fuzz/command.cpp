#include "cli/command.hpp"

#include "cli/choices.hpp"
#include "fuzz/report/report.hpp"
#include "report/progress.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

class FuzzCommand : public Command {
 public:
  void declare(Options& options) override {
    device_.declare(options, {"all"});
    options.text("-o,--output", "DIR", settings_.folder,
                 "The folder for the findings; a later run goes on from it");
    options.require("-o");
    options.duration("--duration", duration_, "How long to run (10m)");
    declare_number(options, "--count", settings_.count, 1, "Run that many programs instead");
    options.number("--seed", settings_.recipe.seed, 0, UINT32_MAX, "Chooses the programs (0)");
    declare_number(options, "--first", settings_.first, 0, "Begin with the program of that number");
    options.shard(settings_.shard, settings_.shards,
                  "Only the Ith of N disjoint shares of the programs");
    options.custom(
        "--with", "FEATURES",
        [this](const std::string& names) { settings_.recipe.always.add(names); },
        "Allow these in every program, such as barriers,structs");
    options.custom(
        "--without", "FEATURES",
        [this](const std::string& names) { settings_.recipe.never.add(names); },
        "Allow these in none");
    options.number("--jobs", settings_.jobs, 1, 1024,
                   "Workers at once (as cores and memory allow)");
    options.duration("--timeout", settings_.timeout, "For each build and each run (20s)");
    options.duration("--reduce-time", settings_.reduce_seconds, "For reducing each finding (55s)");
    options.number("--duplicates", settings_.kept_duplicates, 0, 10'000,
                   "How many duplicates of a finding to keep (3)");
    options.flag("--emit", emit_, "Write the programs of --count as probes, and run none");
    options.text("--json", "FILE", json_, "Write a report as JSON");
    options.text("--junit", "FILE", junit_, "Write a report as JUnit XML");
    options.text("--html", "FILE", html_, "Write a report as one HTML page");
  }

  ExitStatus run() override {
    if (duration_ > 0 && settings_.count) throw bad_input("give either --duration or --count");
    if (duration_ > 0) settings_.duration = duration_;
    if (settings_.folder.empty()) throw bad_input("-o needs the name of a folder");
    if (emit_ && !settings_.count) throw bad_input("--emit needs --count");
    if (emit_) {
      write_programs(settings_);
      return ExitStatus::good;
    }
    const Folder made(settings_.folder);  // which may be where the reports go
    require_outputs({json_, junit_, html_});
    FuzzRun run(settings_, device_.all(settings_.timeout));
    catch_interrupts();
    run_fuzz(run, [&] { tick(run); });
    if (terminal_) std::fputs("\n", stderr);
    print_text(fuzz_summary(record_of(run)));
    write_reports(run, true);
    return status_of(record_of(run));
  }

 private:
  static void declare_number(Options& options, const char* name,
                             std::optional<std::uint64_t>& target, std::uint64_t least,
                             const char* help) {
    const auto read = [&target, least](const std::string& given) {
      target = parse_number<std::uint64_t>(given);
      if (!target || target < least || target > std::uint64_t{1} << 48)
        throw bad_input("'{}' is not a whole number from {} to 2^48", printable_line(given), least);
    };
    options.custom(name, "N", read, help);
  }

  /// The live line is redrawn on a terminal, and otherwise printed every ten seconds.
  void tick(const FuzzRun& run) {
    pace_.offer([&] { write_reports(run, false); });
    if (run.devices.empty() || (!terminal_ && since_shown_.seconds() < 10)) return;
    since_shown_ = {};
    std::string line = hours_minutes_seconds(run.devices.front().clock.seconds());
    for (const DeviceRun& each : run.devices)
      line += fmt::format("  device {}: {}", each.device.index, tally_of(record_of(each)));
    std::fputs((terminal_ ? "\r\x1b[?7l" + line + "\x1b[K\x1b[?7h" : line + "\n").c_str(), stderr);
  }

  void write_reports(const FuzzRun& run, bool finished) const {
    const auto json = [&] {
      Json values = fuzz_values(record_of(run, finished));
      values["interrupted"] = interrupted() && !settings_.count &&
                              std::ranges::any_of(run.devices, [&](const DeviceRun& each) {
                                return each.clock.seconds() < settings_.duration;
                              });
      for (const DeviceRun& each : run.devices) {
        for (const Range& range :
             finished ? Progress().unfinished : each.schedule.progress().unfinished)
          values["running"].push_back(fmt::format("programs {} to {} on device {}", range.first,
                                                  range.end - 1, each.device.index));
      }
      return json_text(values);
    };
    write_text(json_, json, finished);
    write_text(junit_, [&] { return fuzz_junit(record_of(run, finished)); }, finished);
    write_text(html_, [&] { return fuzz_html(record_of(run, finished)); }, finished);
  }

  DeviceChoice device_;
  FuzzSettings settings_;
  double duration_ = 0;
  bool emit_ = false;
  std::string json_, junit_, html_;
  bool terminal_ = stderr_is_terminal();
  Stopwatch since_shown_;
  UpdatePace pace_{2};
};

const bool has_fuzz = register_command<FuzzCommand>(
    "fuzz", "Looks for compiler bugs with generated kernels, and leaves each as a small probe.");

}  // namespace
}  // namespace smallptcl::fuzz
