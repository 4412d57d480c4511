#include "viewer/accumulation.hpp"

#include <utility>

#include "util/stopwatch.hpp"

namespace smallptcl::inline viewer {

Accumulation::Accumulation(RenderSetup setup)
    : setup_(std::move(setup)), image_(setup_.scene.whole_image()) {}

void Accumulation::load_into(Presenter& presenter) {
  presenter.load(setup_, salvaged_ ? spare_.pixels : kept_.pixels);
  salvaged_ = false;
}

void Accumulation::salvage(Presenter& presenter) {
  try {
    read_into_spare(presenter);
    salvaged_ = is_whole(spare_);
  } catch (const DriverError&) {
    salvaged_ = false;
  }
  if (salvaged_) return;
  samples_ = kept_.samples;
  pass_samples_ = rows_done_ = 0;
}

Batch Accumulation::rest_of_pass() const {
  return {{0, rows_done_, image_.width, image_.height - rows_done_}, samples_, pass_samples_};
}

void Accumulation::trace(Presenter& presenter, std::uint32_t rows, bool marking) {
  Batch band = rest_of_pass();
  band.region.height = rows;
  const Stopwatch watch;
  if (marking) {
    trace_beside_oracle(presenter, band);
  } else {
    presenter.trace(band);
  }
  unchecked_seconds_ += watch.seconds();
  rows_done_ += rows;
  if (rows_done_ < image_.height) return;
  samples_ += pass_samples_;
  pass_samples_ = rows_done_ = 0;
}

void Accumulation::trace_beside_oracle(Presenter& presenter, const Batch& band) {
  const std::size_t first = std::size_t{band.region.y} * image_.width;
  Film expected =
      Oracle(setup_.scene, oracle_for(setup_.variant)).expose(band, setup_.scene.quantum);
  std::vector<Tally> actual(band.region.pixels());
  presenter.read(first, actual);
  expected.add(0, actual);
  presenter.trace(band);
  presenter.read(first, actual);

  marks_.resize(image_.pixels());
  for (std::size_t i = 0; i < actual.size(); ++i) {
    if (actual[i] != expected.pixels[i] && std::exchange(marks_[first + i], ~Texel{}) == 0) {
      ++marked_;
    }
  }
}

void Accumulation::checkpoint(Presenter& presenter, bool on_device, bool first_half) {
  read_into_spare(presenter);
  if (!checks_) checks_ = std::make_unique<RenderCheck>(setup_.scene, setup_.variant, on_device);
  if (mismatch_.empty()) mismatch_ = checks_->check(spare_, unchecked_seconds_);
  unchecked_seconds_ = 0;
  std::swap(kept_, spare_);
  if (first_half) first_half_ = {to_image(kept_).mean, samples_};
}

Rendering Accumulation::rendering(const std::string& device_name) const {
  const std::string_view math = setup_.method.math_name(setup_.variant);
  Rendering result = to_rendering(kept_, notes_on(setup_.scene, math, device_name), first_half_);
  result.mismatch = mismatch_;
  if (mismatch_.empty() && setup_.variant.exact() && marked_ > 0) {
    result.mismatch = fmt::format("{} pixels differ from the oracle", marked_);
  }
  return result;
}

std::uint32_t Accumulation::rows_to_show() const {
  return samples_ > 0 ? image_.height : rows_done_;
}

bool Accumulation::is_whole(const Film& film) const {
  const std::size_t ahead = std::size_t{rows_done_} * image_.width;
  for (std::size_t i = 0; i < film.pixels.size(); ++i) {
    if (film.pixels[i].count != (i < ahead ? samples_ + pass_samples_ : samples_)) return false;
  }
  return true;
}

void Accumulation::read_into_spare(Presenter& presenter) {
  if (spare_.pixels.empty()) spare_ = Film(image_, setup_.scene.quantum);
  presenter.read(0, spare_.pixels);
  spare_.samples = samples_;
}

}  // namespace smallptcl::inline viewer
