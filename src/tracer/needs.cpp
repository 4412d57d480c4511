// Which choices go together, and what they ask of a device.
#include <fmt/core.h>

#include <algorithm>

#include "image/film.hpp"
#include "opencl/needs.hpp"
#include "opencl/spirv.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline tracer {

std::string conflict_in(const Variant& variant) {
  const auto is = [&](NamedChoice choice) { return variant.is(choice); };
  if (variant.lanes() > 1) {
    if (!is("vec=struct")) return "lanes need vec=struct";
    if (is("materials=chain") || is("materials=switch")) {
      return "lanes need materials=masked, select or merged";
    }
    if (is("math=double")) return "lanes are of single precision";
  }
  if (variant.streams() && !is("sums=private")) {
    return "a regenerating loop needs sums=private";
  }
  if (variant.adds_to_film() && is("output=image")) return "an image has no atomics";
  if (variant.shares_within_group() && (is("group=1") || is("group=7") || is("group=driver"))) {
    return to_string(variant[Axis::sums]) + " needs group=fitted, 16 or 256";
  }
  if (is("loop=wavefront") && is("group=driver")) {
    return "the wavefront's local queue needs a group of known size";
  }
  if (is("loop=wavefront") && is("batch=long")) {
    return "the wavefront launches once for each bounce";
  }
  if (is("math=double") && is("materials=select")) {
    return "materials=select is of single precision";
  }
  if (is("build=linked") && is("std=1.1")) return "OpenCL C 1.1 has no linking";
  if (!is("compact=local") && !is("loop=wavefront")) return "only loop=wavefront compacts";
  const auto is_newer = [](const std::string& need) { return !least_c_for(need).empty(); };
  if ((is("std=1.1") || is("std=1.2")) && std::ranges::any_of(variant.needs(), is_newer))
    return "it needs OpenCL C 2.0 or later";
  return {};
}

namespace {

Lack lack_of_room(const Variant& variant, const DeviceInfo& device, const SceneTraits& scene) {
  const auto is = [&](NamedChoice choice) { return variant.is(choice); };
  const std::uint64_t bytes = scene.rows.size_bytes();
  constexpr std::uint64_t table_bytes = layout::SHORT_COUNT * sizeof(std::int16_t);
  if (is("storage=shorts") && bytes > table_bytes) {
    return {fmt::format("the scene takes {} bytes, and storage=shorts has room for {}", bytes,
                        table_bytes)};
  }
  std::uint64_t constant = is("storage=constant") ? bytes : 0;
  if (is("storage=table")) constant = 2 * bytes;  // an entry is two rows long
  if (is("storage=shorts")) constant = table_bytes;
  if (is("storage=variable") && bytes > device.variable_bytes) {
    return {fmt::format("the scene takes {} bytes, and a variable can have {}", bytes,
                        device.variable_bytes)};
  }
  std::uint64_t local = is("storage=local") || is("storage=generic") ? bytes : 0;
  if (is("sums=local")) local += layout::MAX_GROUP * sizeof(Tally);
  if (is("loop=wavefront")) local += (layout::MAX_GROUP + 4) * sizeof(std::uint32_t);
  const std::uint64_t image_side =
      std::max<std::uint64_t>(layout::IMAGE_WIDTH, scene.rows.size() / layout::IMAGE_WIDTH + 1);
  constexpr std::uint64_t pointers = 5;

  for (const auto& [limit, wanted] :
       {std::pair{Limit::allocation, bytes},
        {Limit::constant_memory, constant},
        {Limit::local_memory, local},
        {Limit::image_side, is("storage=image") ? image_side : 0},
        {Limit::argument_bytes,
         sizeof(layout::Frame) + sizeof(layout::Work) + pointers * device.pointer_bytes}}) {
    if (Lack lack = lack_of(limit, wanted, device)) return lack;
  }
  return {};
}

}  // namespace

Lack lacking_for(const Variant& variant, const DeviceInfo& device, const SceneTraits& scene) {
  const auto is = [&](NamedChoice choice) { return variant.is(choice); };
  if (device.unusable) return device.unusable;
  if (variant.exact() && device.inexact) return device.inexact;
  for (const std::string& need : variant.needs()) {
    if (Lack lack = lack_of(need, device)) return lack;
  }
  const bool simulated = device.kind == DeviceKind::other;
  if (variant.lanes() > std::max(device.vector_width, 1U) && !device.hardware_fma && !simulated) {
    return {"without vectors or a hardware fma, lanes are more code than a compiler gets through"};
  }
  if (!is("std=unset")) {
    if (Lack lack = lack_of_standard(variant[Axis::std].name, device)) return lack;
  }
  if (is("build=spirv") && lack_of_spirv_tools()) return lack_of_spirv_tools();
  return lack_of_room(variant, device, scene);
}

}  // namespace smallptcl::inline tracer
