// The judges of films, on modelled films whose faults are known exactly.
#include <random>

#include "compare/bernstein.hpp"
#include "compare/bitwise.hpp"
#include "compare/statistics.hpp"
#include "image/display.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

namespace {

/// Most paths are black, and the rest have a long tail. A share `diverging` of them are redrawn.
Film model_film(Region region, std::uint32_t samples, unsigned seed, double diverging = 0) {
  std::mt19937 shared(seed);
  std::mt19937 own(~seed);
  const auto path = [](std::mt19937& random) {
    const auto draw = random();
    return draw % 4 == 0 ? std::uint64_t{1} << (30 - (draw >> 8) % 8) : 0;
  };
  Film film(region, 0x1p-26);
  film.samples = samples;
  for (Tally& pixel : film.pixels) {
    for (std::uint32_t sample = 0; sample < samples; ++sample) {
      std::uint64_t radiance = path(shared);
      if (std::bernoulli_distribution(diverging)(own)) radiance = path(own);
      pixel += {{radiance, radiance / 2, radiance / 3}, 1, 1};
    }
  }
  return film;
}

constexpr Region whole{0, 0, 96, 64};

void scale(Film& film, const Region& area, double gain) {
  for (std::size_t y = area.y; y < area.y + area.height; ++y) {
    for (std::size_t x = area.x; x < area.x + area.width; ++x) {
      std::uint64_t& green = film.pixels[y * film.region.width + x].sum[1];
      green = static_cast<std::uint64_t>(static_cast<double>(green) * gain);
    }
  }
}

}  // namespace

TEST_CASE("wrong bits are counted by kind, located and shown") {
  const Film expected = model_film({10, 20, 8, 4}, 16, 1);
  Film actual = expected;
  CHECK(compare_bits(expected, actual).same());
  actual.pixels[9].trail ^= 1;
  actual.pixels[11].count -= 1;
  actual.pixels[30].sum[2] ^= 1;
  const FilmDifference difference = compare_bits(expected, actual);
  CHECK(difference.describe() ==
        "3 of 32 pixels differ (9.38%): 1 in radiance, by up to 9.31e-10; 1 only in sample count; "
        "1 only in path digest; the first is at (11, 21)");
  CHECK(difference.largest_quanta == 1);

  const Image map = difference_image(expected, actual);
  for (std::size_t pixel = 0; pixel < map.pixels(); ++pixel) {
    const int shown = display_byte(std::max(map.mean[0][pixel], map.mean[1][pixel]));
    CHECK((expected.pixels[pixel] == actual.pixels[pixel] ? shown < 100 : shown == 255));
  }
}

TEST_CASE("films that cannot be compared are never the same") {
  CHECK_THROWS_AS(compare_bits({}, {}), std::invalid_argument);
  CHECK_THROWS_AS(judge_statistically(model_film(whole, 1, 1), model_film(whole, 2, 1), 1),
                  std::invalid_argument);
}

TEST_CASE("the bound holds at its stated risk, and proves a real shift") {
  std::mt19937 random(1);
  std::cauchy_distribution<double> noise(0, 0.01);
  int alarms = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    DifferencePool pool;
    for (int value = 0; value < 300; ++value) pool.add(noise(random));
    alarms += pool.proven_distance(0.05) > 0 ? 1 : 0;
  }
  CHECK(alarms <= 50);

  DifferencePool shifted;
  for (int value = 0; value < 1000; ++value) shifted.add(-0.25);
  CHECK(shifted.proven_distance(1e-9) > 150);
  CHECK(shifted.proven_distance(1e-9) < 250);
}

TEST_CASE("a sound film passes, and unrelated noise never fails") {
  for (unsigned seed = 1; seed <= 20; ++seed) {
    const std::uint32_t samples = seed % 2 == 0 ? 16 : 1;
    const Film expected = model_film(whole, samples, seed);
    CHECK(judge_statistically(expected, model_film(whole, samples, seed + 100), 1).verdict ==
          Verdict::inconclusive);
    if (samples == 1) continue;
    CHECK(judge_statistically(expected, model_film(whole, samples, seed, 1e-4), 50).verdict ==
          Verdict::pass);
  }
}

TEST_CASE("lost samples are proven in the smallest film, and a few are allowed") {
  Film film({0, 0, 2, 1}, 1);
  film.samples = 10'000;
  film.pixels = {{{}, 0, 10'000}, {{}, 0, 9'990}};
  CHECK(!judge_counts(film, 1e-6));
  film.pixels[1].count = 9'900;
  CHECK(judge_counts(film, 1e-6).value_or(std::pair(Verdict::pass, "")).first == Verdict::fail);
}

TEST_CASE("a faulty film does not pass") {
  const Film expected = model_film(whole, 16, 1);
  Film actual = model_film(whole, 16, 1, 1e-4);
  const auto check = [&](Verdict verdict, const std::string& reason) {
    const StatisticalResult result = judge_statistically(expected, actual, 50);
    CHECK(to_string(result.verdict) == to_string(verdict));
    CHECK_THAT(result.reason, ContainsSubstring(reason));
    return result;
  };
  SECTION("1% in one channel") {
    const double gain = GENERATE(0.99, 1.01);
    scale(actual, whole, gain);
    CHECK(check(Verdict::fail, "green").bias == Approx(gain - 1).margin(0.002));
  }
  SECTION("a black patch that straddles cells") {
    scale(actual, {26, 10, 12, 12}, 0);
    CHECK(check(Verdict::fail, "tile").worst_tile == Region{24, 8, 16, 16});
  }
  SECTION("a patch too small to prove") {
    scale(actual, {28, 12, 4, 4}, 0);
    check(Verdict::inconclusive, "noi");
  }
  SECTION("a patch too small to move its tile") {
    scale(actual, {28, 12, 2, 2}, 0.5);
    check(Verdict::inconclusive, "area at (28, 12)");
  }
  SECTION("a tile 20% too bright") {
    scale(actual, {32, 16, 16, 16}, 1.2);
    check(Verdict::fail, "tile at (32, 16)");
  }
  SECTION("one pixel of garbage") {
    actual.pixels[5].sum[0] = ~std::uint64_t{0};
    check(Verdict::inconclusive, "noisy");
  }
  SECTION("a bias behind one pixel of garbage") {
    scale(actual, whole, 1.01);
    actual.pixels[5].sum[1] = ~std::uint64_t{0};
    check(Verdict::fail, "green");
  }
  SECTION("black") {
    for (Tally& pixel : actual.pixels) pixel.sum = {};
    check(Verdict::fail, "-100%");
    CHECK(judge_statistically(actual, actual, 1).verdict == Verdict::inconclusive);
  }
  SECTION("an unwritten pixel") {
    actual.pixels[7] = {};
    check(Verdict::fail, "unwritten");
  }
  SECTION("poison") {
    actual.pixels[7].count = 0xdeadbeef;
    check(Verdict::fail, "more samples");
  }
  SECTION("non-finite samples") {
    actual.pixels[0].count -= 1;
    check(Verdict::pass, "within tolerance");
    for (std::size_t pixel = 0; pixel < whole.pixels(); pixel += 8) actual.pixels[pixel].count -= 1;
    check(Verdict::fail, "not finite");
  }
}
