// The checks of a growing picture, with no time to spend: what they find does not rest on a clock.
#include "render/render_check.hpp"

#include <algorithm>
#include <functional>

#include "scene/load.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

namespace {

using Fault = std::function<void(Film& pass)>;

void scale(Film& film, double gain, std::size_t stride = 1) {
  for (std::size_t i = 0; i < film.pixels.size(); i += stride) {
    for (auto& sum : film.pixels[i].sum)
      sum = static_cast<std::uint64_t>(static_cast<double>(sum) * gain);
  }
}

/// What the checks say of passes from other arithmetic, with a fault from pass `onset` on.
std::string check_passes(const std::string& name, const std::vector<std::uint32_t>& passes,
                         const Fault& fault, std::size_t onset = 0) {
  const PackedScene scene = pack(load_scene(name), {64, 48});
  RenderCheck checks(scene, Variant().with("math=native"), true);
  Oracle device(scene, {.rounded_math = true, .threads = 1});
  Film film(scene.whole_image(), scene.quantum);
  for (std::size_t i = 0; i < passes.size(); ++i) {
    Film pass = device.expose({film.region, film.samples, passes[i]}, film.quantum);
    if (i >= onset) fault(pass);
    film.add(0, pass.pixels);
    film.samples += pass.samples;
    if (std::string wrong = checks.check(film, 0); !wrong.empty()) return wrong;
  }
  return {};
}

}  // namespace

TEST_CASE("a sound inexact render is never stopped") {
  const std::string scene = GENERATE(from_range(builtin_scenes()));
  CHECK(check_passes(scene, {1, 16, 4, 4, 1, 1, 64}, [](Film&) {}).empty());
}

TEST_CASE("a bias is found whichever pass it begins in") {
  const std::size_t onset = GENERATE(0, 1, 6);
  const auto darken = [](Film& pass) { scale(pass, 0.97); };
  CHECK_THAT(check_passes("cornell", {1, 64, 16, 16, 16, 16, 16}, darken, onset),
             ContainsSubstring("off by -"));
}

TEST_CASE("a small image's passes prove together what neither proves alone") {
  const auto darken = [](Film& pass) { scale(pass, 0.98, 4); };
  CHECK(check_passes("cornell", {1}, darken).empty());
  CHECK(check_passes("cornell", {1, 2}, darken, 1).empty());
  CHECK_THAT(check_passes("cornell", {1, 2}, darken), ContainsSubstring("off by -"));
}

TEST_CASE("light that is only moved about is found") {
  const auto upside_down = [](Film& pass) { std::ranges::reverse(pass.pixels); };
  CHECK_THAT(check_passes("cornell", {1, 64}, upside_down), ContainsSubstring("area at"));
}

TEST_CASE("too many lost samples are found, even where they were black") {
  const auto lose = [](Film& pass) {
    for (std::size_t i = 0; i < pass.pixels.size(); i += 8) pass.pixels[i].count -= 1;
  };
  CHECK_THAT(check_passes("cornell", {1, 16}, lose, 1), ContainsSubstring("not finite"));
}
