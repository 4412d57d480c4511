#include "verify/tracer_spec.hpp"

#include <algorithm>
#include <array>

#include "image/image.hpp"
#include "scene/load.hpp"
#include "tracer/covering.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"
#include "verify/case_lights.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr std::string_view prefix = "tracer/";

}  // namespace

std::string escaped_scene(std::string_view path) {
  std::string word;
  for (const char letter : path) {
    const bool special = std::string_view("+,%*?|#").find(letter) != std::string_view::npos;
    word += special ? fmt::format("%{:02X}", static_cast<int>(letter)) : std::string(1, letter);
  }
  return word;
}

std::string unescaped_scene(std::string_view word) {
  std::string path;
  for (; !word.empty(); word.remove_prefix(1)) {
    unsigned code = 0;
    const std::string digits(word.substr(1, 2));
    const char* const end = digits.data() + digits.size();
    const bool escape = word[0] == '%' && digits.size() == 2 &&
                        std::from_chars(digits.data(), end, code, 16).ptr == end;
    path += escape ? static_cast<char>(code) : word[0];
    if (escape) word.remove_prefix(2);
  }
  return path;
}

Workload parse_workload(const std::string& text, const Workload& largest) {
  std::vector<std::uint32_t> sizes;
  for (const std::string& word : split(text, 'x'))
    sizes.push_back(parse_number<std::uint32_t>(word).value_or(0));
  if (sizes.size() != 3 || std::ranges::count(sizes, 0) > 0 || sizes[0] > largest.width ||
      sizes[1] > largest.height || sizes[2] > largest.samples) {
    throw bad_input("'{}' is not WIDTHxHEIGHTxSAMPLES, within {}", text, largest.name());
  }
  return {sizes[0], sizes[1], sizes[2]};
}

std::string TracerSpec::name() const {
  std::string text = std::string(prefix) + variant;
  if (lights != LightSampling::automatic) {
    text += fmt::format("+lights={}", to_string(lights));
  }
  if (scene != TracerSpec{}.scene) text += "+scene=" + escaped_scene(scene);
  if (seed != 0) text += fmt::format("+seed={}", seed);
  if (depth != 0) text += fmt::format("+depth={}", depth);
  if (picture) text += "+picture=" + picture->name();
  return text;
}

Case TracerSpec::to_case() const {
  Scene loaded = load_scene(scene);
  if (finds_lights_by_chance(scene, variant)) loaded.light_sampling = LightSampling::off;
  if (lights != LightSampling::automatic) loaded.light_sampling = lights;
  if (depth != 0) loaded.max_depth = depth;
  return {name(), TracerCase{loaded, variant, seed, picture}};
}

TracerSpec parse_tracer_spec(std::string_view name) {
  if (!name.starts_with(prefix)) throw bad_input("'{}' is not a tracer case", name);
  TracerSpec spec;
  std::vector<std::string> variant;
  for (const std::string& term : split(name.substr(prefix.size()), '+')) {
    const std::string value = term.substr(term.find('=') + 1);
    if (term.starts_with("scene=")) {
      spec.scene = unescaped_scene(value);
    } else if (term.starts_with("lights=")) {
      if (value != "on" && value != "off") {
        throw bad_input("a case's lights is on or off; not '{}'", value);
      }
      spec.lights = value == "on" ? LightSampling::on : LightSampling::off;
    } else if (term.starts_with("seed=")) {
      const auto seed = parse_number<std::uint32_t>(value);
      if (!seed) throw bad_input("'{}' is not a seed", value);
      spec.seed = *seed;
    } else if (term.starts_with("depth=")) {
      spec.depth = parse_number<std::uint32_t>(value).value_or(0);
      if (spec.depth == 0 || spec.depth > max_depth)
        throw bad_input("a case's depth is from 1 to {}; not '{}'", max_depth, value);
    } else if (term.starts_with("picture=")) {
      spec.picture = parse_workload(value, {max_image_side, max_image_side, max_samples});
      require_image_size(spec.picture->width, spec.picture->height);
    } else {
      variant.push_back(term);
    }
  }
  spec.variant = join(variant, "+");
  parse_variant(spec.variant, {}, {});
  return spec;
}

std::vector<TracerSpec> tracer_specs(bool full) {
  std::vector<TracerSpec> specs{{"default"}, {"baseline"}};
  for (const std::string& scene : core_scenes()) {
    if (scene != TracerSpec{}.scene) specs.push_back({"default", scene});
  }
  for (const char* scene : {"glass", "lamps", "spheres"}) specs.push_back({"baseline", scene});
  specs.push_back({"baseline", "cornell", ~0U});
  for (const char* variant : {"baseline", "walls=room"}) {
    specs.push_back({variant, "cornell", 0, LightSampling::on});
  }
  for (const Variant& variant : single_changes()) {
    // What racing threads find comes and goes, and a default run should give the same verdicts
    // twice.
    if (variant.queues() > 1 && !full) continue;
    // Only a scene of many spheres has a tree.
    specs.push_back({variant.name(), variant.is("search=tree") ? "spheres" : "cornell"});
  }
  // Only in a small group does a work-item stage more than one row of the scene.
  specs.push_back({"storage=local+group=16"});
  // The loop that a GPU's default has under an open sky.
  specs.push_back({"loop=regenerating+counts=fixed", "lamps"});
  specs.push_back({"default+math=native"});
  if (!full) return specs;

  constexpr std::array small_scenes{"lamps", "cornell", "glass"};
  std::uint32_t seed = 0;
  for (const Variant& variant : pairwise_variants()) {
    ++seed;
    const bool needs_room = variant.is("walls=room");
    specs.push_back(
        {variant.name(), needs_room ? "cornell" : small_scenes[seed % small_scenes.size()], seed});
  }
  // The choices of OpenCL 2.0 and later, with those that most change what they compile to.
  for (const char* variant :
       {"sums=sub-group+group=7", "sums=sub-group+grid=2d+inline=never",
        "sums=work-group+group=256+grid=2d", "sums=c11+build=unoptimised",
        "loop=wavefront+group=7+compact=scan", "loop=wavefront+grid=2d+compact=ballot",
        "inline=never+storage=generic", "vec=float3+storage=variable+build=linked",
        "default+build=spirv", "storage=generic+sums=sub-group+build=spirv",
        "loop=wavefront+storage=image+build=spirv"}) {
    specs.push_back({variant, "lamps"});
  }
  specs.push_back({"default", "cornell", 0, LightSampling::on});
  for (const char* variant : {"default", "baseline"}) {
    specs.push_back({variant, "lamps", 0, LightSampling::off});
  }
  for (seed = 1; seed <= 3; ++seed) {
    for (const char* variant : {"default", "baseline"}) {
      for (const char* scene : small_scenes) specs.push_back({variant, scene, seed});
    }
  }
  return specs;
}

}  // namespace smallptcl::inline verify
