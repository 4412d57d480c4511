#pragma once

#include <memory>
#include <string>
#include <vector>

#include "render/render.hpp"
#include "render/render_check.hpp"
#include "viewer/present/presenter.hpp"

namespace smallptcl::inline viewer {

/// One picture from its first sample on. It grows in passes over the whole image, each traced in
/// bands of rows. The presenter holds the film; this knows how far it is, and keeps a checked copy.
class Accumulation {
 public:
  explicit Accumulation(RenderSetup setup);

  /// Before anything else: goes on from a film that has been checked.
  void restore(const Film& film) {
    kept_ = film;
    samples_ = film.samples;
  }

  /// Hands the film to a presenter: black at first, and later as salvage() left it.
  void load_into(Presenter& presenter);
  /// Takes the film from a presenter that has failed. If it cannot be had whole, goes back to the
  /// last checkpoint, from which the same samples are traced again to the same bits.
  void salvage(Presenter& presenter);

  /// Only between passes.
  void begin_pass(std::uint32_t samples) { pass_samples_ = samples; }
  Batch rest_of_pass() const;
  /// Traces the pass's next rows. With `marking`, the oracle traces them too.
  void trace(Presenter& presenter, std::uint32_t rows, bool marking);

  /// Only between passes: copies the film, and checks it as a headless render does. With
  /// `first_half`, the variance will be estimated from this point.
  void checkpoint(Presenter& presenter, bool on_device, bool first_half);
  /// The picture at the last checkpoint.
  Rendering rendering(const std::string& device_name) const;

  const RenderSetup& setup() const { return setup_; }
  /// That every pixel has.
  std::uint32_t samples() const { return samples_; }
  bool between_passes() const { return pass_samples_ == 0; }
  /// Those that have a sample.
  std::uint32_t rows_to_show() const;
  const Film& kept() const { return kept_; }
  bool kept_is_current() const { return between_passes() && kept_.samples == samples_; }
  /// The first thing that a checkpoint found wrong; empty if none has.
  const std::string& mismatch() const { return mismatch_; }
  /// A texel for each pixel, not 0 where it has differed from the oracle; empty without marking.
  const std::vector<Texel>& marks() const { return marks_; }
  std::size_t marked() const { return marked_; }

 private:
  void trace_beside_oracle(Presenter& presenter, const Batch& band);
  /// Whether each pixel has counted all that was traced for it.
  bool is_whole(const Film& film) const;
  void read_into_spare(Presenter& presenter);

  RenderSetup setup_;
  Region image_;
  std::uint32_t samples_ = 0, pass_samples_ = 0, rows_done_ = 0;
  double unchecked_seconds_ = 0;
  Film kept_, spare_;
  bool salvaged_ = false;  ///< spare_ holds the film as it stands
  std::unique_ptr<RenderCheck> checks_;
  std::string mismatch_;
  FirstHalf first_half_;
  std::vector<Texel> marks_;
  std::size_t marked_ = 0;
};

}  // namespace smallptcl::inline viewer
