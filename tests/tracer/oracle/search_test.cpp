// The tree and the room only save time: they find what a scan of every sphere finds.
#include <random>

#include "scene/load.hpp"
#include "support/catch.hpp"
#include "tracer/oracle/oracle.hpp"

namespace smallptcl {
namespace {

double between(std::mt19937& random, double low, double high) {
  return low + (high - low) * static_cast<double>(random()) / 0x1p32;
}

/// Tiny balls, some of them touching or nested, among huge walls.
Scene crowded_scene(unsigned seed) {
  std::mt19937 random(seed);
  const auto uniform = [&](double low, double high) { return between(random, low, high); };
  Scene scene{.camera = {.position = {0, 0, uniform(5, 60)}, .plane_height = 1}};
  scene.spheres.push_back({{0, -1e6 - 10, 0}, 1e6, {Surface::diffuse, {0.8, 0.8, 0.8}}});
  scene.spheres.push_back({{}, 3e3, {Surface::diffuse, {}, {1, 1, 1}}});
  for (int i = 0; i < 300; ++i) {
    // Whole coordinates make boxes share planes, and rays tie.
    const Vec3 centre{std::round(uniform(-10, 10)), std::round(uniform(-10, 10)),
                      std::round(uniform(-10, 10))};
    const double radius = i % 3 == 0 ? 0.5 : std::exp2(uniform(-12, 1));
    const Vec3 emission = Vec3{1, 1, 1} * (i % 50 == 0 ? 20 : 0);
    scene.spheres.push_back(
        {centre, radius, {static_cast<Surface>(random() % 3), {0.9, 0.8, 0.7}, emission}});
  }
  return scene;
}

/// Walls from nearly flat to strongly curved, of any material, with balls and a lamp that may cut
/// through them. The camera looks into a corner, along a wall or anywhere, from inside or outside.
Scene odd_room(unsigned seed) {
  std::mt19937 random(seed);
  const auto uniform = [&](double low, double high) { return between(random, low, high); };
  const auto within = [&](double size) {
    return Vec3{uniform(-size, size), uniform(-size, size), uniform(-size, size)};
  };
  const auto material = [&] {
    return Material{static_cast<Surface>(random() % 5 % 3), {0.95, 0.9, 0.8}, {0.1, 0.1, 0.1}};
  };
  Scene scene{.camera = {.position = within(0.9), .direction = within(1), .plane_height = 1},
              .light_sampling = seed % 2 == 0 ? LightSampling::on : LightSampling::off};
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    for (const double side : {-1.0, 1.0}) {
      const double radius = std::exp2(uniform(7, seed % 3 == 0 ? 8 : 24));
      const Vec3 aside = within(0.5);
      scene.spheres.push_back(
          {axis * (side * (radius - 1) - dot(aside, axis)) + aside, radius, material()});
    }
  }
  Camera& camera = scene.camera;
  if (seed % 8 == 1)
    camera = {.position = {0.99, 0.99, 0.99}, .direction = {1, 1, 1}, .plane_height = 0.01};
  if (seed % 8 == 3) camera = {.position = {0, -0.9999, 0.5}, .plane_height = 0.001};
  if (seed % 8 == 5) camera = {.position = {0, 0, 1.5}, .plane_height = 2};
  while (scene.spheres.size() < 10) {
    Sphere ball{within(1), uniform(0.05, 0.4), material()};
    // One that nearly touched the camera would be a seventh wall.
    if (length(ball.centre - camera.position) < 1.1 * ball.radius) continue;
    scene.spheres.push_back(ball);
  }
  scene.spheres.back().material.emission = {9, 9, 9};
  return scene;
}

TEST_CASE("the tree finds what the scan finds") {
  const unsigned seed = GENERATE(range(0U, 8U));
  Scene scene = crowded_scene(seed);
  if (seed % 2 == 1)
    scene.camera = {.position = {0.5, 0, 2e3}, .plane_height = 1e-6 * (1 << 2 * seed)};
  const PackedScene packed = pack(scene, {32, 24, seed});
  REQUIRE(packed.rewards_tree());
  const Film scanned = oracle_film(packed, 8, {.trail = true, .scan = true});
  for (const unsigned lanes : Oracle::lane_counts()) {
    CHECK(oracle_film(packed, 8, {.trail = true, .lanes = lanes}).pixels == scanned.pixels);
  }
}

TEST_CASE("a room's guess finds what the scan finds") {
  const unsigned seed = GENERATE(range(0U, 32U));
  const PackedScene packed = pack(odd_room(seed), {32, 24, seed});
  REQUIRE(packed.frame.room_end == 6);
  const bool rounded = seed % 5 == 0;
  const Film scanned =
      oracle_film(packed, 8, {.rounded_math = rounded, .trail = true, .scan = true});
  for (const unsigned lanes : Oracle::lane_counts()) {
    CHECK(oracle_film(packed, 8, {.rounded_math = rounded, .trail = true, .lanes = lanes}).pixels ==
          scanned.pixels);
  }
}

TEST_CASE("a room's margin leaves rays within rounding of an edge to the scan") {
  const unsigned seed = GENERATE(range(0U, 64U));
  std::mt19937 random(seed);
  const Vec3 eye{between(random, -0.9, 0.9), between(random, -0.9, 0.9), 0};
  Scene scene{
      .camera = {.position = eye, .direction = Vec3{1, 1, 0.4} - eye, .plane_height = 4e-7}};
  // Walls so flat that only the margin keeps the inner box clear of them.
  constexpr double radius = 1e9;
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    for (const double side : {-1.0, 1.0}) {
      scene.spheres.push_back(
          {axis * (side * (radius - 1)), radius, {Surface::diffuse, {0.5, 0.5, 0.5}}});
    }
  }
  const PackedScene packed = pack(scene, {16, 12, seed});
  REQUIRE(packed.frame.room_end == 6);
  CHECK(oracle_film(packed, 4, {.trail = true}).pixels ==
        oracle_film(packed, 4, {.trail = true, .scan = true}).pixels);
}

