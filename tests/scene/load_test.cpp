#include "scene/load.hpp"

#include <cmath>
#include <numbers>
#include <random>

#include "support/catch.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"

using namespace smallptcl;

namespace {

constexpr std::string_view scn = R"(camera 1 2 3  1 2 -7
size 2
sphere 16.5  27 -1.5 47  0 0 0  .75 0.25 0.5  2
sphere 7  50 66 81  12 11 10  0 0 0  0
)";

constexpr std::string_view toml = R"(light_sampling = "on"
[camera]
position = [1, 2, 3]
look_at = [1, 2, -7]
plane_height = 0.7853981633974483
ray_start = 0.1
[materials.tinted]
surface = "glass"
albedo = [0.75, 0.25, 0.5]
[materials.lamp]
emission = [12, 11, 10]
[[spheres]]
centre = [27, -1.5, 47]
radius = 16.5
material = "tinted"
[[spheres]]
centre = [50, 66, 81]
radius = 7
material = "lamp"
)";

constexpr std::string_view toml_with_lines = R"(light_sampling = "on"
sphere_lines = '''
sphere 16.5  27 -1.5 47  0 0 0  .75 0.25 0.5  2
sphere 7  50 66 81  12 11 10  0 0 0  0
'''
[camera]
position = [1, 2, 3]
direction = [0, 0, -10]
plane_height = 0.7853981633974483
ray_start = 0.1
)";

/// What each of those texts describes.
Scene described() {
  return {"f",
          {{1, 2, 3}, {0, 0, -10}, {0, 1, 0}, std::numbers::pi / 4, 0.1},
          LightSampling::on,
          {{{27, -1.5, 47}, 16.5, {Surface::glass, {0.75, 0.25, 0.5}, {}}},
           {{50, 66, 81}, 7, {Surface::diffuse, {}, {12, 11, 10}}}}};
}

struct Edit {
  std::string_view from, to;
  std::string_view message = {};
};

std::string edited(std::string_view original, const Edit& edit) {
  std::string text(original);
  REQUIRE(text.find(edit.from) != std::string::npos);
  for (auto at = text.find(edit.from); at != std::string::npos;
       at = text.find(edit.from, at + edit.to.size())) {
    text.replace(at, edit.from.size(), edit.to);
  }
  return text;
}

using Parser = Scene (*)(std::string_view, const std::string&);

std::string refusal(Parser parse, std::string_view text) {
  try {
    parse(text, "f");
  } catch (const Error& error) {
    return error.status() == ExitStatus::bad_input ? error.what() : "another status";
  }
  return "accepted";
}

void check_harmless(Parser parse, std::string_view text, std::initializer_list<Edit> edits) {
  CHECK(parse(text, "f") == described());
  CHECK(parse("\xEF\xBB\xBF" + std::string(text), "f") == described());
  CHECK(parse(text.substr(0, text.size() - 1), "f") == described());
  std::vector<Edit> all{{"\n", "\r\n"}, {"\n", " \n\n "}, {" ", "\t"}, {"\n", " # note, 1\n"}};
  all.insert(all.end(), edits);
  for (const Edit& edit : all) {
    CAPTURE(edit.from, edit.to);
    CHECK(parse(edited(text, edit), "f") == described());
  }
}

void check_refused(Parser parse, std::string_view text, std::initializer_list<Edit> edits) {
  for (const Edit& edit : edits) {
    const std::string bad = edited(text, edit);
    CHECK_THAT(refusal(parse, bad), ContainsSubstring(std::string(edit.message)));
    CHECK(refusal(parse, edited(bad, {"\n", "\r\n"})) == refusal(parse, bad));
  }
  CHECK_THAT(refusal(parse, edited(text, {"e", {"e\0", 2}})), ContainsSubstring("UTF-16"));
  CHECK_THAT(refusal(parse, ""), ContainsSubstring("f:1: "));
}

Scene random_scene(std::mt19937_64& generator, std::size_t spheres) {
  const auto between = [&](double low, double high) {
    return std::uniform_real_distribution(low, high)(generator);
  };
  const auto vector = [&](double low, double high) {
    return Vec3{between(low, high), between(low, high), between(low, high)};
  };
  const double scale = std::pow(10, between(-25, 25));
  Scene scene{"f",
              {vector(-scale, scale), vector(-9, 9), vector(-9, 9), between(0.1, 9), scale},
              static_cast<LightSampling>(generator() % 3)};
  const double brightness = std::pow(10, between(-25, 25));
  Material material;
  while (scene.spheres.size() < spheres) {
    if (generator() % 2 == 0) {
      material = {static_cast<Surface>(generator() % 3), vector(0, 1),
                  vector(1, 2) * brightness * std::pow(10, between(-4, 4))};
    }
    Vec3 centre = vector(-scale, scale);
    centre.y = std::round(centre.y);                // written as an integer
    centre.z *= generator() % 2 == 0 ? 1 : 1e-300;  // down to denormals
    scene.spheres.push_back({centre, between(0.01, 1) * scale, material});
  }
  return scene;
}

}  // namespace

