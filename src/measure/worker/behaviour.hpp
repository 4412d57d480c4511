// What a driver claims beyond DeviceInfo, and how it behaves where it has a choice.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "worker/context.hpp"

namespace smallptcl::inline measure {

inline constexpr std::array<std::string_view, 5> float_trait_names{
    "denormals", "infinities_and_nans", "round_to_nearest", "fused_multiply_add",
    "rounded_divide_and_root"};
/// Indexed as float_trait_names.
using FloatTraits = std::array<std::uint8_t, float_trait_names.size()>;

struct Claims {
  std::uint64_t cache_bytes = 0, largest_group = 0;
  std::uint32_t cache_line = 0;
  bool dedicated_local = false;  ///< or else it is emulated in global memory
  bool unified = false;          ///< global memory is the host's
  bool corrects_errors = false;
  FloatTraits fp32{};
  std::vector<std::string> sharing;  ///< its extensions for sharing with GL, EGL and Direct3D

  auto fields() {
    return std::tie(cache_bytes, largest_group, cache_line, dedicated_local, unified,
                    corrects_errors, fp32, sharing);
  }
};

struct ReadClaims {
  static constexpr std::string_view name = "answering queries";
  Claims serve(WorkerContext& context) const;
};

/// Which traits single precision shows on test operands. Division and roots are compiled to be
/// correctly rounded only if the device claims that it can.
struct ObserveFloats {
  static constexpr std::string_view name = "trying single precision";
  FloatTraits serve(WorkerContext& context) const;
};

/// The work-group that a driver picks for a launch that leaves it free.
struct FreeGroup {
  std::array<std::uint32_t, 2> global{}, local{};
};

/// For a power of two, an image, a round number and a prime.
struct ObserveFreeGroups {
  static constexpr std::string_view name = "choosing work-groups";
  std::vector<FreeGroup> serve(WorkerContext& context) const;
};

}  // namespace smallptcl::inline measure
