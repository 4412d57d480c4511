#include "device/errors.hpp"
#include "device/inventory.hpp"
#include "device/program_cache.hpp"
#include "viewer/gl_window.hpp"
#include "viewer/presenter.hpp"
#include "viewer/shared_texture.hpp"
#include "worker/remote_tracer.hpp"

namespace smallptcl {
namespace {

void in_this_process(const std::function<void()>& work) {
  try {
    translate_errors(work);
  } catch (const DriverError& error) {
    throw SharingError(error);
  }
}

DeviceContext context_beside_gl(const Device& device) {
  const cl::Device chosen = device_at(device.index_in_driver);
  return DeviceContext(chosen, sharing_properties(chosen, current_gl_handles()).data());
}

class SharingPresenter : public Presenter {
 public:
  SharingPresenter(const Device& device, SharedObject::Kind kind)
      : device_(device),
        kind_(kind),
        context_(context_beside_gl(device)),
        develop_(context_, SharedObject::develop_source(kind), "develop"),
        film_(context_) {}

  void load(const Motif& motif, std::span<const Tally> earlier) override {
    const Job job = make_job(motif.scene, motif.variant);
    lacking_for(job.variant, device_.info, traits_of(job.scene)).refuse();
    const bool known = tracer_ && tracer_->job().variant == job.variant;
    if (!known) rehearse(job);
    in_this_process([&] {
      if (known && tracer_->job().source == job.source) {
        tracer_->change_job(job);
      } else {
        const BuiltProgram built = build_cached(context_, job.source);
        tracer_ = std::make_unique<DeviceTracer>(context_, job, built.program);
      }
      film_.reset(job.scene.whole_image(), earlier);
    });
  }

  void trace(const Batch& band) override {
    in_this_process([&] { film_.add(*tracer_, band); });
  }

  void read(std::size_t first, std::span<Tally> tallies) override {
    in_this_process([&] { film_.read(first, tallies); });
  }

  const Texture& present(const Tone& tone) override {
    const Region& image = film_.image();
    in_this_process([&] {
      if (!target_ || !target_->texture().holds(image)) {
        target_ = std::make_unique<SharedTexture>(context_, kind_, image.width, image.height);
      }
      target_->acquire().develop(develop_, film_, tone.least_means());
      target_->release(image);
    });
    return target_->texture();
  }

 private:
  /// Variants exist to upset compilers, and a crash in this process would take the window along.
  void rehearse(const Job& job) const {
    Worker worker(device_);
    RemoteTracer(worker, job).expose({{0, 0, job.scene.view.width, 1}, 0, 1}, job.scene.quantum);
  }

  Device device_;
  SharedObject::Kind kind_;
  DeviceContext context_;
  PixelKernel develop_;
  ResidentFilm film_;
  std::unique_ptr<DeviceTracer> tracer_;
  std::unique_ptr<SharedTexture> target_;
};

}  // namespace

std::unique_ptr<Presenter> make_sharing_presenter(const Device& device, Path path) {
  std::unique_ptr<Presenter> presenter;
  in_this_process([&] {
    presenter = std::make_unique<SharingPresenter>(
        device, path == Path::texture ? SharedObject::Kind::texture : SharedObject::Kind::buffer);
  });
  return presenter;
}

}  // namespace smallptcl