TEST_CASE("a .scn file reads the same however it was saved or typed") {
  check_harmless(parse_scn, scn,
                 {{"\n", "\r"},
                  {"\n", " "},
                  {"  ", "\n"},
                  {"sphere", "SPHERE"},
                  {"camera", "Camera"},
                  {"16.5", "+1.65E1"},
                  {"size 2", "Size 2.0"}});
}

TEST_CASE("a TOML file reads the same however it was saved or typed") {
  check_harmless(parse_toml, toml,
                 {{"radius", "Radius"},
                  {"[camera]", "[CAMERA]"},
                  {"glass", "Glass"},
                  {"centre", "center"},
                  {"= 7", "= 7.0"}});
  check_harmless(parse_toml, toml_with_lines, {{"sphere ", "Sphere "}, {"'''", R"(""")"}});
}

TEST_CASE("a bad .scn file is refused with its line and the cause") {
  check_refused(
      parse_scn, scn,
      {{"16.5", "nan", "f:3: radius is NaN"},
       {"16.5", "-16.5", "f:3: radius is negative"},
       {"16.5", "0", "f:3: radius must be from 1e-30"},
       {"16.5", "1e-11", "f:3: radius 1e-11 is less than 1e-12 of the scene's reach"},
       {"16.5", "16,5", "f:3: '16,5' has a comma"},
       {"16.5", "1e999", "f:3: '1e999' is not a number in range"},
       {"16.5", "\x1b[2J", "f:3: '\\x1b[2J' is not a number"},
       {"16.5", "", "f:3: 'sphere' takes 11 numbers"},
       {"16.5", "16 5", "material), not 12"},
       {"66", "inf", "f:4: centre must be from -1e+30 to 1e+30"},
       {".75", "1.01", "f:3: albedo must be from 0 to 1"},
       {"11", "-11", "f:4: emission is negative"},
       {"12 11 10", "1e-40 0 0", "f:4: emission must be from 1e-30"},
       {"47  0 0 0", "47  1e-9 0 0", "f:3: emission 1e-09 is less than 1e-09 of the brightest"},
       {"0.5  2", "0.5  3", "f:3: material must be 0"},
       {"size 2", "size 3", "f:2: size is 3, but the count of spheres is 2"},
       {"size 2", "size 1", "f:2: size is 1, but the count of spheres is 2"},
       {"size 2", "size 1.5", "f:2: size must be a count"},
       {"size 2", "size 0", "f:2: the scene has no spheres"},
       {"size 2", "size 1000001", "f:2: more than the limit of 1000000"},
       {"size 2", "", "f:3: expected 'size', found 'sphere'"},
       {"size 2", "maxdepth 6\nsize 2", "f:2: 'maxdepth' belongs to the ocltoys grammar"},
       {"sphere 7", "cube 7", "f:4: unknown keyword 'cube'"},
       {"1 2 -7", "1 2 3", "f:1: the camera has no direction"},
       {"1 2 -7", "1 -9 3", "f:1: the camera's direction is parallel to up"}});
}

TEST_CASE("a bad TOML file is refused with its line and the cause") {
  check_refused(
      parse_toml, toml,
      {{"16.5", "nan", "f:14: radius is NaN"},
       {"= 7", "= -7", "f:18: radius is negative"},
       {"16.5", "'big'", "f:14: radius holds something other than a number"},
       {"16.5", "16,5", "decimal comma"},
       {"-1.5", "-1,5", "f:13: centre must be a list of three numbers (if that is a"},
       {"66", "1e31", "f:17: centre must be from"},
       {"radius = 7", "", "f:16: a sphere has no radius"},
       {"radius = 7", "radios = 7", "f:18: unknown key 'radios' in a sphere"},
       {"radius = 7", "radius = 7\nRadius = 8", "radius is given twice"},
       {"= \"lamp\"", "= \"lump\"", "f:19: no material is named 'lump'"},
       {"0.75", "1.5", "f:9: albedo must be from 0 to 1"},
       {"12", "-12", "f:11: emission is negative"},
       {"albedo = [0.75, 0.25, 0.5]", "", "f:7: a material needs an albedo"},
       {"glass", "wood", "f:8: surface must be one of"},
       {"\"on\"", "true", "f:1: light_sampling must be one of"},
       {"\"on\"", "\"on\"\nmax_depth = 2.5", "f:2: max_depth must be a whole number from 1"},
       {"look_at = [1, 2, -7]", "", "f:2: the camera has no direction"},
       {"[1, 2, -7]", "[1, 2, 3]", "f:4: the camera has no direction"},
       {"ray_start = 0.1", "up = [0, 0, 2]", "f:6: the camera's direction is parallel"},
       {"ray_start = 0.1", "up = [0, 0, 0]", "f:6: the camera's up has no length"},
       {"ray_start = 0.1", "direction = [1, 0, 0]", "f:6: give look_at or direction"},
       {"ray_start", "fov", "f:5: give fov or plane_height"},
       {"plane_height = 0.7853981633974483", "fov = 180", "f:5: fov must be from"},
       {"= 0.1", "= -0.1", "f:6: ray_start is negative"},
       {"[camera]", "[camera)", "f:2: "}});
  check_refused(parse_toml, toml_with_lines,
                {{"sphere 7", "sphere -7", "f:4: radius is negative"},
                 {"sphere ", "# ", "f:2: the scene has no spheres"},
                 {"[camera]", "spheres = []\n[camera]", "f:6: give sphere_lines or spheres"}});
}

TEST_CASE("too many spheres are refused before the TOML is parsed") {
  std::string text = "not TOML\n# radius = 1\n";
  for (std::uint32_t sphere = 0; sphere <= max_spheres; ++sphere) text += "radius = 1\n";
  CHECK(refusal(parse_toml, text) == "f:1000003: more than the limit of 1000000 spheres");
}

TEST_CASE("fov is the vertical angle in degrees") {
  for (const double fov : {0.001, 1.0, 45.0, 90.0, 135.0, 179.0}) {
    const std::string text =
        edited(toml, {"plane_height = 0.7853981633974483", fmt::format("fov = {}", fov)});
    CHECK(parse_toml(text, "f").camera.plane_height ==
          Approx(2 * std::tan(fov * std::numbers::pi / 360)).epsilon(1e-13));
  }
}

TEST_CASE("a scene survives the round trip through TOML exactly") {
  std::mt19937_64 generator(1);
  for (std::size_t round = 0; round < 200; ++round) {
    const Scene scene = random_scene(generator, round % 50 == 0 ? 1500 : 1 + round % 9);
    CAPTURE(round);
    REQUIRE(parse_toml(to_toml(scene), scene.name) == scene);
  }
}

TEST_CASE("a damaged file gives a valid scene or a message with a line") {
  std::mt19937_64 generator(2);
  constexpr std::string_view letters = "0123456789.-+e, \n#\"x";
  for (const auto& [parse, original] : {std::pair<Parser, std::string_view>{parse_scn, scn},
                                        {parse_toml, toml},
                                        {parse_toml, toml_with_lines}}) {
    for (int round = 0; round < 1000; ++round) {
      std::string text(original);
      const char letter = letters[generator() % letters.size()];
      text[generator() % text.size()] = letter;
      CAPTURE(text);
      const std::string message = refusal(parse, text);
      if (message == "accepted") {
        REQUIRE_NOTHROW(validate(parse(text, "f")));
      } else {
        REQUIRE(std::stoi(message.substr(2)) >= 1);
      }
    }
  }
}

TEST_CASE("a scene edited in memory is validated like a file") {
  Scene scene = described();
  CHECK_NOTHROW(validate(scene));
  scene.spheres[1].radius = -1;
  CHECK_THROWS_WITH(validate(scene), "f: sphere 2: radius is negative (-1)");
  scene.camera.direction = {};
  CHECK_THROWS_WITH(validate(scene), ContainsSubstring("no direction"));
  scene.spheres.clear();
  CHECK_THROWS_WITH(validate(scene), "f: the scene has no spheres");
}

TEST_CASE("the built-in scenes load by name") {
  CHECK(builtin_scenes() ==
        std::vector<std::string>{"cornell", "furnace", "glass", "grotto", "lamps", "mirrors", "sky",
                                 "smallpt-forest", "smallpt-island", "smallpt-nightsky",
                                 "smallpt-overlap", "smallpt-sky", "smallpt-vista", "smallpt-wada",
                                 "smallpt-wada2", "spheres"});
  for (const std::string& name : builtin_scenes()) {
    const Scene scene = load_scene(name);
    CHECK(scene.name == name);
    CHECK(parse_toml(to_toml(scene), name) == scene);
  }
  CHECK(load_scene("Cornell") == load_scene("cornell"));
  CHECK_THROWS_WITH(load_scene("cornel"), ContainsSubstring("built-in scene (cornell, furnace"));
}

TEST_CASE("smallpt's extra scenes have its camera, and the other built-in scenes are the core") {
  std::vector<std::string> others;
  for (const std::string& name : builtin_scenes()) {
    CAPTURE(name);
    if (name.starts_with("smallpt-")) {
      CHECK(load_scene(name).camera == load_scene("cornell").camera);
    } else {
      others.push_back(name);
    }
  }
  CHECK(others == core_scenes());
}
