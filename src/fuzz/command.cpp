#include "cli/command.hpp"

#include "cli/choices.hpp"
#include "fuzz/report/report.hpp"
#include "report/progress.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

class FuzzCommand : public Command {
 public:
  void declare(Options& options) override {
    device_.declare(options);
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
    fmt::print("{}", fuzz_summary(record_of(run)));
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
    if (since_written_.seconds() > 30) {
      since_written_ = {};
      write_reports(run, false);
    }
    if (run.devices.empty() || (!terminal_ && since_shown_.seconds() < 10)) return;
    since_shown_ = {};
    std::string line = hours_minutes_seconds(run.devices.front().clock.seconds());
    for (const DeviceRun& each : run.devices)
      line += fmt::format("  device {}: {}", each.device.index, tally_of(record_of(each)));
    std::fputs((terminal_ ? "\r\x1b[?7l" + line + "\x1b[K\x1b[?7h" : line + "\n").c_str(), stderr);
  }

  /// A pipe or a device gets only the last report.
  void write_reports(const FuzzRun& run, bool finished) const {
    const auto wanted = [&](const std::string& path) {
      std::error_code absent;
      const auto type = std::filesystem::symlink_status(path, absent).type();
      return !path.empty() && (finished || absent || type == std::filesystem::file_type::regular);
    };
    if (wanted(json_)) write_json(json_, fuzz_values(record_of(run, finished)));
    if (finished && wanted(junit_)) write_file(junit_, fuzz_junit(record_of(run)));
    if (wanted(html_)) write_file(html_, fuzz_html(record_of(run, finished)));
  }

  DeviceChoice device_;
  FuzzSettings settings_;
  double duration_ = 0;
  bool emit_ = false;
  std::string json_, junit_, html_;
  bool terminal_ = stderr_is_terminal();
  Stopwatch since_shown_, since_written_;
};

const bool has_fuzz = register_command<FuzzCommand>(
    "fuzz", "Looks for compiler bugs with generated kernels, and leaves each as a small probe.");

}  // namespace
}  // namespace smallptcl::fuzz
