#include "render/render.hpp"

#include <algorithm>
#include <cmath>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "cli/window.hpp"
#include "image/display.hpp"
#include "render/depth_advice.hpp"
#include "render/headless_command.hpp"
#include "scene/load.hpp"
#include "util/files.hpp"
#include "util/limits.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::inline render {
namespace {

double read_stops(const std::string& text) {
  const auto stops = parse_number<double>(text.substr(text.starts_with('+') ? 1 : 0));
  if (stops && std::abs(*stops) <= max_exposure) return *stops;
  throw bad_input("'{}' is not a number from {} to {}", text, -max_exposure, max_exposure);
}

class RenderCommand : public Command {
 public:
  void declare(Options& options) override {
    options_ = &options;
    picture_.declare(options);
    device_.declare(options, {"all", "host"});
    options.number("--spp", samples_, 1, max_samples, "Samples per pixel (64 without a window)");
    options.texts("-o,--output", "FILE", files_.paths,
                  "Write a .png, .ppm, .pfm, .exr or .film; may repeat");
    options.text("--resume", "FILE", resume_, "Go on from this film, on any device");
    options.shard(shard_, shards_, "Only the Ith of N shares of the samples");
    options.custom(
        "--exposure", "STOPS",
        [this](const std::string& text) { files_.exposure = read_stops(text); },
        "Brighten the window, PNG and PPM by this power of two (0)");
    options.flag("--window", window_, "Show the window even with -o; it closes at --spp");
    options.choice("--present", present_, {"auto", "texture", "buffer", "readback"},
                   "How the picture reaches the window (auto)");
    options.duration("--timeout", timeout_, "For each build and each step (300s)");
  }

  ExitStatus run() override {
    const bool windowed = window_ || files_.paths.empty();
    check_options(windowed);
    std::optional<SavedFilm> resumed;
    if (!resume_.empty()) resumed = load_film(resume_);
    const Scene scene = resumed ? take_choices_from(resumed->origin) : picture_.load();
    const PackedScene packed = pack(scene, picture_.view);
    if (const std::string advice = depth_advice(scene, packed.frame.depth_limit); !advice.empty())
      tell(advice);
    if (windowed) {
      const auto update = [&](Rendering rendering) {
        files_.save_images(rendering, samples_ > 0 ? samples_ : max_samples, false);
      };
      show_window({scene, picture_, device_, present_, samples_, !files_.paths.empty(),
                   files_.has(".exr"), timeout_, files_.exposure, update},
                  [&](const Rendering& rendering) { conclude(rendering, packed); });
      return device_.status(ExitStatus::good);
    }
    if (samples_ == 0) samples_ = 64;
    if (shards_ > samples_)
      throw bad_input("--shard: {} samples do not make {} shares", samples_, shards_);
    return device_.status(render_to_files(
        {scene, packed, picture_, device_, files_, samples_, static_cast<std::uint32_t>(shard_),
         static_cast<std::uint32_t>(shards_), std::move(resumed), timeout_}));
  }

 private:
  void check_options(bool windowed) const {
    if (!windowed && present_ != "auto") throw bad_input("with -o, --present needs --window");
    if (windowed && (shards_ > 1 || !resume_.empty() || files_.has(".film") || device_.names_all()))
      throw bad_input("films, --resume, --shard and --device all are for -o without a window");
    files_.require();
  }

  /// What the user leaves out is as it was for the film.
  Scene take_choices_from(const FilmOrigin& origin) {
    const auto left_out = [&](const char* option) { return !options_->given(option); };
    const auto note = [&](const char* name) { return origin.notes.at(name); };
    if (left_out("--spp")) samples_ = origin.goal;
    if (left_out("--shard")) std::tie(shard_, shards_) = std::pair(origin.shard, origin.shards);
    if (left_out("--seed"))
      picture_.view.seed = parse_number<std::uint32_t>(note("seed")).value_or(0);
    if (left_out("--size")) picture_.read_size(note("size"));
    if (left_out("--math") && left_out("--variant") && note("math") != "exact") {
      (note("math") == "fast" ? picture_.math : picture_.variant) =
          note("math") == "fast" ? "fast" : "default+math=" + note("math");
    }
    if (!left_out("scene")) return picture_.load();
    if (origin.notes.contains("scene")) picture_.scene = note("scene");
    return picture_.with_options(parse_toml(origin.scene, resume_));
  }

  /// Of a window.
  void conclude(Rendering rendering, const PackedScene& scene) const {
    print_out("digest: {}\n", rendering.image.notes.at("digest"));
    files_.save_images(rendering, samples_, true);

    if (!rendering.mismatch.empty()) {
      const std::string evidence =
          fmt::format(". It was saved at {} spp as evidence", rendering.samples);
      const DriverError wrong(Verdict::fail, "the picture is wrong: " + rendering.mismatch +
                                                 (files_.paths.empty() ? "" : evidence));
      throw with_advice(wrong, picture_, scene, device_.chosen(), rendering.samples);
    }
    if (rendering.dropped > 0) tell(fmt::format("{} samples were not finite", rendering.dropped));
    if (rendering.samples < samples_ && !files_.paths.empty()) {
      tell(fmt::format("interrupted: saved {} of {} spp", rendering.samples, samples_));
    }
  }

  PictureChoice picture_;
  DeviceChoice device_;
  std::uint32_t samples_ = 0;  ///< 0 until it is given
  PictureFiles files_;
  std::string resume_;
  std::size_t shard_ = 1, shards_ = 1;
  const Options* options_ = nullptr;
  bool window_ = false;
  std::string present_ = "auto";
  double timeout_ = default_timeout;
};

const bool has_render = register_command<RenderCommand>(
    "", "Path traces a scene with OpenCL, to the same bits on every conforming device.");

}  // namespace
}  // namespace smallptcl::inline render
