// The exact contract: nothing but scene, view and samples decides the bits.
#include <numbers>

#include "scene/load.hpp"
#include "support/catch.hpp"
#include "tracer/oracle/oracle.hpp"
#include "tracer/oracle/scalar_dialect.hpp"

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

namespace smallptcl {
namespace {

#include "kernels/axes/math/fused.cl"
// The roots need muladd.
#include "kernels/axes/math/exact_angle.cl"
#include "kernels/axes/math/exact_roots.cl"

double ulps(float actual, double exact) {
  return std::abs(actual - exact) / std::ldexp(1.0, std::ilogb(exact) - 23);
}

TEST_CASE("reciprocal and roots are within 2 ulp") {
  // The guesses repeat every second power of two, so two of those stand for all.
  const int exponent = GENERATE(-100, 0, 100);
  const Word first = bits_of(std::ldexp(1.0F, exponent));
  double worst = 0;
  for (Word bits = first; bits < first + (2U << 23); bits += exponent == 0 ? 1 : 101) {
    const float x = from_bits(bits);
    const double root = std::sqrt(static_cast<double>(x));
    worst = std::max({worst, ulps(reciprocal(x), 1.0 / x), ulps(square_root(x), root),
                      ulps(inverse_root(x), 1 / root)});
  }
  CHECK(worst < 2);
  CHECK(square_root(0) == 0);
  CHECK(reciprocal(1) == 1);  // a room leaves out the division of a chord
}

TEST_CASE("sine and cosine are within 3 ulp of 1 at every angle that is drawn") {
  double worst = 0;
  for (int step = -32'767; step < 32'768; step += 2) {
    const float x = static_cast<float>(step) / 32'768;
    const double angle = x * std::numbers::pi / 2;
    worst = std::max({worst, std::abs(quarter_sine(x) - std::sin(angle)),
                      std::abs(quarter_cosine(x) - std::cos(angle))});
  }
  CHECK(worst < 3 * 0x1p-24);
}

TEST_CASE("lanes, threads, tiles and passes do not change the bits") {
  const std::string name = GENERATE(from_range(builtin_scenes()));
  const bool rounded = GENERATE(false, true);
  CAPTURE(name, rounded);
  const PackedScene scene = pack(load_scene(name), {37, 19, 5});
  const Film plain = oracle_film(
      scene, 5, {.rounded_math = rounded, .trail = true, .route = true, .threads = 1, .lanes = 1});
  CHECK(plain.pixels.front().count == 5);

  for (const unsigned lanes : Oracle::lane_counts()) {
    Oracle oracle(
        scene,
        {.rounded_math = rounded, .trail = true, .route = true, .threads = 3, .lanes = lanes});
    Film pieced(scene.whole_image(), scene.quantum);
    for (std::uint32_t y = 0; y < 19; ++y) {
      for (const Batch& part :
           {Batch{{0, y, 37, 1}, 2, 3}, Batch{{0, y, 30, 1}, 0, 2}, Batch{{30, y, 7, 1}, 0, 2}}) {
        pieced.add(y * 37 + part.region.x, oracle.expose(part, scene.quantum).pixels);
      }
    }
    CHECK(pieced.pixels == plain.pixels);
  }
}

TEST_CASE("lanes do not change the bits of a narrow view, or of a cap among whole lights") {
  Scene scene = load_scene("cornell");
  scene.spheres.push_back({{20, 60, 60}, 3, {.emission = {50, 40, 30}}});
  scene.camera.plane_height = GENERATE(0.5, 0.01);
  const PackedScene packed = pack(scene, {24, 18, 0});
  REQUIRE(packed.frame.any_cap + packed.frame.any_cone == 2);
  REQUIRE((packed.frame.advances == 1) == (scene.camera.plane_height < 0.1));
  const Film plain = oracle_film(packed, 4, {.trail = true, .scan = true, .lanes = 1});
  for (const unsigned lanes : Oracle::lane_counts()) {
    CHECK(oracle_film(packed, 4, {.trail = true, .lanes = lanes}).pixels == plain.pixels);
  }
}

TEST_CASE("seed, samples and math each change the digest, and the trail does not") {
  const Scene scene = load_scene("lamps");
  const PackedScene packed = pack(scene, {32, 24, 0});
  const std::string digest = oracle_film(packed, 4).digest();
  CHECK(oracle_film(packed, 4, {.trail = true}).digest() == digest);
  CHECK(oracle_film(packed, 5).digest() != digest);
  CHECK(oracle_film(packed, 4, {.rounded_math = true}).digest() != digest);
  CHECK(oracle_film(pack(scene, {32, 24, 1}), 4).digest() != digest);
}

#ifdef __x86_64__
TEST_CASE("flushing denormals to zero does not change the bits") {
  Scene scene = load_scene(GENERATE(from_range(core_scenes())));
  // Long paths through a deep colour are what drives a product towards zero.
  scene.spheres.front().material.albedo = {1, 1e-3, 1e-30};
  const auto trace = [&] {
    return oracle_film(pack(scene, {48, 36, 0}), 4, {.trail = true, .route = true, .threads = 1})
        .pixels;
  };
  const unsigned usual = _mm_getcsr();
  _mm_setcsr(usual | 0x8040);
  const std::vector<Tally> flushed = trace();
  _mm_setcsr(usual);
  CHECK(flushed == trace());
}
#endif

TEST_CASE("the brightest possible path is counted, and fills most of its range") {
  const Scene scene{.spheres = {{{}, 1, {Surface::diffuse, {1, 1, 1}, {7, 7, 7}}}},
                    .max_depth = 1024};
  const Film film = oracle_film(pack(scene, {2, 2, 0}), 1);
  CHECK(film.pixels[0].count == 1);
  CHECK(film.mean(0, 0) == Approx(7 * 1024).epsilon(1e-4));
  CHECK(film.pixels[0].sum[0] >> 39 == 1);
}

TEST_CASE("a sphere that is listed twice looks as it does once") {
  Scene scene = load_scene("cornell");
  const std::string once = oracle_film(pack(scene, {32, 24, 0}), 4).digest();
  const std::vector<Sphere> copy = scene.spheres;
  scene.spheres.insert(scene.spheres.end(), copy.begin(), copy.end());
  CHECK(oracle_film(pack(scene, {32, 24, 0}), 4).digest() == once);
}

}  // namespace
}  // namespace smallptcl
