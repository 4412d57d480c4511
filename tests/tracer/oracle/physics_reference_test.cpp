// The oracle against the independent double-precision tracer, and against itself with light
// sampling on and off.
#include <map>

#include "reference/estimate.hpp"
#include "reference/pose.hpp"
#include "scene/load.hpp"
#include "support/catch.hpp"
#include "tracer/oracle/oracle.hpp"

using namespace smallptcl;

namespace {

Estimate oracle_estimate(const Scene& scene, std::uint32_t samples) {
  const auto paint = [&](std::uint32_t seed, std::uint32_t count) {
    const Film film = oracle_film(pack(scene, {estimate_width, estimate_height, seed}), count);
    std::vector<Vec3> picture;
    picture.reserve(film.pixels.size());
    for (std::size_t pixel = 0; pixel < film.pixels.size(); ++pixel) {
      picture.push_back({film.mean(pixel, 0), film.mean(pixel, 1), film.mean(pixel, 2)});
    }
    return picture;
  };
  return estimate(paint, samples);
}

void check_agree(const Estimate& first, const Estimate& second, double resolution) {
  const std::string report = disagreement(first, second, resolution);
  INFO(report);
  CHECK(report.empty());
}

void check_light_sampling(Scene scene, std::uint32_t samples) {
  scene.light_sampling = LightSampling::on;
  const Estimate sampled = oracle_estimate(scene, samples);
  scene.light_sampling = LightSampling::off;
  check_agree(sampled, oracle_estimate(scene, samples), 0.015);
}

}  // namespace

TEST_CASE("the core scenes agree with the reference", "[physics]") {
  for (const std::string& name : core_scenes()) {
    CAPTURE(name);
    const Scene scene = load_scene(name);
    // The reference tries every sphere, and finds small lamps only by chance.
    const bool crowded = scene.spheres.size() > 100;
    const std::uint32_t samples = crowded ? 512 : 2048;
    check_agree(oracle_estimate(scene, samples), reference_estimate(scene, samples),
                crowded ? 0.2 : 0.025);
  }
}

TEST_CASE("smallpt's extra scenes agree with the reference", "[physics]") {
  struct Effort {
    std::uint32_t samples;
    double resolution;
  };
  // The reference finds the moon and the suns only by chance, so those scenes resolve least.
  const std::map<std::string, Effort> efforts{
      {"smallpt-forest", {256, 0.005}},   {"smallpt-island", {1024, 0.02}},
      {"smallpt-nightsky", {1024, 0.13}}, {"smallpt-overlap", {256, 0.015}},
      {"smallpt-sky", {1024, 0.04}},      {"smallpt-vista", {256, 0.007}},
      {"smallpt-wada", {256, 0.015}},     {"smallpt-wada2", {256, 0.01}}};
  REQUIRE(core_scenes().size() + efforts.size() == builtin_scenes().size());
  for (const auto& [name, effort] : efforts) {
    CAPTURE(name);
    const Scene scene = load_scene(name);
    check_agree(oracle_estimate(scene, effort.samples), reference_estimate(scene, effort.samples),
                effort.resolution);
  }
}

TEST_CASE("smallpt's night sky agrees closely with the reference under a larger moon",
          "[physics]") {
  Scene scene = load_scene("smallpt-nightsky");
  Sphere& moon = scene.spheres.front();
  moon.centre = {0, 2e4, 0};  // overhead, to stay out of view
  moon.radius *= 4;
  scene.light_sampling = LightSampling::on;
  check_agree(oracle_estimate(scene, 512), reference_estimate(scene, 512), 0.02);
}

TEST_CASE("hundreds of spheres agree closely with the reference under larger lamps", "[physics]") {
  Scene scene = load_scene("spheres");
  for (Sphere& sphere : scene.spheres) {
    if (largest(sphere.material.emission) > 0) sphere.radius *= 8;
  }
  check_agree(oracle_estimate(scene, 512), reference_estimate(scene, 512), 0.025);
}

