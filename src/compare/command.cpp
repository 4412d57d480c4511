#include <filesystem>

#include "cli/command.hpp"
#include "compare/comparison.hpp"
#include "image/file.hpp"
#include "measure/compare_benches.hpp"
#include "util/output.hpp"
#include "util/text.hpp"
#include "verify/report/changes_report.hpp"

namespace smallptcl::inline compare {
namespace {

bool same_file(const std::string& one, const std::string& other) {
  std::error_code absent;
  return std::filesystem::equivalent(one, other, absent);
}

std::string describe(const std::string& path, const Image& image) {
  std::vector<std::string> facts{fmt::format("{}x{}", image.width, image.height)};
  for (const char* key : {"scene", "spp", "seed", "math", "device", "tracer-version", "digest"}) {
    const auto note = image.notes.find(key);
    if (note != image.notes.end()) facts.push_back(fmt::format("{} {}", key, note->second));
  }
  return printable_line(fmt::format("{} ({})", path, join(facts, ", ")));
}

class Compare : public Command {
 public:
  void declare(Options& options) override {
    options.text("A", "FILE", first_,
                 "An image (PNG, PPM, PFM or EXR, from any renderer), or the older JSON report");
    options.text("B", "FILE", second_, "The image to compare with it, or the newer report");
    options.require("A");
    options.require("B");
    options.text("--diff", "FILE", map_, "Save a map of where they differ");
    options.flag("--bitwise", bitwise_, "Demand the same bits, not just the same picture");
    options.text("--json", "FILE", json_, "For reports: write the changes as JSON");
    options.text("--html", "FILE", html_, "For reports: write them as one HTML page");
    options.flag("--fail-on-time", times_count_,
                 "For reports of verify: a longer time is worse too");
  }

  ExitStatus run() override {
    return is_report_file(first_) || is_report_file(second_) ? run_on_reports() : run_on_images();
  }

 private:
  ExitStatus run_on_reports() const {
    if (bitwise_ || !map_.empty()) throw bad_input("--bitwise and --diff are for images");
    const SavedReport before = read_report(first_);
    const SavedReport after = read_report(second_);
    if (before.kind != after.kind || (before.kind != "verify" && before.kind != "bench")) {
      throw bad_input("give two reports of verify, or two of bench; these are of {} and {}",
                      before.kind, after.kind);
    }
    require_outputs({json_, html_});
    const ReportComparison comparison = before.kind == "bench"
                                            ? compare_bench_reports(before, after)
                                            : compare_verify_reports(before, after, times_count_);
    print_text(comparison.text);
    for (const std::string& note : comparison.notes) print_out("note: {}\n", printable_line(note));
    print_out("{}\n", comparison.headline);
    write_text(json_, [&] { return comparison_json(comparison, before, after); });
    write_text(html_, [&] { return comparison_html(comparison, before, after); });
    return comparison.status;
  }

  ExitStatus run_on_images() const {
    if (times_count_ || !json_.empty() || !html_.empty())
      throw bad_input("--json, --html and --fail-on-time are for reports");
    if (!map_.empty()) {
      if (same_file(map_, first_) || same_file(map_, second_)) {
        throw bad_input("--diff: {} is one of the images to compare", map_);
      }
      require_image_path(map_);
    }
    Image first = load_image(first_);
    Image second = load_image(second_);
    const std::string heading =
        fmt::format("A: {}\nB: {}\n", describe(first_, first), describe(second_, second));
    const Comparison comparison = compare_images(std::move(first), std::move(second), bitwise_);
    print_out("{}{}\n", heading, comparison.summary);
    for (const std::string& remark : comparison.remarks) print_out("  {}\n", remark);
    if (!map_.empty()) save_image(comparison.map, map_);
    if (comparison.verdict == Verdict::inconclusive) return ExitStatus::nothing_tested;
    return comparison.verdict == Verdict::pass ? ExitStatus::good : ExitStatus::driver_fault;
  }

  std::string first_, second_, map_, json_, html_;
  bool bitwise_ = false, times_count_ = false;
};

const bool has_compare = register_command<Compare>(
    "compare",
    "Tells whether two images show the same picture, or what changed between two reports.");

}  // namespace
}  // namespace smallptcl::inline compare
