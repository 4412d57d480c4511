#include "compare/comparison.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "compare/colours.hpp"
#include "compare/pictures.hpp"

namespace smallptcl::inline compare {
namespace {

/// What the two images' notes say of how they were made.
class Records {
 public:
  Records(const Image& first, const Image& second) : notes_{first.notes, second.notes} {}

  bool agree(std::initializer_list<const char*> keys) const {
    return std::ranges::all_of(keys, [&](auto key) { return both_have(key) && !conflict(key); });
  }
  bool conflict(const char* key) const {
    return both_have(key) && notes_[0].at(key) != notes_[1].at(key);
  }
  /// For a note that is left out at its usual value.
  bool differ(const char* key) const {
    return conflict(key) || notes_[0].contains(key) != notes_[1].contains(key);
  }
  bool same_digest() const { return agree({"tracer-version", "digest"}); }
  bool other_digest() const { return agree({"tracer-version"}) && conflict("digest"); }
  bool equally_noisy() const {
    return agree({"tracer-version", "spp"}) && !conflict("light-sampling");
  }
  bool same_exact_render() const {
    return equally_noisy() && agree({"scene", "size", "seed", "math"}) &&
           notes_[0].at("math") == "exact" && !conflict("max-depth") && !differ("samples");
  }

 private:
  bool both_have(const char* key) const {
    return notes_[0].contains(key) && notes_[1].contains(key);
  }

  std::array<std::map<std::string, std::string>, 2> notes_;
};

struct PixelDifferences {
  std::size_t count = 0;
  std::size_t first = 0;
  Image map;
};

PixelDifferences compare_pixels(const Image& first, const Image& second) {
  PixelDifferences differences{.map = backdrop(first)};
  for (std::size_t pixel = 0; pixel < first.pixels(); ++pixel) {
    double error = -1;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const float one = first.mean[channel][pixel];
      const float other = second.mean[channel][pixel];
      if (std::bit_cast<std::uint32_t>(one) == std::bit_cast<std::uint32_t>(other)) continue;
      const double relative = std::abs(one - other) / std::max(std::abs(one), std::abs(other));
      error = std::max(error, std::isfinite(relative) ? relative : 1);
    }
    if (error < 0) continue;
    if (differences.count++ == 0) differences.first = pixel;
    paint(differences.map, pixel, error_colour(error));
  }
  return differences;
}

std::string describe(const PixelDifferences& differences) {
  const Image& map = differences.map;
  if (differences.count == 0) return "every pixel is equal as stored";
  return fmt::format("{} of {} pixels differ, the first at ({}, {})", differences.count,
                     map.pixels(), differences.first % map.width, differences.first / map.width);
}

std::string percent(double share) {
  return std::isfinite(share) ? fmt::format("{:+.2f}%", 100 * share) : "lit where A is black";
}

std::string describe(const Discrepancy& discrepancy) {
  const Region& area = discrepancy.area;
  return fmt::format("the {}x{} area at ({}, {}), where {} in B is {}", area.width, area.height,
                     area.x, area.y, channel_names[discrepancy.channel], percent(discrepancy.bias));
}

std::string describe(const Damage& damage) {
  const Region& area = damage.area;
  if (area.pixels() == 1) return fmt::format("the pixel at ({}, {})", area.x, area.y);
  return fmt::format("{} pixels of the {}x{} area at ({}, {})", damage.pixels, area.width,
                     area.height, area.x, area.y);
}

std::string describe_same(const LocalDifferences& local) {
  if (!local.mostly_equal) return "the same picture with other noise";
  if (local.differing == 0) return "the same picture: every pixel agrees within 1% and rounding";
  return fmt::format(
      "the same picture: all but {} scattered pixels agree, and those lie within "
      "its noise",
      local.differing);
}

std::pair<Verdict, std::string> conclude(const PictureComparison& found) {
  const std::string where = found.worst ? describe(*found.worst) : "";
  const std::string damage = found.local.damage ? describe(*found.local.damage) : "";
  switch (found.likeness) {
    case Likeness::same:
      return {Verdict::pass, describe_same(found.local)};
    case Likeness::pattern:
      return {Verdict::fail,
              "different: the differences form a fine pattern, which noise does not"};
    case Likeness::damaged:
      return {Verdict::fail, "different: noise cannot explain " + damage};
    case Likeness::suspect:
      return {Verdict::inconclusive, "inconclusive: noise is unlikely to explain " + damage};
    case Likeness::biased:
      return {Verdict::fail,
              fmt::format("different: biased in {:.3g}% of the image, most clearly in {}",
                          100 * found.differing_share, where)};
    case Likeness::detail:
      return {Verdict::fail,
              "different: pixels differ beyond their noise, most clearly in " + where};
    case Likeness::not_finite:
      return {Verdict::fail,
              fmt::format("different: {} pixels are NaN or infinite in only one image",
                          found.not_finite_in_one)};
    case Likeness::clipped:
      return {Verdict::inconclusive,
              fmt::format("inconclusive: they differ in {}, but clamping at white darkens the "
                          "noisier image and could be the cause; compare EXR or PFM files",
                          where)};
    case Likeness::too_noisy:
      break;
  }
  return {Verdict::inconclusive,
          "inconclusive: too noisy or too small to tell; use more samples or more pixels"};
}

void add_figures(const PictureComparison& found, std::vector<std::string>& remarks) {
  remarks.push_back(fmt::format("B against A over the image: red {}, green {}, blue {}",
                                percent(found.bias[0]), percent(found.bias[1]),
                                percent(found.bias[2])));
  if (std::isfinite(found.resolution)) {
    remarks.push_back(fmt::format("noise could hide a bias of up to {:.2f}% over the image",
                                  100 * found.resolution));
  }
  if (!found.used_stored_variance) {
    remarks.emplace_back(
        "noise was estimated from neighbouring pixels, as it is not stored in both images");
  }
  if (found.not_finite_in_both > 0) {
    remarks.push_back(fmt::format("{} pixels are NaN or infinite in both images and were left out",
                                  found.not_finite_in_both));
  }
}

/// Brings both to the coarser of their formats. Returns whether the formats differ.
bool share_levels(Image& first, Image& second, std::vector<std::string>& remarks) {
  const std::optional<Levels> one = first.levels;
  const std::optional<Levels> other = second.levels;
  std::string shown;
  if (one && other && !one->same_curve(*other)) {
    // The levels of two curves do not line up, so rounding again would only add to the error.
    shown = fmt::format("{} and {}", one->describe(), other->describe());
  } else if (const auto coarser = !other || (one && one->white <= other->white) ? one : other) {
    round_to_levels(first, *coarser);
    round_to_levels(second, *coarser);
    shown = coarser->describe();
  } else {
    return false;
  }
  remarks.push_back(
      fmt::format("compared as displayed, in {}; nothing can be concluded above white", shown));
  return !one || !other || one->white != other->white || !one->same_curve(*other);
}

bool has_unknown_curve(const Image& image) {
  return image.levels && image.levels->curve == Levels::Curve::unknown;
}

}  // namespace

