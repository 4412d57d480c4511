// The judges on real renders. `judge_tests [calibration]` prints the figures in docs/statistics.md.
#include <cmath>
#include <map>

#include "compare/grid.hpp"
#include "compare/pictures.hpp"
#include "compare/statistics.hpp"
#include "scene/load.hpp"
#include "support/catch.hpp"
#include "tracer/oracle/oracle.hpp"

using namespace smallptcl;

namespace {

constexpr std::size_t cases_in_a_run = 50;
using Counts = std::map<Verdict, int>;

std::string to_text(Counts counts) {
  return fmt::format("{}/{}/{}", counts[Verdict::pass], counts[Verdict::inconclusive],
                     counts[Verdict::fail]);
}

Film exact_film(const Scene& scene, const View& view, std::uint32_t samples) {
  return oracle_film(pack(scene, view), samples, {.threads = 1});
}

/// Stands for a sound device: other divides and roots, and a camera that is off by some ulps.
Film inexact_film(Scene scene, const View& view, std::uint32_t samples) {
  scene.camera.plane_height *= 1 + 1e-6;
  return oracle_film(pack(scene, view), samples, {.rounded_math = true, .threads = 1});
}

Film with_gain(Film film, double gain) {
  for (Tally& pixel : film.pixels) {
    for (auto& sum : pixel.sum) sum = static_cast<std::uint64_t>(static_cast<double>(sum) * gain);
  }
  return film;
}

/// One path in a hundred is black, as if it had leaked out of the scene.
Film with_leaks(Film film, const Film& one_sample_fewer) {
  for (std::size_t pixel = 0; pixel < film.pixels.size(); ++pixel) {
    if (pixel * 37 % 100 < film.samples)
      film.pixels[pixel].sum = one_sample_fewer.pixels[pixel].sum;
  }
  return film;
}

/// The least of the biases tried from which on every one is caught, in both signs; 1 if none is.
template <class Catches>
double smallest_bias(Catches catches) {
  double smallest = 1;
  for (const double percent :
       {50., 30., 20., 15., 10., 7., 5., 3., 2., 1.5, 1., .8, .7, .6, .5, .3}) {
    if (!catches(1 + percent / 100) || !catches(1 - percent / 100)) break;
    smallest = percent / 100;
  }
  return smallest;
}

/// Of the pixels, those that differ by more than a part in a thousand.
double diverged_share(const Film& expected, const Film& actual) {
  double count = 0;
  for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
    bool diverged = false;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double wanted = expected.mean(pixel, channel);
      diverged |= std::abs(actual.mean(pixel, channel) - wanted) > wanted / 1000;
    }
    count += diverged ? 1 : 0;
  }
  return count / static_cast<double>(expected.pixels.size());
}

struct PairedTrial {
  Counts sound, unrelated, leaking;
  double diverged_share = 0;  ///< of the pixels
  double smallest_bias = 0;   ///< that was caught on each of the first 20 seeds
};

PairedTrial try_paired(const std::string& name, View view, std::uint32_t samples, unsigned seeds) {
  const Scene scene = load_scene(name);
  PairedTrial trial;
  Film previous = inexact_film(scene, view, samples);
  for (view.seed = 1; view.seed <= seeds; ++view.seed) {
    const Film expected = exact_film(scene, view, samples);
    const auto judge = [&](const Film& film) {
      return judge_statistically(expected, film, cases_in_a_run);
    };
    ++trial.unrelated[judge(previous).verdict];
    previous = inexact_film(scene, view, samples);
    ++trial.sound[judge(previous).verdict];
    trial.diverged_share += diverged_share(expected, previous) / seeds;
    if (view.seed > 20) continue;
    ++trial.leaking[judge(with_leaks(previous, inexact_film(scene, view, samples - 1))).verdict];
    const auto catches = [&](double gain) {
      return judge(with_gain(previous, gain)).verdict == Verdict::fail;
    };
    trial.smallest_bias = std::max(trial.smallest_bias, smallest_bias(catches));
  }
  return trial;
}

/// A render with its variance, where it has the samples for one.
Image render_image(const Scene& scene, const View& view, std::uint32_t samples) {
  const PackedScene packed = pack(scene, view);
  if (samples < 8) return to_image(oracle_film(packed, samples));
  const std::uint32_t early = samples / 2;
  Film film = oracle_film(packed, early);
  Image early_image = to_image(film);
  const Batch rest{packed.whole_image(), early, samples - early};
  film.add(0, Oracle(packed).expose(rest, packed.quantum).pixels);
  film.samples = samples;
  Image image = to_image(film);
  estimate_variance(image, std::move(early_image.mean), early, samples);
  return image;
}

enum class Format { exr, pfm, png };
constexpr std::array formats{Format::exr, Format::pfm, Format::png};

