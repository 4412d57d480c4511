#include "interop/worker/shared_context.hpp"
#include "interop/worker/shared_texture.hpp"
#include "opencl/errors.hpp"
#include "opencl/inventory.hpp"
#include "opencl/program_cache.hpp"
#include "render/worker/remote_tracer.hpp"
#include "viewer/present/presenter.hpp"

namespace smallptcl::inline viewer {
namespace {

cl::Device load_here(const Device& device) {
  try {
    return device_at(device.index_in_driver);
  } catch (const DriverError&) {
    if (device.driver.preload.empty()) throw;
    throw DriverError(Verdict::unsupported,
                      fmt::format("the driver needs {} in LD_PRELOAD", device.driver.preload));
  }
}

/// All that this process holds of the driver.
struct DeviceObjects {
  DeviceObjects(const cl::Device& device, SharedTexture::Kind kind)
      : context(device, sharing_properties(device, current_gl_handles()).data()),
        make_texels(context, SharedTexture::texel_source(kind), "make_texels"),
        film(context) {}

  DeviceContext context;
  PixelKernel make_texels;
  ResidentFilm film;
  std::unique_ptr<DeviceTracer> tracer;
  std::unique_ptr<SharedTexture> target;
};

class SharingPresenter : public Presenter {
 public:
  SharingPresenter(const Device& device, SharedTexture::Kind kind, Deadline deadline,
                   Watchdog& watchdog)
      : device_(device), kind_(kind), deadline_(deadline), watchdog_(watchdog) {
    call_driver("sharing with OpenGL",
                [&] { objects_ = std::make_unique<DeviceObjects>(load_here(device), kind); });
  }
  ~SharingPresenter() override {
    watchdog_.run("releasing its objects", [&] { objects_.reset(); });
  }

  void load(const RenderSetup& setup, std::span<const Tally> earlier) override {
    const Job job = make_job(setup.scene, setup.variant);
    lacking_for(job.variant, device_.info, traits_of(job.scene)).refuse();
    std::unique_ptr<DeviceTracer>& tracer = objects_->tracer;
    const bool known = tracer && tracer->job().variant == job.variant;
    if (!known) rehearse(job);
    call_driver("building the program", [&] {
      if (known && tracer->job().source == job.source) {
        tracer->change_job(job);
      } else {
        const BuiltProgram built = build_cached(objects_->context, job.source);
        tracer = std::make_unique<DeviceTracer>(objects_->context, job, built.program);
      }
      objects_->film.reset(job.scene.whole_image(), earlier);
    });
  }

  void trace(const Batch& band) override {
    call_driver("tracing", [&] { objects_->film.add(*objects_->tracer, band); });
  }

  void read(std::size_t first, std::span<Tally> tallies) override {
    call_driver("reading the film", [&] { objects_->film.read(first, tallies); });
  }

  const Texture& present(const Tone& tone) override {
    const Region& image = objects_->film.image();
    std::unique_ptr<SharedTexture>& target = objects_->target;
    call_driver("presenting a frame", [&] {
      if (!target || !target->texture().holds(image)) {
        target =
            std::make_unique<SharedTexture>(objects_->context, kind_, image.width, image.height);
      }
      target->acquire();
      target->make_texels(objects_->make_texels, objects_->film, tone.least_means());
      target->release(image);
    });
    return target->texture();
  }

 private:
  void call_driver(const char* activity, const std::function<void()>& work) {
    try {
      watchdog_.run(activity, [&] { translate_errors(work); });
    } catch (const DriverError& error) {
      // A tracer's wrong result is evidence, which another path would only hide.
      if (error.verdict() == Verdict::fail) throw;
      throw SharingError(error);
    }
  }

  /// Variants exist to upset compilers, and a crash in this process would take the window along.
  void rehearse(const Job& job) const {
    Worker worker(device_);
    RemoteTracer(worker, job, {.deadline = deadline_})
        .expose({{0, 0, job.scene.view.width, 1}, 0, 1}, job.scene.quantum);
  }

  Device device_;
  SharedTexture::Kind kind_;
  Deadline deadline_;
  Watchdog& watchdog_;
  std::unique_ptr<DeviceObjects> objects_;
};

}  // namespace

std::unique_ptr<Presenter> make_sharing_presenter(const Device& device, Presentation path,
                                                  Deadline deadline, Watchdog& watchdog) {
  return std::make_unique<SharingPresenter>(
      device,
      path == Presentation::texture ? SharedTexture::Kind::texture : SharedTexture::Kind::buffer,
      deadline, watchdog);
}

}  // namespace smallptcl::inline viewer
