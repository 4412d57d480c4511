#include <filesystem>

#include "cli/command.hpp"
#include "compare/comparison.hpp"
#include "image/file.hpp"
#include "util/text.hpp"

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
    options.text("A", "FILE", first_, "An image: PNG, PPM, PFM or EXR, from any renderer");
    options.text("B", "FILE", second_, "The image to compare with it");
    options.require("A");
    options.require("B");
    options.text("--diff", "FILE", map_, "Save a map of where they differ");
    options.flag("--bitwise", bitwise_, "Demand the same bits, not just the same picture");
  }

  ExitStatus run() override {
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
    fmt::print("{}{}\n", heading, comparison.summary);
    for (const std::string& remark : comparison.remarks) fmt::print("  {}\n", remark);
    if (!map_.empty()) save_image(comparison.map, map_);
    if (comparison.verdict == Verdict::inconclusive) return ExitStatus::nothing_tested;
    return comparison.verdict == Verdict::pass ? ExitStatus::good : ExitStatus::driver_fault;
  }

 private:
  std::string first_, second_, map_;
  bool bitwise_ = false;
};

const bool has_compare = register_command<Compare>(
    "compare", "Tells whether two images have the same bits, show the same picture, or differ.");

}  // namespace
}  // namespace smallptcl::inline compare
