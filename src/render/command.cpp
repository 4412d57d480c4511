#include "render/render.hpp"

#include <algorithm>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "cli/window.hpp"
#include "image/file.hpp"
#include "report/progress.hpp"
#include "scene/load.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline render {
namespace {

class RenderCommand : public Command {
 public:
  void declare(Options& options) override {
    picture_.declare(options);
    device_.declare(options);
    options.number("--spp", samples_, 1, max_samples, "Samples per pixel (64 without a window)");
    options.texts("-o,--output", "FILE", outputs_, "Write a .png, .ppm, .pfm or .exr; may repeat");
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
    const Scene scene = load_scene(picture_.scene);
    if (windowed) {
      show_window({scene, picture_, device_, present_, samples_, !outputs_.empty(), with_variance(),
                   timeout_},
                  [&](const Rendering& rendering) { conclude(rendering); });
    } else {
      if (samples_ == 0) samples_ = 64;
      conclude(render_headless(pack(scene, picture_.view)));
    }
    return device_.status(ExitStatus::good);
  }

 private:
  bool with_variance() const { return std::ranges::count(outputs_, ".exr", extension_of) > 0; }

  Rendering render_headless(const PackedScene& scene) const try {
    Engine engine(device_.one(), picture_.method(), scene);
    fmt::print("device: {}\n", printable_line(engine.device_name()));
    std::fflush(stdout);
    catch_interrupts();
    ProgressDisplay display(Batch{scene.whole_image(), 0, samples_}.paths());
    Rendering rendering =
        render_image(engine, scene,
                     {.samples = samples_,
                      .with_variance = with_variance(),
                      .progress = [&](std::uint64_t paths) { display.advance(paths); }});
    rendering.image.notes["scene"] = picture_.scene;
    return rendering;
  } catch (const DriverError& error) {
    throw with_advice(error, picture_, device_.chosen(), std::min(samples_, 16U));
  }

  void conclude(const Rendering& rendering) const {
    fmt::print("digest: {}\n", rendering.image.notes.at("digest"));
    for (const std::string& path : outputs_) save_image(rendering.image, path);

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
  bool window_ = false;
  std::string present_ = "auto";
  double timeout_ = 0;  ///< 0 until it is given
};

const bool has_render = register_command<RenderCommand>(
    "", "Path traces a scene with OpenCL, to the same bits on every conforming device.");

}  // namespace
}  // namespace smallptcl::inline render
