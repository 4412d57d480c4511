// The oracle against what is known without it: closed forms and smallpt's own output.
#include <array>
#include <cmath>

#include "reference/pose.hpp"
#include "scene/load.hpp"
#include "support/catch.hpp"
#include "tracer/oracle/oracle.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

using namespace smallptcl;

namespace {

constexpr Vec3 white{1, 1, 1};

Material diffuse(double albedo) { return {.albedo = white * albedo}; }
Material lamp(double radiance) { return {.emission = white * radiance}; }

Film render_image(const Scene& scene, std::uint32_t samples, const View& view = {64, 48}) {
  validate(scene);
  return oracle_film(pack(scene, view), samples);
}

Vec3 mean_of(const Film& film, const Region& region) {
  Vec3 sum;
  for (std::size_t y = region.y; y < region.y + region.height; ++y) {
    for (std::size_t x = region.x; x < region.x + region.width; ++x) {
      const std::size_t pixel = y * film.region.width + x;
      sum = sum + Vec3{film.mean(pixel, 0), film.mean(pixel, 1), film.mean(pixel, 2)};
    }
  }
  return sum / static_cast<double>(region.pixels());
}

void check_mean(const Film& film, Vec3 expected, double tolerance) {
  const Vec3 mean = mean_of(film, film.region);
  for (std::size_t channel = 0; channel < 3; ++channel) {
    CAPTURE(channel);
    CHECK(mean[channel] / expected[channel] == Approx(1).epsilon(tolerance));
  }
}

/// A glowing shell round balls that absorb nothing: the radiance is emission / (1 - albedo).
Scene furnace(Vec3 albedo, double emission, LightSampling sampling) {
  return {.camera = {.position = {0.3, 0.2, 7}},
          .light_sampling = sampling,
          .spheres = {{{}, 10, {.albedo = albedo, .emission = white * emission}},
                      {{-1.6, 0, 0}, 1.5, {Surface::mirror, white}},
                      {{1.6, 0, 0}, 1.5, {Surface::glass, white}},
                      {{0, 2, -3}, 1.5, diffuse(1)}}};
}

/// A narrow view of the floor at the origin, under a lamp of that radius at a height of 10.
Scene lit_floor(double radius, LightSampling sampling) {
  return {.camera = {.position = {0, 1, 3}, .direction = {0, -1, -3}, .plane_height = 1e-3},
          .light_sampling = sampling,
          .spheres = {{{0, -1e5, 0}, 1e5, diffuse(0.5)}, {{0, 10, 0}, radius, lamp(1)}}};
}

/// What that view shows: albedo times radiance times the squared sine of the lamp's half angle.
Vec3 floor_radiance(double radius) { return white * 0.5 * std::pow(radius / 10, 2); }

/// A room from -50 to 50 on each axis, with a glowing wall just behind each of its own. It lies
/// inside all the wall spheres, as smallpt's does, or outside them all.
Scene dark_room(bool inside) {
  constexpr double radius = 1e5;
  Scene scene{.camera = {.position = {3, -7, 11}, .plane_height = 1}};
  for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
    for (const double side : {-1, 1}) {
      const Vec3 centre = axis * side * (inside ? 50 - radius : 50 + radius);
      scene.spheres.push_back({centre, radius, diffuse(0.9)});
      scene.spheres.push_back({centre, inside ? radius + 1 : radius - 1, lamp(1e6)});
    }
  }
  scene.spheres.push_back({{20, -35, -20}, 15, {Surface::glass, white}});
  scene.spheres.push_back({{-35, -35, -35}, 15, {Surface::mirror, white}});
  return scene;
}

std::size_t lit_pixels(const Film& film) {
  return std::ranges::count_if(film.pixels,
                               [](const Tally& tally) { return tally.sum != Tally{}.sum; });
}

}  // namespace

