// What a program may contain. Each program has a random share of these switched off.
#pragma once

#include <array>
#include <bitset>
#include <string>
#include <vector>

#include "opencl/capabilities.hpp"

namespace smallptcl::fuzz {

// clang-format off
enum class Feature : std::uint8_t {
  narrow_integers, long_integers, floats, doubles, vectors, long_vectors, structs, unions, arrays,
  pointers, functions, builtins, conversions, division, loops, switches, gotos, jumps, returns,
  barriers, local_memory, constant_memory, atomics, volatiles, arguments, idioms, side_effects,
  shapes, unoptimised, rounded_divide, tracer,
  sub_groups, work_groups, c11_atomics, device_atomics, generic_pointers, variables, spirv
};

inline constexpr auto feature_names = std::to_array<std::string_view>({
  "narrow-integers", "long-integers", "floats", "doubles", "vectors", "long-vectors", "structs", "unions", "arrays",
  "pointers", "functions", "builtins", "conversions", "division", "loops", "switches", "gotos", "jumps", "returns",
  "barriers", "local-memory", "constant-memory", "atomics", "volatiles", "arguments", "idioms", "side-effects",
  "shapes", "unoptimised", "rounded-divide", "tracer",
  "sub-groups", "work-groups", "c11-atomics", "device-atomics", "generic-pointers", "variables", "spirv"});
// clang-format on

/// From this one on they are of OpenCL 2.0 or later, and a batch's programs have them or not alike.
inline constexpr Feature first_newer_feature = Feature::sub_groups;

/// What such a feature asks of a device (opencl/needs.hpp), separated by spaces.
std::string needs_of(Feature newer);

class Features {
 public:
  bool has(Feature feature) const { return bits_[static_cast<std::size_t>(feature)]; }
  void set(Feature feature, bool on = true) { bits_[static_cast<std::size_t>(feature)] = on; }
  /// Adds those of a list with commas. Throws bad_input.
  void add(const std::string& names);
  /// With commas.
  std::string names() const;

 private:
  std::bitset<feature_names.size()> bits_;
};

/// All that decides which program has a given number.
struct Recipe {
  std::uint32_t seed = 0;
  Features always, never;  ///< `never` wins
  std::vector<std::string> standards{"1.2", "2.0", "3.0"};

  /// The same without what the device does not claim.
  Recipe within(const DeviceInfo& device) const;
};

}  // namespace smallptcl::fuzz
