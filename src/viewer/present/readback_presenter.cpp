#include <algorithm>

#include "render/worker/remote_tracer.hpp"
#include "viewer/present/presenter.hpp"

namespace smallptcl::inline viewer {
namespace {

class ReadbackPresenter : public Presenter {
 public:
  ReadbackPresenter(const std::optional<Device>& device, Deadline deadline)
      : worker_(device ? std::make_unique<Worker>(*device) : nullptr),
        options_{.deadline = deadline} {}

  void load(const RenderSetup& setup, std::span<const Tally> earlier) override {
    if (worker_) {
      remote_ =
          std::make_unique<RemoteTracer>(*worker_, make_job(setup.scene, setup.variant), options_);
    } else {
      host_ = std::make_unique<Engine>(std::nullopt, setup.method, setup.scene);
    }
    film_ = Film(setup.scene.whole_image(), setup.scene.quantum);
    film_.add(0, earlier);
    shown_tone_.reset();
  }

  void trace(const Batch& band) override {
    const std::size_t above = std::size_t{band.region.y} * band.region.width;
    Tracer& tracer = worker_ ? *remote_ : host_->tracer();
    tracer.trace(band, {[&](std::size_t first, std::span<const Tally> part) {
                   film_.add(above + first, part);
                 }});
    stale_top_ = std::min(stale_top_, band.region.y);
    stale_end_ = std::max(stale_end_, band.region.y + band.region.height);
  }

  void read(std::size_t first, std::span<Tally> tallies) override {
    std::copy_n(&film_.pixels[first], tallies.size(), tallies.begin());
  }

  const Texture& present(const Tone& tone) override {
    const Region& image = film_.region;
    if (!texture_ || !texture_->holds(image)) {
      texture_ = std::make_unique<Texture>(image.width, image.height);
    }
    if (shown_tone_ != tone) {
      stale_top_ = 0;
      stale_end_ = image.height;
    }
    if (stale_top_ < stale_end_) {
      const Region stale{0, stale_top_, image.width, stale_end_ - stale_top_};
      const Tally* const first = &film_.pixels[std::size_t{stale.y} * image.width];
      texture_->write(stale, tone.make_texels({first, stale.pixels()}));
    }
    shown_tone_ = tone;
    stale_top_ = image.height;
    stale_end_ = 0;
    return *texture_;
  }

 private:
  std::unique_ptr<Worker> worker_;
  TracerOptions options_;
  std::unique_ptr<RemoteTracer> remote_;
  std::unique_ptr<Engine> host_;
  Film film_;
  std::unique_ptr<Texture> texture_;
  std::optional<Tone> shown_tone_;
  std::uint32_t stale_top_ = 0, stale_end_ = 0;  ///< rows that are newer than the texture's
};

}  // namespace

std::unique_ptr<Presenter> make_readback_presenter(const std::optional<Device>& device,
                                                   Deadline deadline) {
  return std::make_unique<ReadbackPresenter>(device, deadline);
}

}  // namespace smallptcl::inline viewer