TEST_CASE("a room's routes are the same for any number of lanes") {
  const unsigned seed = GENERATE(range(0U, 8U));
  const PackedScene packed = pack(odd_room(seed), {32, 24, seed});
  const Film narrow = oracle_film(packed, 4, {.trail = true, .route = true, .lanes = 1});
  CHECK(narrow.pixels == oracle_film(packed, 4, {.trail = true, .route = true}).pixels);
  CHECK(narrow.pixels != oracle_film(packed, 4, {.trail = true}).pixels);
}

TEST_CASE("only six walls that close a box are a room") {
  const auto is_room = [](const Scene& scene) { return pack(scene, {}).frame.room_end > 0; };
  Scene scene = load_scene("cornell");
  REQUIRE(is_room(scene));
  SECTION("one is missing") { scene.spheres.erase(scene.spheres.begin()); }
  SECTION("two are on one side") { scene.spheres[1].centre.x = 100'002; }
  SECTION("one is seen from outside") { scene.spheres[4].centre.y = -1e5; }
  SECTION("one leans") { scene.spheres[4].centre = {50, 8e4, 6e4}; }
  SECTION("two have passed each other") { scene.spheres[0].centre.x = 100'120; }
  CHECK_FALSE(is_room(scene));
}

TEST_CASE("a tree of spheres that double in spacing stays within the stack") {
  Scene scene{.camera = {.position = {-1, 0, 0}, .direction = {1, 0, 0}, .plane_height = 3}};
  for (int i = 0; i < 3000; ++i) {
    scene.spheres.push_back(
        {{std::exp2(i / 100.0), 0, 0}, 0.5, {Surface::glass, {1, 1, 1}, {1, 1, 1}}});
  }
  const PackedScene packed = pack(scene, {8, 6, 0});
  CHECK(oracle_film(packed, 1).pixels == oracle_film(packed, 1, {.scan = true}).pixels);
}

}  // namespace
}  // namespace smallptcl
