// Which choices go together, and what they ask of a device.
#include <fmt/core.h>

#include <algorithm>

#include "program/variant.hpp"

namespace smallptcl {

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

std::string lacking_for(const Variant& variant, const DeviceInfo& device,
                        const SceneTraits& scene) {
  const auto is = [&](Axis axis, std::string_view choice) { return variant.is(axis, choice); };
  if (!device.unusable.empty()) return device.unusable;
  if (variant.exact() && !device.inexact.empty()) {
    return "the device is outside the exact contract: " + device.inexact;
  }
  if ((is(Axis::storage, "image") || is(Axis::output, "image")) && !device.images) {
    return "the device has no images";
  }
  if (is(Axis::math, "rounded") && !device.rounded_divide) {
    return "the device does not claim correctly rounded division";
  }
  if (is(Axis::math, "double") && !device.doubles) return "the device has no double precision";
  if (is(Axis::queue, "out-of-order") && !device.out_of_order) {
    return "the device has no out-of-order queues";
  }
  const bool simulated = device.kind == DeviceKind::other;
  if (variant.lanes() > std::max(device.vector_width, 1U) && !device.hardware_fma && !simulated) {
    return "without vectors or a hardware fma, lanes are more code than a compiler gets through";
  }
  if (is(Axis::build, "linked") && !device.linker) return "the device has no linker";
  const std::string_view standard = variant[Axis::std].name;
  if (!is(Axis::std, "unset") && std::ranges::count(device.c_versions, standard) == 0) {
    return fmt::format("the device does not offer OpenCL C {}", standard);
  }

  constexpr std::uint64_t other_local_bytes = 10'240;  // the most that sums and queues take
  constexpr std::uint64_t least_image_height = 2048;
  std::uint64_t room = device.max_allocation;
  if (is(Axis::storage, "constant")) room = device.constant_memory;
  if (is(Axis::storage, "table")) room = device.constant_memory / 2;  // an entry is two rows long
  if (is(Axis::storage, "shorts")) room = layout::SHORT_COUNT * sizeof(std::int16_t);
  if (is(Axis::storage, "image")) room = layout::IMAGE_WIDTH * least_image_height * sizeof(Row);
  if (is(Axis::storage, "local")) {
    room = std::max(device.local_memory, other_local_bytes) - other_local_bytes;
  }
  if (scene.rows.size_bytes() > room) {
    return fmt::format("the scene takes {} bytes, and storage={} has room for {}",
                       scene.rows.size_bytes(), variant[Axis::storage].name, room);
  }
  return {};
}

}  // namespace smallptcl