Image as_saved(Image image, Format format, double gain = 1) {
  for (std::size_t channel = 0; channel < 3; ++channel) {
    for (float& value : image.mean[channel]) value *= static_cast<float>(gain);
    for (float& value : image.variance[channel]) value *= static_cast<float>(gain * gain);
  }
  if (format != Format::exr) image.variance = {};
  if (format == Format::png) round_to_levels(image, {255});
  return image;
}

Verdict verdict_on(const Image& first, const Image& second, bool equally_noisy = false) {
  const Likeness likeness = compare_pictures(first, second, equally_noisy).likeness;
  if (likeness == Likeness::same) return Verdict::pass;
  const bool open = likeness == Likeness::clipped || likeness == Likeness::too_noisy ||
                    likeness == Likeness::suspect;
  return open ? Verdict::inconclusive : Verdict::fail;
}

/// Renders at each of `samples`, each with a seed of its own.
std::vector<Image> renders(const std::string& name, View view,
                           const std::vector<std::uint32_t>& samples) {
  const Scene scene = load_scene(name);
  std::vector<Image> images;
  for (const std::uint32_t count : samples) {
    ++view.seed;
    images.push_back(render_image(scene, view, count));
  }
  return images;
}

Counts compare_every_pair(std::vector<Image> images, Format format) {
  for (Image& image : images) image = as_saved(image, format);
  Counts counts;
  for (std::size_t second = 0; second < images.size(); ++second) {
    for (std::size_t first = 0; first < second; ++first) {
      ++counts[verdict_on(images[first], images[second])];
    }
  }
  return counts;
}

double smallest_bias_seen(const Image& image, const Image& reference, Format format) {
  const Image saved = as_saved(reference, format);
  return smallest_bias([&](double gain) {
    return verdict_on(saved, as_saved(image, format, gain)) == Verdict::fail;
  });
}

constexpr std::array damages{"black square", "bright square", "row", "column", "tile", "dots"};

/// One of `damages`, at a place that moves with `shift`.
Image damaged(Image image, std::string_view kind, std::uint32_t shift) {
  const std::uint32_t x = image.width / 4 + 7 * shift;
  const std::uint32_t y = image.height * 2 / 3 + 3 * shift;
  const Grid grid{image.width, image.height, 1};
  for (std::vector<float>& plane : image.mean) {
    const auto scale = [&](const Region& area, float gain) {
      grid.for_each_pixel(area, [&](std::size_t pixel) { plane[pixel] *= gain; });
    };
    if (kind == "black square") scale({x, y, 4, 4}, 0);
    if (kind == "bright square") scale({x, y, 4, 4}, 1.25);
    if (kind == "row") scale({0, y, image.width, 1}, 0);
    if (kind == "column") scale({x, 0, 1, image.height}, 0);
    if (kind == "tile") {
      grid.for_each_pixel({x, y, 8, 8}, [&](std::size_t pixel) {
        plane[pixel] = plane[pixel - std::size_t{16} * image.width];
      });
    }
    for (std::size_t pixel = shift; kind == "dots" && pixel < plane.size(); pixel += 53) {
      plane[pixel] = 0;
    }
  }
  return image;
}

/// An exact render, the same from other arithmetic, and one with another seed.
struct Siblings {
  Siblings(const Scene& scene, const View& view, std::uint32_t samples, Format format)
      : exact(as_saved(to_image(exact_film(scene, view, samples)), format)),
        inexact(as_saved(to_image(inexact_film(scene, view, samples)), format)),
        reseeded(as_saved(
            to_image(exact_film(scene, {view.width, view.height, ~view.seed}, samples)), format)) {}

  Image exact, inexact, reseeded;
};

}  // namespace

TEST_CASE("the paired judge passes sound renders and catches a bias of 1%") {
  PairedTrial trial = try_paired("cornell", {128, 96}, 16, 3);
  CHECK(trial.sound[Verdict::pass] == 3);
  CHECK(trial.unrelated[Verdict::fail] == 0);
  CHECK(trial.leaking[Verdict::pass] == 0);
  CHECK(trial.smallest_bias <= 0.01);
  for (const std::string& scene : core_scenes()) {
    INFO(scene);
    trial = try_paired(scene, {32, 24}, 4, 30);
    CHECK(trial.sound[Verdict::fail] + trial.unrelated[Verdict::fail] == 0);
    CHECK(trial.sound[Verdict::pass] >= 15);
  }
}

TEST_CASE("renders with unequal samples are never called different, and a bias is") {
  const std::string scene = GENERATE(from_range(core_scenes()));
  INFO(scene);
  const std::vector<Image> images = renders(scene, {64, 48}, {1, 4, 16, 16, 128, 256});
  for (const Format format : formats) CHECK(compare_every_pair(images, format)[Verdict::fail] == 0);
  CHECK(verdict_on(images[4], images[5]) == Verdict::pass);
  CHECK(verdict_on(images[4], as_saved(images[5], Format::exr, 1.3)) == Verdict::fail);
}

