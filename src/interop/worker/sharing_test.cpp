#include "interop/worker/sharing_test.hpp"

#include <algorithm>
#include <array>

#include "interop/gl_window.hpp"
#include "interop/tone.hpp"
#include "interop/worker/shared_context.hpp"
#include "interop/worker/shared_texture.hpp"
#include "opencl/inventory.hpp"

namespace smallptcl::inline interop {
namespace {

constexpr Region pattern_area{0, 0, 67, 41};  // odd, so that a wrong row pitch shows

SharedTexture::Kind kind_for(Route route) {
  return route == Route::kernel_to_buffer ? SharedTexture::Kind::buffer
                                          : SharedTexture::Kind::texture;
}

std::string name_of(Stage stage, Route route) {
  if (stage == Stage::create) {
    return route == Route::kernel_to_buffer ? "create from buffer" : "create from texture";
  }
  if (stage == Stage::write && route == Route::write_image) return "clEnqueueWriteImage";
  constexpr std::array names{
      "OpenGL",  "driver beside OpenGL", "entry points", "context", "create",  "build",
      "acquire", "kernel write",         "release",      "texels",  "clean-up"};
  return names.at(static_cast<std::size_t>(stage));
}

/// Every level in every channel. No texel is the same in two rounds, so a stale one shows.
std::vector<Tally> pattern(const Tone& tone, std::uint32_t round) {
  std::vector<Tally> tallies(pattern_area.pixels());
  for (std::size_t i = 0; i < tallies.size(); ++i) {
    const auto at = [&](std::size_t level) { return tone.least_means()[level % 256] * 3; };
    tallies[i] = {{at(i + round), at(i / 11 + 100 * round), at(i * 7 + 31)}, 0, 3};
  }
  return tallies;
}

/// Tells the parent that a stage begins, or with a remark, what it found.
struct StageNote {
  Stage stage = Stage::opengl;
  std::string remark;
  bool promised = false;  ///< the driver has said that this device can share with this context
  auto fields() { return std::tie(stage, remark, promised); }
};

struct TestSharing {
  static constexpr std::string_view name = "sharing with OpenGL";
  Route route = Route::kernel_to_texture;
  bool advertised = false;

  Done serve(WorkerContext& context) const {
    const Glfw glfw;
    const GlWindow window(glfw, "", 1, 1, false);
    enter(context, Stage::opengl, describe_gl());
    enter(context, Stage::driver);
    const cl::Device chosen = device_at(context.device_index);

    enter(context, Stage::entry_points);
    require_sharing_entries();
    if (!can_query_gl(chosen)) {
      if (advertised) throw DriverError(Verdict::fail, "there is no clGetGLContextInfoKHR");
      enter(context, Stage::entry_points, "all but clGetGLContextInfoKHR");
    }

    const GlHandles handles = current_gl_handles();
    std::unique_ptr<DeviceContext> device;
    std::unique_ptr<SharedTexture> target;
    try {
      enter(context, Stage::context);
      device = std::make_unique<DeviceContext>(chosen, sharing_properties(chosen, handles).data());
      enter(context, Stage::create);
      target = std::make_unique<SharedTexture>(*device, kind_for(route), pattern_area.width,
                                               pattern_area.height);
    } catch (const cl::Error& error) {
      // A driver that shows no sign of knowing the extension may not survive the question.
      if (!advertised && error.err() != CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR) throw;
      const GlAnswer answer = ask_about_gl(chosen, handles);
      context.note(
          encoded(StageNote{device ? Stage::create : Stage::context, {}, answer.names_device}));
      throw DriverError(answer.names_device ? Verdict::api_error : Verdict::unsupported,
                        fmt::format("{}; {}", api_error(error).what(), answer.text));
    }
    write_patterns(context, *device, *target);
    return {};
  }

  void write_patterns(WorkerContext& context, const DeviceContext& device,
                      SharedTexture& target) const {
    std::optional<PixelKernel> kernel;
    std::optional<ResidentFilm> film;
    if (route != Route::write_image) {
      enter(context, Stage::build);
      kernel.emplace(device, SharedTexture::texel_source(kind_for(route)), "make_texels");
      film.emplace(device);
    }
    const Tone tone(0x1p-30, 0);
    for (std::uint32_t round = 0; round < 2; ++round) {
      const std::vector<Tally> tallies = pattern(tone, round);
      const std::vector<Texel> expected = tone.make_texels(tallies);
      enter(context, Stage::acquire);
      target.acquire();
      enter(context, Stage::write);
      if (kernel && film) {
        film->reset(pattern_area, tallies);
        target.make_texels(*kernel, *film, tone.least_means());
      } else {
        target.write(pattern_area, expected);
      }
      enter(context, Stage::release);
      target.release(pattern_area);
      enter(context, Stage::texels);
      const std::string wrong =
          wrong_texels(expected, target.texture().read(pattern_area), pattern_area.width);
      if (!wrong.empty()) throw DriverError(Verdict::fail, wrong);
    }
    enter(context, Stage::clean_up);
  }

  static void enter(WorkerContext& context, Stage stage, const std::string& remark = "ok") {
    context.note(encoded(StageNote{stage, remark}));
  }
};

}  // namespace

Verdict verdict_at(Stage stage, Verdict error, bool promised) {
  if (stage > Stage::create) return error;
  // Nobody promised that two libraries get along in one process. And a driver that has not
  // promised to share owes nothing to a caller who tries it all the same.
  return stage <= Stage::driver || !promised ? Verdict::unsupported : error;
}

Result try_sharing(const Device& device, Route route, double seconds) {
  const bool advertised = std::ranges::count(device.info.extensions, "cl_khr_gl_sharing") > 0;
  Result result{Verdict::pass};
  if (route != Route::write_image) result.source = SharedTexture::texel_source(kind_for(route));
  if (route != Route::kernel_to_buffer && !device.info.images) {
    return {Verdict::unsupported, "the device has no images"};
  }

  Stage stage = Stage::opengl;
  bool promised = advertised;
  std::map<Stage, std::string> outcomes;
  std::string driver_output;
  try {
    Worker(device).call(TestSharing{route, advertised}, {seconds, true},
                        [&](std::string_view body) {
                          const auto note = decoded<StageNote>(body);
                          stage = std::clamp(note.stage, Stage::opengl, Stage::clean_up);
                          outcomes[stage] = note.remark;
                          promised = promised || note.promised;
                        });
  } catch (const DriverError& error) {
    result.verdict = verdict_at(stage, error.verdict(), promised);
    result.detail = fmt::format("{}: {}", name_of(stage, route), error.what());
    outcomes[stage] = error.what();
    driver_output = error.log();
  }

  result.log = fmt::format("advertised: {}\n", advertised ? "yes" : "no");
  for (const auto& [each, outcome] : outcomes) {
    result.log += fmt::format("{}: {}\n", name_of(each, route), outcome);
  }
  result.log += driver_output;
  if (result.verdict == Verdict::pass) {
    result.detail = fmt::format("shares with {}{}", outcomes[Stage::opengl],
                                advertised ? "" : ", without advertising it");
  }
  return result;
}

}  // namespace smallptcl::inline interop