Comparison compare_images(Image first, Image second, bool bitwise) {
  if (first.width != second.width || first.height != second.height) {
    throw bad_input("the images differ in size: {}x{} and {}x{}", first.width, first.height,
                    second.width, second.height);
  }
  const Records records(first, second);
  Comparison result;
  const bool guessed_curve = has_unknown_curve(first) != has_unknown_curve(second);
  const bool converted = share_levels(first, second, result.remarks);
  PixelDifferences pixels = compare_pixels(first, second);
  const std::string in_pixels = describe(pixels);
  const bool equal_pixels = pixels.count == 0;
  result.map = std::move(pixels.map);
  const auto finish = [&result](Verdict verdict, std::string summary) {
    result.verdict = verdict;
    result.summary = std::move(summary);
    return std::move(result);
  };

  if (equal_pixels && records.same_digest()) {
    return finish(Verdict::pass, "the same bits: the pixels and the recorded digests are equal");
  }
  if (equal_pixels && !records.other_digest() && !converted) {
    return finish(Verdict::pass, "the same bits: " + in_pixels);
  }
  if (records.conflict("tracer-version")) {
    result.remarks.emplace_back(
        "the tracer versions differ, so other bits are expected, and no difference is evidence "
        "against a driver");
  }
  if (records.conflict("scene")) result.remarks.emplace_back("they record different scenes");
  if (records.conflict("max-depth")) result.remarks.emplace_back("they record different depths");
  if (records.differ("samples")) result.remarks.emplace_back("they hold different samples");
  if (records.differ("exposure")) {
    result.remarks.emplace_back("they record different exposures");
  } else if (records.same_digest() && !converted) {
    result.remarks.emplace_back(
        "the digests are equal but the pixels are not: a file was changed after it was rendered");
  }
  const std::string in_bits = records.other_digest() ? "the recorded digests differ; " + in_pixels
                              : equal_pixels
                                  ? "the formats differ, and there are no digests to compare"
                                  : in_pixels;
  if (records.same_exact_render() && !records.same_digest()) {
    result.remarks.push_back(in_bits);
    result.remarks.emplace_back(
        "unless the scene's file changed in between, one device computed wrongly: see `smallptcl "
        "verify`");
    return finish(Verdict::fail,
                  "different bits from two exact renders with the same scene, size, spp, seed and "
                  "tracer version");
  }
  if (bitwise) return finish(Verdict::fail, "different bits: " + in_bits);
  if (equal_pixels) return finish(Verdict::pass, "the same picture: " + in_pixels);

  PictureComparison found = compare_pictures(first, second, records.equally_noisy());
  result.remarks.push_back(in_bits);
  add_figures(found, result.remarks);
  result.map = std::move(found.heat_map);
  auto [verdict, summary] = conclude(found);
  if (verdict != Verdict::fail && records.same_digest() && found.local.mostly_equal &&
      found.local.differing > 0) {
    return finish(Verdict::fail, fmt::format("different: {} pixels of one render were changed",
                                             found.local.differing));
  }
  if (guessed_curve && verdict == Verdict::fail && found.likeness != Likeness::not_finite) {
    result.remarks.push_back(summary);
    return finish(Verdict::inconclusive,
                  "inconclusive: they differ at gamma 2.2, but one has a colour profile that is "
                  "not understood; save it as sRGB, EXR or PFM");
  }
  return finish(verdict, std::move(summary));
}

}  // namespace smallptcl::inline compare