TEST_CASE("Cornell agrees with smallpt's own output", "[physics]") {
  constexpr std::uint32_t samples = 32;
  constexpr double table_samples = 1024;
  const Film film = render_image(load_scene("cornell"), samples, {1024, 768});
  const std::vector<std::string> lines =
      split(read_file(SMALLPTCL_SOURCE_DIR "/tests/data/cornell-blocks.csv", 1 << 20), '\n');
  REQUIRE(lines.size() == 1 + 16 * 12);

  Vec3 table_mean;
  double mean_square_error = 0;
  for (std::uint32_t block = 0; block < 16 * 12; ++block) {
    const std::vector<std::string> cells = split(trim(lines[block + 1]), ',');
    const auto cell = [&](std::size_t column) { return std::stod(cells.at(column)); };
    const Vec3 expected{cell(2), cell(3), cell(4)};
    const Vec3 got = mean_of(film, {block % 16 * 64, block / 16 * 64, 64, 64});
    for (std::size_t channel = 0; channel < 3; ++channel) {
      const double error = cell(5 + channel) * std::sqrt(1 + table_samples / samples);
      const double errors_off = (got[channel] - expected[channel]) / error;
      CAPTURE(block, channel, got[channel], expected[channel]);
      CHECK(std::abs(errors_off) < 4.5);
      mean_square_error += errors_off * errors_off / (16 * 12 * 3);
    }
    table_mean = table_mean + expected / (16 * 12);
  }
  CHECK(mean_square_error < 1.4);
  check_mean(film, table_mean, 0.003);
}

TEST_CASE("furnaces match the closed form", "[physics]") {
  const auto sampling = GENERATE(LightSampling::off, LightSampling::on);
  const auto check = [&](Vec3 albedo, double emission, const Pose& pose) {
    CAPTURE(sampling, albedo.x, emission, pose.scale, pose.offset.x);
    const Vec3 absorbed = white - albedo;
    check_mean(render_image(posed(furnace(albedo, emission, sampling), pose), 96),
               Vec3{1 / absorbed.x, 1 / absorbed.y, 1 / absorbed.z} * emission, 0.01);
  };
  check({0.95, 0.5, 0}, 1, {});
  check({0.1, 0.2, 0.3}, 1, {});
  check({0.5, 0.95, 0.9}, 1e-20, {});
  check({0.5, 0.9, 0.95}, 1e20, {});
  for (const Pose& pose : awkward_poses) check({0.8, 0.5, 0.2}, 1, pose);
}

TEST_CASE("the built-in furnace is one flat grey", "[physics]") {
  check_mean(render_image(load_scene("furnace"), 96), white * 0.5, 0.01);
}

TEST_CASE("a sampled lamp of any size lights the floor as the closed form says", "[physics]") {
  for (const double radius : {9.0, 1.0, 1e-2, 1e-4, 1e-6}) {
    CAPTURE(radius);
    check_mean(render_image(lit_floor(radius, LightSampling::on), 64), floor_radiance(radius),
               0.01);
  }
}

TEST_CASE("a lamp is sampled by default, however large it looks to the camera", "[physics]") {
  // The last is so near that it is held as a wall.
  for (const double gap : {0.07, 1e-4}) {
    CAPTURE(gap);
    Scene scene = lit_floor(0.03, LightSampling::automatic);
    scene.camera = {.position = {0, 9.97 - gap, 0},
                    .direction = {0, -1, 0},
                    .up = {1, 0, 0},
                    .plane_height = 0.06};
    check_mean(render_image(scene, 4), floor_radiance(0.03), 0.01);
  }
}

TEST_CASE("a light far smaller than floats can aim at keeps its power", "[physics]") {
  Scene scene = lit_floor(1e-8, LightSampling::automatic);
  scene.spheres[0] = {{0, -1000, 0}, 1000, diffuse(0.5)};
  const Film film = render_image(scene, 4);
  check_mean(film, floor_radiance(1e-8), 0.002);
  CHECK(film.mean(0, 0) / floor_radiance(1e-8).x == Approx(1).epsilon(0.01));
}

