#include "render/render.hpp"

#include <algorithm>
#include <cmath>
#include <future>
#include <thread>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "cli/window.hpp"
#include "image/file.hpp"
#include "render/depth_advice.hpp"
#include "report/progress.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/limits.hpp"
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
    picture_.declare(options);
    device_.declare(options);
    options.number("--spp", samples_, 1, max_samples, "Samples per pixel (64 without a window)");
    options.texts("-o,--output", "FILE", outputs_, "Write a .png, .ppm, .pfm or .exr; may repeat");
    options.custom(
        "--exposure", "STOPS", [this](const std::string& text) { exposure_ = read_stops(text); },
        "Brighten the window, PNG and PPM by this power of two (0)");
    options.flag("--window", window_, "Show the window even with -o; it closes at --spp");
    options.choice("--present", present_, {"auto", "texture", "buffer", "readback"},
                   "How the picture reaches the window (auto)");
    options.duration("--timeout", timeout_, "For each build and each step in the window (300s)");
  }

  ExitStatus run() override {
    const bool windowed = window_ || outputs_.empty();
    if (!windowed && present_ != "auto") throw bad_input("with -o, --present needs --window");
    if (!windowed && timeout_ > 0) throw bad_input("with -o, --timeout needs --window");
    for (const std::string& path : outputs_) require_image_path(path);
    const Scene scene = picture_.load();
    const PackedScene packed = pack(scene, picture_.view);
    if (const std::string advice = depth_advice(scene, packed.frame.depth_limit); !advice.empty())
      tell(advice);
    if (windowed) {
      show_window({scene, picture_, device_, present_, samples_, !outputs_.empty(), with_variance(),
                   timeout_, exposure_},
                  [&](const Rendering& rendering) { conclude(rendering); });
    } else {
      if (samples_ == 0) samples_ = 64;
      conclude_headless(packed);
    }
    return device_.status(ExitStatus::good);
  }

 private:
  bool with_variance() const { return std::ranges::count(outputs_, ".exr", extension_of) > 0; }

  /// A driver takes a while to end, so it does that while the files are written.
  void conclude_headless(const PackedScene& scene) const {
    std::unique_ptr<Engine> engine;
    Film film;
    Rendering rendering = render_headless(scene, engine, film);
    rendering.image.notes["scene"] = picture_.scene;
    const std::jthread ending([&] { engine.reset(); });
    film = {};
    conclude(rendering);
  }

  Rendering render_headless(const PackedScene& scene, std::unique_ptr<Engine>& engine,
                            Film& film) const try {
    // A large film's memory is slow to touch, so that goes on while the driver starts.
    auto blank =
        std::async(std::launch::async, [&] { return Film(scene.whole_image(), scene.quantum); });
    engine = std::make_unique<Engine>(device_.one(), picture_.method(), scene);
    fmt::print("device: {}\n", printable_line(engine->device_name()));
    std::fflush(stdout);
    film = blank.get();
    catch_interrupts();
    ProgressDisplay display(Batch{scene.whole_image(), 0, samples_}.paths());
    return render_image(*engine, scene, film,
                        {.samples = samples_,
                         .with_variance = with_variance(),
                         .progress = [&](std::uint64_t paths) { display.advance(paths); }});
  } catch (const DriverError& error) {
    throw with_advice(error, picture_, device_.chosen(), std::min(samples_, 16U));
  }

  void conclude(const Rendering& rendering) const {
    fmt::print("digest: {}\n", rendering.image.notes.at("digest"));
    for (const std::string& path : outputs_) save_image(rendering.image, path, exposure_);

    if (!rendering.mismatch.empty()) {
      const std::string evidence =
          fmt::format(". It was saved at {} spp as evidence", rendering.samples);
      const DriverError wrong(Verdict::fail, "the picture is wrong: " + rendering.mismatch +
                                                 (outputs_.empty() ? "" : evidence));
      throw with_advice(wrong, picture_, device_.chosen(), rendering.samples);
    }
    if (rendering.dropped > 0) tell(fmt::format("{} samples were not finite", rendering.dropped));
    if (rendering.samples < samples_ && !outputs_.empty()) {
      tell(fmt::format("interrupted: saved {} of {} spp", rendering.samples, samples_));
    }
  }

  PictureChoice picture_;
  DeviceChoice device_;
  std::uint32_t samples_ = 0;  ///< 0 until it is given
  std::vector<std::string> outputs_;
  double exposure_ = 0;
  bool window_ = false;
  std::string present_ = "auto";
  double timeout_ = 0;  ///< 0 until it is given
};

const bool has_render = register_command<RenderCommand>(
    "", "Path traces a scene with OpenCL, to the same bits on every conforming device.");

}  // namespace
}  // namespace smallptcl::inline render
