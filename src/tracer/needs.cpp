// Which choices go together, and what they ask of a device.
#include <fmt/core.h>

#include <algorithm>

#include "image/film.hpp"
#include "tracer/variant.hpp"

namespace smallptcl::inline tracer {

std::string conflict_in(const Variant& variant) {
  const auto is = [&](Axis axis, std::string_view choice) { return variant.is(axis, choice); };
  if (variant.lanes() > 1) {
    if (!is(Axis::vec, "struct")) return "lanes need vec=struct";
    if (is(Axis::materials, "chain") || is(Axis::materials, "switch")) {
      return "lanes need materials=masked, select or merged";
    }
    if (is(Axis::math, "double")) return "lanes are of single precision";
  }
  if (variant.streams() && !is(Axis::sums, "private")) {
    return "a regenerating loop needs sums=private";
  }
  if (is(Axis::sums, "atomic") && is(Axis::output, "image")) return "an image has no atomics";
  if (is(Axis::sums, "local") &&
      (is(Axis::group, "1") || is(Axis::group, "7") || is(Axis::group, "driver"))) {
    return "sums=local needs group=fitted, 16 or 256";
  }
  if (is(Axis::loop, "wavefront") && is(Axis::group, "driver")) {
    return "the wavefront's local queue needs a group of known size";
  }
  if (is(Axis::loop, "wavefront") && is(Axis::batch, "long")) {
    return "the wavefront launches once for each bounce";
  }
  if (is(Axis::math, "double") && is(Axis::materials, "select")) {
    return "materials=select is of single precision";
  }
  if (is(Axis::build, "linked") && is(Axis::std, "1.1")) return "OpenCL C 1.1 has no linking";
  return {};
}

namespace {

Lack lack_of_room(const Variant& variant, const DeviceInfo& device, const SceneTraits& scene) {
  const auto is = [&](Axis axis, std::string_view choice) { return variant.is(axis, choice); };
  const std::uint64_t bytes = scene.rows.size_bytes();
  constexpr std::uint64_t table_bytes = layout::SHORT_COUNT * sizeof(std::int16_t);
  if (is(Axis::storage, "shorts") && bytes > table_bytes) {
    return {fmt::format("the scene takes {} bytes, and storage=shorts has room for {}", bytes,
                        table_bytes)};
  }
  std::uint64_t constant = is(Axis::storage, "constant") ? bytes : 0;
  if (is(Axis::storage, "table")) constant = 2 * bytes;  // an entry is two rows long
  if (is(Axis::storage, "shorts")) constant = table_bytes;
  std::uint64_t local = is(Axis::storage, "local") ? bytes : 0;
  if (is(Axis::sums, "local")) local += layout::MAX_GROUP * sizeof(Tally);
  if (is(Axis::loop, "wavefront")) local += (layout::MAX_GROUP + 4) * sizeof(std::uint32_t);
  const std::uint64_t image_side =
      std::max<std::uint64_t>(layout::IMAGE_WIDTH, scene.rows.size() / layout::IMAGE_WIDTH + 1);
  constexpr std::uint64_t pointers = 5;

  for (const auto& [limit, wanted] :
       {std::pair{Limit::allocation, bytes},
        {Limit::constant_memory, constant},
        {Limit::local_memory, local},
        {Limit::image_side, is(Axis::storage, "image") ? image_side : 0},
        {Limit::argument_bytes,
         sizeof(layout::Frame) + sizeof(layout::Work) + pointers * device.pointer_bytes}}) {
    if (Lack lack = lack_of(limit, wanted, device)) return lack;
  }
  return {};
}

}  // namespace

Lack lacking_for(const Variant& variant, const DeviceInfo& device, const SceneTraits& scene) {
  const auto is = [&](Axis axis, std::string_view choice) { return variant.is(axis, choice); };
  if (device.unusable) return device.unusable;
  if (variant.exact() && device.inexact) return device.inexact;
  if ((is(Axis::storage, "image") || is(Axis::output, "image")) && !device.images) {
    return {"the device has no images"};
  }
  if (is(Axis::math, "rounded") && !device.rounded_divide) {
    return {"the device does not claim correctly rounded division"};
  }
  if (is(Axis::math, "double") && !device.doubles) return {"the device has no double precision"};
  if (is(Axis::queue, "out-of-order") && !device.out_of_order) {
    return {"the device has no out-of-order queues"};
  }
  const bool simulated = device.kind == DeviceKind::other;
  if (variant.lanes() > std::max(device.vector_width, 1U) && !device.hardware_fma && !simulated) {
    return {"without vectors or a hardware fma, lanes are more code than a compiler gets through"};
  }
  if (!is(Axis::std, "unset")) {
    if (Lack lack = lack_of_standard(variant[Axis::std].name, device)) return lack;
  }
  if (is(Axis::build, "linked") && !device.linker) return lack_of_linker(device);
  return lack_of_room(variant, device, scene);
}

}  // namespace smallptcl::inline tracer
