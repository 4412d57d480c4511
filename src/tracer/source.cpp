#include "tracer/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "opencl/needs.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline tracer {
namespace {

std::string join_files(std::initializer_list<std::string_view> lists, const KernelFiles& own) {
  std::string text;
  for (const std::string_view list : lists) {
    for (const std::string& name : split(list, ' ')) {
      const std::string path = "kernels/" + name + ".cl";
      const auto edited = std::ranges::find(own, path, &KernelFile::path);
      text += fmt::format("#line 1 \"{}\"\n{}\n", path,
                          edited == own.end() ? embedded_text(path) : edited->text);
    }
  }
  return text;
}

std::string scene_entries(std::span<const Row> rows) {
  std::string text = "#define SCENE_ENTRIES";
  for (const Row& row : rows) {
    text += fmt::format(" \\\n  ENTRY({:.8e}f, {:.8e}f, {:.8e}f, {:.8e}f),", row.x, row.y, row.z,
                        row.w);
  }
  return text + "\n";
}

std::string scene_shorts(std::span<const Row> rows) {
  // The scene repeats to fill the table, so that a wrong index does not find zeros.
  std::vector<std::int16_t> halves(rows.size_bytes() / sizeof(std::int16_t));
  std::memcpy(halves.data(), rows.data(), rows.size_bytes());
  std::vector<std::int16_t> table(layout::SHORT_COUNT);
  for (std::size_t i = 0; i < table.size(); ++i) {
    table[i * layout::SHORT_STRIDE % table.size()] = halves[i % halves.size()];
  }
  std::string text = "#define SCENE_SHORTS";
  for (std::size_t i = 0; i < table.size(); ++i) {
    text += fmt::format("{}{},", i % 14 == 0 ? " \\\n  " : "", table[i]);
  }
  return text + "\n";
}

/// What the storage file needs to know of the scene when it is compiled.
std::string scene_macro(const Variant& variant, std::span<const Row> rows) {
  if (variant.is("storage=local") || variant.is("storage=generic"))
    return fmt::format("#define ROW_COUNT {}\n", rows.size());
  if (variant.is("storage=table") || variant.is("storage=variable")) return scene_entries(rows);
  if (variant.is("storage=shorts")) return scene_shorts(rows);
  return {};
}

std::string fixed_counts(const Variant& variant, const layout::Frame& frame) {
  if (!variant.is("counts=fixed")) return {};
  const bool tree = variant.is("search=tree");
  const std::initializer_list<std::pair<const char*, std::uint32_t>> counts{
      {"wall_end", frame.wall_end},
      {"room_end", frame.room_end},
      {tree ? "loose_end" : "sphere_end", tree ? frame.loose_end : frame.sphere_end},
      {"light_count", frame.light_count},
      {"any_cone", frame.any_cone},
      {"any_cap", frame.any_cap},
      {"advances", frame.advances}};
  return fmt::format("enum {{\n{}}};\n", join(counts, "", [](const auto& count) {
                       return fmt::format("  fixed_{} = {},\n", count.first, count.second);
                     }));
}

/// What axes/loop/stream.cl makes of the scene, if the source may depend on that.
std::string stream_setting(const Variant& variant, const layout::Frame& frame) {
  if (!variant.streams()) return {};
  const bool skips = variant.is("counts=fixed") && variant.lanes() == 1 && frame.closed == 0;
  return fmt::format("enum {{ SKIPS_MISSES = {:d} }};\n", skips);
}

std::string dialect(const Variant& variant) {
  if (variant.lanes() > 1)
    return fmt::format("tracer/dialect/lanes{} tracer/dialect/lanes", variant.lanes());
  return variant.is("math=double") ? "tracer/dialect/double tracer/dialect/scalar"
                                   : "tracer/dialect/single tracer/dialect/scalar";
}

}  // namespace

ProgramSource assemble(const Variant& variant, const SceneTraits& scene, const KernelFiles& own) {
  const auto files = [&](std::initializer_list<std::string_view> lists) {
    return join_files(lists, own);
  };
  const auto chosen = [&](Axis axis) {
    return join(split(variant[axis].files, ' '), " ", [&](const std::string& file) {
      return fmt::format("axes/{}/{}", to_string(axis), file);
    });
  };
  const std::string shared =
      scene_macro(variant, scene.rows) + fixed_counts(variant, scene.frame) +
      stream_setting(variant, scene.frame) +
      files({chosen(Axis::std), "tracer/dialect/opencl", chosen(Axis::inlining),
             std::ranges::count(variant.needs(), "__opencl_c_subgroups") > 0
                 ? "tracer/dialect/sub_groups"
                 : "",
             "tracer/layout tracer/launch", chosen(Axis::storage), dialect(variant),
             chosen(Axis::math), chosen(Axis::vec), "axes/vec/algebra tracer/path",
             chosen(Axis::rays), "tracer/random tracer/stages"});
  const std::string stages = files(
      {chosen(Axis::counts), "tracer/camera tracer/wall", chosen(Axis::walls), "tracer/ball",
       chosen(Axis::search), "tracer/intersect tracer/scatter", chosen(Axis::materials),
       scene.frame.light_count > 0 ? "axes/lights/shapes axes/lights/sampled" : "axes/lights/found",
       chosen(Axis::trail), chosen(Axis::decoy), "tracer/interact"});
  const std::string kernels =
      files({"tracer/tally", chosen(Axis::output), chosen(Axis::sums),
             variant.is("loop=wavefront") ? chosen(Axis::compact) : "", chosen(Axis::loop)});

  ProgramSource source{.units = {shared + stages + kernels},
                       .reload = variant.is("build=binary"),
                       .spirv = variant.is("build=spirv")};
  for (const std::string& need : variant.needs())
    source.least_c = std::max(source.least_c, least_c_for(need));
  if (variant.is("build=linked")) source.units = {shared + stages, shared + kernels};
  std::vector<std::string> options;
  for (const Axis axis : all_axes) {
    if (!variant[axis].options.empty()) options.emplace_back(variant[axis].options);
  }
  source.options = join(options, " ");
  return source;
}

}  // namespace smallptcl::inline tracer