TEST_CASE("a firefly in each half of a pixel's samples is no bias") {
  const Image converged = render_image(load_scene("furnace"), {32, 24, 1}, 256);
  Image noisy = render_image(load_scene("furnace"), {32, 24, 2}, 16);
  // One firefly shows in its pixel's variance, and two that balance do not.
  noisy.mean[0][100] += 9;
  noisy.variance[0][100] = 81;
  noisy.mean[0][500] += 18;
  CHECK(verdict_on(converged, noisy) != Verdict::fail);
  noisy.mean[0][500] += 1000;
  CHECK(verdict_on(converged, noisy) == Verdict::fail);
}

TEST_CASE("damage to a render is not other noise, and other arithmetic is no damage") {
  const std::string scene = GENERATE(from_range(core_scenes()));
  const Format format = GENERATE(Format::pfm, Format::png);
  INFO(scene << (format == Format::png ? " as PNG" : ""));
  const Siblings images(load_scene(scene), {64, 48, 1}, 64, format);
  CHECK(verdict_on(images.exact, images.inexact) == Verdict::pass);
  CHECK(verdict_on(images.exact, images.reseeded, true) != Verdict::fail);
  for (const char* kind : damages) {
    INFO(kind);
    const Image copy = damaged(images.exact, kind, 0);
    if (as_saved(copy, Format::png).mean == as_saved(images.exact, Format::png).mean) continue;
    CHECK(verdict_on(images.exact, copy) == Verdict::fail);
    CHECK(verdict_on(images.inexact, copy) != Verdict::pass);
  }
  CHECK(verdict_on(images.reseeded, damaged(images.exact, "row", 0), true) == Verdict::fail);
}

TEST_CASE("figures for damage", "[.][calibration][damage]") {
  fmt::print("same/inconclusive/different against: itself, other arithmetic, another seed\n");
  for (const std::uint32_t samples : {4, 64, 256}) {
    std::map<std::string, std::array<Counts, 3>> rows;
    for (const std::string& scene : core_scenes()) {
      for (std::uint32_t seed = 0; seed < 5; ++seed) {
        const Siblings images(load_scene(scene), {128, 96, seed}, samples, Format::pfm);
        const auto judge = [&](const std::string& row, const Image& image) {
          std::size_t column = 0;
          for (const Image* other : {&images.exact, &images.inexact, &images.reseeded}) {
            ++rows[row][column][verdict_on(*other, image, true)];
            ++rows[row][column++]
                  [verdict_on(as_saved(*other, Format::png), as_saved(image, Format::png), true)];
          }
        };
        judge("none", images.exact);
        for (const char* kind : damages) judge(kind, damaged(images.exact, kind, seed));
      }
    }
    for (auto& [kind, counts] : rows) {
      fmt::print("{} spp, {}: {}, {}, {}\n", samples, kind, to_text(counts[0]), to_text(counts[1]),
                 to_text(counts[2]));
    }
    for (Counts& counts : rows["none"]) CHECK(counts[Verdict::fail] == 0);
  }
}

TEST_CASE("figures for the paired judge", "[.][calibration][paired]") {
  fmt::print("scene, size, spp: sound, unrelated and leaking as pass/inconclusive/fail\n");
  for (const std::string& scene : core_scenes()) {
    for (const auto& [width, samples] : {std::pair(32U, 4U), {32, 16}, {32, 64}, {128, 16}}) {
      const View view{width, width * 3 / 4};
      PairedTrial trial = try_paired(scene, view, samples, scene == "cornell" ? 1000 : 50);
      fmt::print("{} {}x{} {}: {}, {}, {}, {:.2f}% of pixels diverged, {:g}% caught\n", scene,
                 view.width, view.height, samples, to_text(trial.sound), to_text(trial.unrelated),
                 to_text(trial.leaking), 100 * trial.diverged_share, 100 * trial.smallest_bias);
      CHECK(trial.sound[Verdict::fail] + trial.unrelated[Verdict::fail] == 0);
    }
  }
}

TEST_CASE("figures for compare", "[.][calibration][compare]") {
  fmt::print("same/inconclusive/different; bias caught at 16, 64 and 256 spp against 4096\n");
  std::vector<std::uint32_t> samples{4096};
  for (int round = 0; round < 5; ++round) samples.insert(samples.end(), {16, 64, 256, 1, 4});
  for (const std::string& scene : core_scenes()) {
    const std::vector<Image> images = renders(scene, {128, 96}, samples);
    for (const Format format : formats) {
      Counts counts = compare_every_pair(images, format);
      std::array<double, 3> caught{};
      for (std::size_t index = 1; index < images.size(); ++index) {
        if (samples[index] < 16) continue;
        double& worst = caught.at((index - 1) % 5);
        worst = std::max(worst, 100 * smallest_bias_seen(images[index], images[0], format));
      }
      fmt::print("{} {}: {}; {:g}% {:g}% {:g}%\n", scene,
                 std::array{"EXR", "PFM", "PNG"}[static_cast<int>(format)], to_text(counts),
                 caught[0], caught[1], caught[2]);
      CHECK(counts[Verdict::fail] == 0);
    }
  }
}
