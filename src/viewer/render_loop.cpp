#include "viewer/render_loop.hpp"

#include <glad/gl.h>

#include <algorithm>

#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/limits.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline viewer {
namespace {

constexpr double longest_step = 0.125;
constexpr double longest_readback_pass = 0.5;
constexpr double checkpoint_interval = 3;

}  // namespace

RenderLoop::RenderLoop(const ViewerSettings& settings, FrameSlot& slot, Watchdog& watchdog)
    : settings_(settings),
      goal_(settings.goal > 0 ? settings.goal : max_samples),
      half_(settings.with_variance ? first_half_of(settings.goal) : 0),
      slot_(slot),
      fallback_(settings, watchdog) {}

bool RenderLoop::step(const ViewRequest& request) {
  if (request.order.serial != order_.serial && !fallback_.exhausted()) {
    if (request.order.setup != order_.setup) sketch_pacer_ = {};
    order_ = request.order;
    remember_fault();
    accumulation_.reset();
    failure_ = nullptr;
  }
  at_rest_ = false;
  if (failure_) return false;
  try {
    try {
      return advance(request);
    } catch (const SharingError& error) {
      move_down(error);
    }
  } catch (const Interrupted&) {
    failure_ = std::current_exception();
    interrupted_ = true;
  } catch (const std::exception& error) {
    failure_ = std::current_exception();
    failure_text_ = error.what();
  }
  return true;
}

bool RenderLoop::advance(const ViewRequest& request) {
  if (!presenter_) {
    presenter_ = fallback_.open();
    return true;
  }
  if (!accumulation_) {
    sketch(request);
    show(request);
    return true;
  }
  if (is_sketch_) {
    if (show(request)) return true;
    if (unshown_ || request.moving) return false;
    pacer_ = sketch_pacer_;
    begin(order_.view, false);
    return true;
  }
  if (!loaded_) accumulation_->load_into(*presenter_);
  loaded_ = true;

  const Stopwatch watch;
  if (wants_more(request)) {
    refine(request);
    // A single sample would be a step back from a sharp sketch of many.
    if (accumulation_->samples() >= sharp_samples_) show(request);
  } else if (!accumulation_->kept_is_current()) {
    checkpoint();
  } else if (!show(request)) {
    at_rest_ = !unshown_;
    return false;
  }
  clocks_.working += watch.seconds();
  return true;
}

void RenderLoop::remember_fault() {
  if (earlier_fault_) return;
  const auto remember = [&](Verdict verdict, std::string_view what, const std::string& log) {
    earlier_fault_ = std::make_exception_ptr(
        DriverError(verdict, fmt::format("in an earlier picture: {}", what), log));
  };
  if (accumulation_ && !accumulation_->mismatch().empty()) {
    remember(Verdict::fail, accumulation_->mismatch(), {});
  } else if (accumulation_ && accumulation_->marked() > 0 &&
             accumulation_->setup().variant.exact()) {
    remember(Verdict::fail, "pixels differed from the oracle", {});
  } else if (failure_) {
    try {
      std::rethrow_exception(failure_);
    } catch (const DriverError& error) {
      if (is_fault(error.verdict())) remember(error.verdict(), error.what(), error.log());
    } catch (const std::exception&) {
      return;  // not the driver's, and the change may have mended it
    }
  }
}

void RenderLoop::begin(const View& view, bool sketch) {
  PackedScene scene = pack(*order_.scene, view);
  const Variant variant = order_.method.resolve(settings_.device_info(), scene);
  accumulation_ =
      std::make_unique<Accumulation>(RenderSetup{std::move(scene), order_.method, variant});
  // The first picture is that of the window which has crashed, if its size has stayed.
  if (!sketch && order_.serial == 1 &&
      settings_.film.region == accumulation_->setup().scene.whole_image())
    accumulation_->restore(settings_.film);
  is_sketch_ = sketch;
  loaded_ = false;
  clocks_ = {};
}

void RenderLoop::sketch(const ViewRequest& request) {
  const View& full = order_.view;
  const std::uint32_t coarseness = sketch_pacer_.coarseness({0, 0, full.width, full.height});
  begin({full.width / coarseness, std::max(full.height / coarseness, 1U), full.seed}, true);
  accumulation_->load_into(*presenter_);

  const Region image = accumulation_->setup().scene.whole_image();
  const std::uint32_t samples = std::min(sketch_pacer_.samples(image, Pacer::frame_seconds), goal_);
  accumulation_->begin_pass(samples);
  const Stopwatch watch;
  accumulation_->trace(*presenter_, image.height, request.marking);
  sketch_pacer_.record(image.pixels() * samples, watch.seconds());
  sharp_samples_ = coarseness == 1 ? samples : 0;
  unshown_ = true;
}

bool RenderLoop::wants_more(const ViewRequest& request) const {
  const Accumulation& picture = *accumulation_;
  if (!picture.between_passes() || picture.samples() == 0) return true;
  const bool is_evidence = settings_.goal > 0 && !request.touched && !picture.mismatch().empty();
  return !request.paused && !is_evidence && picture.samples() < goal_;
}