TEST_CASE("the comparison notices a lamp 3% too bright, and a mirror made of glass", "[physics]") {
  const Scene cornell = load_scene("cornell");
  const Estimate right = oracle_estimate(cornell, 2048);
  Scene wrong = cornell;
  wrong.spheres[8].material.emission = cornell.spheres[8].material.emission * 1.03;
  CHECK_THAT(disagreement(oracle_estimate(wrong, 2048), right, 1), ContainsSubstring("the whole"));
  wrong = cornell;
  wrong.spheres[6].material.surface = Surface::glass;
  CHECK_THAT(disagreement(oracle_estimate(wrong, 2048), right, 1), ContainsSubstring("block"));
}

TEST_CASE("Cornell keeps its picture when scaled or moved", "[physics]") {
  const Scene cornell = load_scene("cornell");
  const Estimate expected = reference_estimate(cornell, 2048);
  for (const Pose& pose : awkward_poses) {
    CAPTURE(pose.scale, pose.offset.x);
    check_agree(oracle_estimate(posed(cornell, pose), 2048), expected, 0.025);
  }
}

TEST_CASE("a corner of Cornell, seen from close, agrees with the reference", "[physics]") {
  Scene scene = load_scene("cornell");
  // The view is 0.1 across, where floats at the walls' radius are 0.008 apart.
  scene.camera = {.position = {1.2, 0.2, 0.2}, .direction = {-1, -1, -1}};
  scene.spheres[5].material.emission = {1, 1, 1};  // a glowing ceiling, for less noise
  check_agree(oracle_estimate(scene, 1024), reference_estimate(scene, 1024), 0.025);
}

TEST_CASE("rays pass in and out of a wall of glass as in the reference", "[physics]") {
  const Scene sea{.camera = {.position = {0, 2, 6}, .direction = {0, -0.5, -1}},
                  .spheres = {{{0, -1e5, 0}, 1e5, {Surface::glass, {0.9, 0.9, 0.9}}},
                              {{0, -1e5 - 2, 0}, 1e5, {.albedo = {0.8, 0.6, 0.2}}},
                              {{0, -0.3, 0}, 1, {.albedo = {0.2, 0.5, 0.9}}},
                              {{}, 500, {.emission = {1, 1, 1}}}}};
  check_agree(oracle_estimate(sea, 1024), reference_estimate(sea, 1024), 0.025);
}

TEST_CASE("light sampling changes only the noise", "[physics]") {
  Scene lamps = load_scene("lamps");
  SECTION("with several lights") { check_light_sampling(lamps, 8192); }
  SECTION("with an emitter that encloses the camera") {
    lamps.spheres.push_back(
        {{1, 2, 3}, 30, {.albedo = {0.5, 0.5, 0.5}, .emission = {1, 0.5, 0.2}}});
    check_light_sampling(lamps, 2048);
  }
  SECTION("with lights that overlap, reflect and refract") {
    lamps.spheres.push_back(
        {{-3, 3.6, 1.5}, 0.5, {.albedo = {0.9, 0.9, 0.9}, .emission = {9, 0, 0}}});
    lamps.spheres.push_back({{2, 1, 3}, 1.2, {Surface::glass, {0.9, 0.9, 0.9}, {0, 1, 0}}});
    lamps.spheres.push_back({{-3, 0, 2}, 1, {Surface::mirror, {0.9, 0.9, 0.9}, {0, 0, 2}}});
    check_light_sampling(lamps, 4096);
  }
  SECTION("with a cap among whole lights, seen from both sides of the sphere that cuts it") {
    Scene scene = load_scene("cornell");
    scene.spheres.push_back({{20, 60, 60}, 5, {.emission = {9, 8, 7}}});
    scene.spheres.push_back({{-8, 30, 80}, 12, {.albedo = {0.5, 0.5, 0.5}, .emission = {2, 4, 6}}});
    scene.camera.plane_height = 1.2;  // so that some rays begin behind the walls
    check_light_sampling(scene, 4096);
  }
  SECTION("with smallpt's mostly hidden lamp") {
    check_light_sampling(load_scene("cornell"), 4096);
  }
}
