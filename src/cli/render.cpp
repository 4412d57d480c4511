#include "campaign/render.hpp"

#include <algorithm>

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "core/files.hpp"
#include "core/image_file.hpp"
#include "core/interrupt.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "report/progress.hpp"
#include "scene/load.hpp"

namespace smallptcl {
namespace {

class RenderCommand : public Command {
 public:
  void declare(Options& options) override {
    picture_.declare(options);
    device_.declare(options);
    options.number("--spp", samples_, 1, max_samples, "Samples per pixel (64 with -o)");
    options.texts("-o,--output", "FILE", outputs_, "Write a .png, .ppm, .pfm or .exr; may repeat");
  }

  ExitStatus run() override {
    if (outputs_.empty()) throw bad_input("name a file to write, as in -o out.png");
    const View& view = picture_.view;
    for (const std::string& path : outputs_) require_image_path(path);
    const PackedScene scene = pack(load_scene(picture_.scene), view);

    Engine engine(device_.one(), picture_.method(), scene);
    fmt::print("device: {}\n", printable_line(engine.device_name()));
    std::fflush(stdout);
    Rendering rendering = render_with_progress(engine, scene);
    rendering.image.notes["scene"] = picture_.scene;
    fmt::print("digest: {}\n", rendering.image.notes.at("digest"));
    for (const std::string& path : outputs_) save_image(rendering.image, path);

    if (!rendering.mismatch.empty()) {
      throw DriverError(Verdict::fail,
                        fmt::format("the picture is wrong: {}. It was saved at {} spp as evidence; "
                                    "run `smallptcl verify` to find the fault",
                                    rendering.mismatch, rendering.samples));
    }
    if (rendering.dropped > 0) tell(fmt::format("{} samples were not finite", rendering.dropped));
    if (rendering.samples < samples_) {
      tell(fmt::format("interrupted: saved {} of {} spp", rendering.samples, samples_));
    }
    return ExitStatus::good;
  }

 private:
  Rendering render_with_progress(Engine& engine, const PackedScene& scene) const {
    catch_interrupts();
    ProgressDisplay display(Batch{scene.whole_image(), 0, samples_}.paths());
    return render(engine, scene,
                  {.samples = samples_,
                   .with_variance = std::ranges::count(outputs_, ".exr", extension_of) > 0,
                   .progress = [&](std::uint64_t paths) { display.advance(paths); }});
  }

  PictureChoice picture_;
  DeviceChoice device_;
  std::uint32_t samples_ = 64;
  std::vector<std::string> outputs_;
};

const bool registered = register_command<RenderCommand>(
    "", "Path traces a scene with OpenCL, to the same bits on every conforming device.");

}  // namespace
}  // namespace smallptcl