void RenderLoop::refine(const ViewRequest& request) {
  // The longer the picture has stood, the less a frame adds to it; and long steps waste least.
  const double step = std::clamp(clocks_.tracing / 4, Pacer::frame_seconds, longest_step);
  Accumulation& picture = *accumulation_;
  if (picture.between_passes()) {
    // Readback moves the film once in each pass, however many samples that has.
    const double pass = fallback_.path() == Presentation::readback
                            ? std::clamp(clocks_.tracing / 2, step, longest_readback_pass)
                            : step;
    const std::uint32_t done = picture.samples();
    const std::uint32_t left = (done < half_ ? half_ : goal_) - done;
    // The spot check spends on the first pass whatever it takes, so that one is short.
    picture.begin_pass(
        done == 0 ? 1 : std::min(pacer_.samples(picture.rest_of_pass().region, pass), left));
  }
  Batch band = picture.rest_of_pass();
  band.region.height = pacer_.rows(band, step);
  const Stopwatch watch;
  picture.trace(*presenter_, band.region.height, request.marking);
  pacer_.record(band.paths(), watch.seconds());
  clocks_.tracing += watch.seconds();
  clocks_.paths += band.paths();
  unshown_ = true;

  const bool due = picture.kept().samples == 0 || picture.samples() == half_ ||
                   clocks_.tracing > clocks_.last_checkpoint + checkpoint_interval;
  if (due && picture.between_passes()) checkpoint();
}

void RenderLoop::checkpoint() {
  accumulation_->checkpoint(*presenter_, settings_.device.has_value(),
                            accumulation_->samples() == half_);
  clocks_.last_checkpoint = clocks_.tracing;
  if (accumulation_->mismatch().empty())
    settings_.listener.on_film(accumulation_->setup(), accumulation_->kept());
  if (settings_.keeps_picture)
    updates_.offer(
        [&] { settings_.listener.on_update(outcome().rendering.value_or(Rendering{})); });
  unshown_ = true;
}

bool RenderLoop::show(const ViewRequest& request) {
  unshown_ = unshown_ || request.exposure != shown_exposure_;
  if (!unshown_ || !slot_.is_free()) return false;
  const Accumulation& picture = *accumulation_;
  const Region part = picture.setup().scene.whole_image();
  const Tone tone(picture.setup().scene.quantum, request.exposure);
  const Stopwatch watch;
  const Texture& texture = presenter_->present(tone);
  glFinish();
  clocks_.presenting += watch.seconds();
  ++clocks_.frames;

  if (picture.kept_is_current()) {
    // A driver that passed its trial can still go wrong later, or at this size.
    const std::vector<Texel> texels = texture.read(part);
    if (fallback_.path() != Presentation::readback && picture.mismatch().empty()) {
      const std::string wrong =
          wrong_texels(tone.make_texels(picture.kept().pixels), texels, part.width);
      if (!wrong.empty()) throw SharingError({Verdict::fail, wrong});
    }
    texels_ = Hash().add(std::as_bytes(std::span(texels))).hex();
  }
  const bool marked = request.marking && picture.marked() > 0;
  slot_.offer({texture.name(),
               {0, 0, order_.view.width, order_.view.height},
               part,
               picture.rows_to_show(),
               marked ? picture.marks() : std::vector<Texel>{}});
  unshown_ = false;
  shown_exposure_ = request.exposure;
  return true;
}

void RenderLoop::move_down(const SharingError& error) {
  slot_.withdraw();
  if (is_sketch_) accumulation_.reset();
  const std::uint32_t before = accumulation_ ? accumulation_->samples() : 0;
  if (accumulation_ && loaded_) accumulation_->salvage(*presenter_);
  const std::uint32_t after = accumulation_ ? accumulation_->samples() : 0;
  presenter_.reset();
  loaded_ = false;
  unshown_ = true;
  fallback_.give_up(error.verdict(), fmt::format("at {} spp: {}", before, error.what()));
  if (after < before) {
    settings_.listener.tell(
        fmt::format("the device lost its film; tracing again from {} spp", after));
  }
}

bool RenderLoop::finished(const ViewRequest& request) const {
  if (failure_) {
    // As without a window, unless that would take from the user something of their own.
    const bool has_picture = accumulation_ && accumulation_->kept().samples > 0;
    return fallback_.exhausted() || (!request.touched && (settings_.goal > 0 || !has_picture));
  }
  ViewRequest unpaused = request;
  unpaused.paused = false;
  return settings_.goal > 0 && at_rest_ && !wants_more(unpaused);
}

ViewerStatus RenderLoop::status() const {
  ViewerStatus status{.refusals = fallback_.refusals()};
  if (presenter_) status.path = to_string(fallback_.path());
  if (accumulation_) {
    status.variant = accumulation_->setup().variant;
    status.samples = is_sketch_ ? 0 : accumulation_->samples();
    status.marked = accumulation_->marked();
    status.problem = accumulation_->mismatch();
    if (clocks_.working > 0) {
      status.paths_per_second = static_cast<double>(clocks_.paths) / clocks_.working;
    }
  }
  if (failure_) status.problem = failure_text_;
  return status;
}

ViewerOutcome RenderLoop::outcome() const {
  ViewerOutcome outcome{.failure = earlier_fault_ || interrupted_ ? earlier_fault_ : failure_};
  if (!accumulation_ || accumulation_->kept().samples == 0) return outcome;
  Rendering rendering = accumulation_->rendering(settings_.device_info().name);
  rendering.image.notes["scene"] = order_.scene->name + (order_.altered ? " (changed)" : "");
  outcome.rendering = std::move(rendering);
  if (at_rest_) outcome.texels = texels_;
  if (clocks_.frames > 0) {
    outcome.speed =
        fmt::format("{} spp at {:.4g} Msamples/s; {} frames, each presented in {:.2f} ms",
                    accumulation_->kept().samples, status().paths_per_second / 1e6, clocks_.frames,
                    1e3 * clocks_.presenting / static_cast<double>(clocks_.frames));
  }
  return outcome;
}

}  // namespace smallptcl::inline viewer