TEST_CASE("the cap of a lamp that a ceiling cuts lights the floor as a disc would", "[physics]") {
  const double lamp_radius = GENERATE(3.0, 100.0, 1000.0);
  const bool inside_ceiling = GENERATE(true, false);
  CAPTURE(lamp_radius, inside_ceiling);
  constexpr double rim = 1;
  Scene scene = lit_floor(lamp_radius, LightSampling::automatic);
  // From below, the cap's rim is its outline. The ceiling is 10 high there, and black.
  const auto through_rim = [](double radius, double side, Material material) {
    return Sphere{{0, 10 + side * std::sqrt(radius * radius - rim * rim), 0}, radius, material};
  };
  scene.spheres[1] = through_rim(lamp_radius, 1, lamp(1));
  scene.spheres.push_back(through_rim(1e7, inside_ceiling ? -1 : 1, diffuse(0)));
  REQUIRE(pack(scene, {}).frame.any_cap == 1);
  check_mean(render_image(scene, 16), white * 0.5 * rim * rim / (rim * rim + 100), 0.005);
}

TEST_CASE("sampling the cap of smallpt's lamp leaves under a tenth of the variance", "[physics]") {
  const auto variance = [](LightSampling sampling) {
    Scene scene = load_scene("cornell");
    scene.light_sampling = sampling;
    const std::array films{render_image(scene, 256, {64, 48, 1}),
                           render_image(scene, 256, {64, 48, 2})};
    double squares = 0;
    for (std::size_t i = 0; i < 3 * films[0].pixels.size(); ++i) {
      const auto shown = [&](const Film& film) {
        return std::pow(std::min(film.mean(i / 3, i % 3), 1.0), 1 / 2.2);
      };
      squares += std::pow(shown(films[0]) - shown(films[1]), 2);
    }
    return squares;
  };
  CHECK(10 * variance(load_scene("cornell").light_sampling) < variance(LightSampling::off));
}

TEST_CASE("paths go as deep as a nearly white room needs, or as the scene says", "[physics]") {
  Scene scene = furnace(white * 0.999, 0.001, LightSampling::off);
  scene.spheres.resize(1);
  check_mean(render_image(scene, 64, {16, 16}), white, 0.03);
  scene.max_depth = 3;
  check_mean(render_image(scene, 1), white * 0.001 * (1 + 0.999 + 0.999 * 0.999), 1e-5);
}

TEST_CASE("huge spheres beyond the first 32 are placed as finely as those", "[physics]") {
  Scene scene = load_scene("lamps");
  scene.spheres[0].centre.y = -6.371e6;
  scene.spheres[0].radius = 6.371e6;
  const Vec3 alone = mean_of(render_image(scene, 16), {0, 0, 64, 48});
  // All lie under the ground, and are either larger than it or flatter for their distance.
  const double radius = GENERATE(1.3e7, 1e9);
  for (int i = 0; i < 40; ++i)
    scene.spheres.push_back({{0, -radius - 50 - i, 0}, radius, diffuse(0.5)});
  check_mean(render_image(scene, 16), alone, 0.002);
}

TEST_CASE("the narrowest view shows what a wider one does from nearer", "[physics]") {
  const auto from = [](double distance) {
    Scene scene = load_scene("lamps");
    const Vec3 back = unit({0.3, 0.5, 0.8});
    scene.camera = {.position = Vec3{2.2, 0.9, 0} + back * distance,
                    .direction = back * -1,
                    .plane_height = 2.5 / distance};
    // Without the light of the lamps, which is noisy, what the glass shows is smooth.
    scene.spheres.resize(6);
    scene.spheres[0].material = lamp(1);
    return render_image(scene, 256, {16, 16});
  };
  const Film expected = from(1e3);
  const Film actual = from(2e6);
  double worst = 0;
  for (std::size_t pixel = 0; pixel < expected.pixels.size(); ++pixel) {
    worst = std::max(worst, std::abs(actual.mean(pixel, 1) - expected.mean(pixel, 1)));
  }
  CHECK(worst < 0.05);
}

TEST_CASE("what floats or sums cannot hold is refused with its cause", "[physics]") {
  Scene scene = lit_floor(1, LightSampling::on);
  std::string cause;
  SECTION("hundreds of walls") {
    for (int i = 1; i < 200; ++i) scene.spheres.push_back({{0, -1e7 - i, 0}, 1e7, diffuse(0.5)});
    cause = "more than 128 spheres have a radius of over 2048 times";
  }
  SECTION("a point of light that touches a surface") {
    scene.spheres[1] = {{0, 1e-6, 0}, 2e-7, lamp(1)};
    scene.spheres[0] = {{0, -10, 0}, 10, diffuse(0.5)};
    scene.camera.plane_height = 1;
    cause = "this light is too small to count";
  }
  SECTION("a ball far behind a pane of glass in the narrowest view") {
    scene.camera = {
        .position = {0, 1e6, 0}, .direction = {0, -1, 0}, .up = {1, 0, 0}, .plane_height = 1e-5};
    scene.spheres.push_back({{0, 1e6 - 5, 0}, 1, {Surface::glass, white}});
    scene.spheres.push_back({{0, 2, 0}, 2, diffuse(0.5)});
    cause = "the view is too narrow";
  }
  CHECK_THROWS_WITH(validate(scene), ContainsSubstring(cause));
}

TEST_CASE("a dim light keeps its share beside a hidden one a million times brighter", "[physics]") {
  const auto sampling = GENERATE(LightSampling::off, LightSampling::on);
  CAPTURE(sampling);
  Scene scene = lit_floor(4, sampling);
  scene.spheres.push_back({{15, 10, 0}, 4, lamp(1e6)});
  scene.spheres.push_back({{15, 10, 0}, 4.5, diffuse(0)});
  check_mean(render_image(scene, 512), floor_radiance(4), 0.01);
}

TEST_CASE("a huge sphere never hits itself", "[physics]") {
  // Under a uniform sky every path is one bounce, and a second would halve it.
  const auto surface = GENERATE(Surface::diffuse, Surface::mirror);
  const double radius = GENERATE(1e3, 1e5, 1e8);
  const Scene scene{
      .camera = {.position = {5, 1, 3}, .direction = {0.3, -0.35, -1}},
      .light_sampling = LightSampling::off,
      .spheres = {{{0, -radius, 0}, radius, {surface, white * 0.5}}, {{}, 10 * radius, lamp(1)}}};
  CAPTURE(surface, radius);
  check_mean(render_image(scene, 64), white * 0.5, 1e-5);
  for (const Pose& pose : awkward_poses) {
    check_mean(render_image(posed(scene, pose), 16), white * 0.5, 1e-5);
  }
}

TEST_CASE("no light leaks into a closed room, at its walls or its corners", "[physics]") {
  const bool inside = GENERATE(true, false);
  Scene scene = dark_room(inside);
  scene.light_sampling = GENERATE(LightSampling::off, LightSampling::on);
  CAPTURE(inside, scene.light_sampling);
  // The walls curve, so they meet a little off 50. The narrowest view is some 200 floats across.
  const double corner = inside ? 49.975025 : 50.025025;
  scene.camera.direction = Vec3{corner, corner, -corner} - scene.camera.position;
  for (const double plane_height : {2.0, 1e-2, 1e-5}) {
    CAPTURE(plane_height);
    scene.camera.plane_height = plane_height;
    CHECK(lit_pixels(render_image(scene, 64)) == 0);
  }
  for (const Pose& pose : awkward_poses) {
    CHECK(lit_pixels(render_image(posed(scene, pose), 8)) == 0);
  }

  scene.spheres.erase(scene.spheres.begin());
  CHECK(lit_pixels(render_image(scene, 4)) > 1000);  // with a wall gone, the light does show
}
