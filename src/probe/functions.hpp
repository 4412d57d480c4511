// What the host can work out for a probe, where literal values would be too many.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "probe/value.hpp"

namespace smallptcl::inline probe {

/// A function of one to three values, all of the result's type.
struct HostFunction {
  using Bits = std::array<std::uint64_t, 3>;
  using Reals = std::array<long double, 3>;

  std::string_view name;
  std::size_t arity = 1;
  bool real = false;  ///< for half, float and double, and not for integers
  /// Exactly one is set: the result to the bit, or the value that an error is measured from.
  /// Throws std::domain_error for operands that have no result.
  std::uint64_t (*exact)(ValueType, const Bits&) = nullptr;
  long double (*ideal)(const Reals&) = nullptr;
  /// The embedded profile's limit, where that is looser than the full profile's; otherwise 0.
  double embedded_ulps = 0;
};

/// Null if there is none for this type.
const HostFunction* host_function(std::string_view name, ValueType type);

/// The names for this type, with commas.
std::string host_function_names(ValueType type);

/// Accepts what lies within `ulps` of `ideal`, by the specification's measure. Near zero it
/// accepts either sign and any denormal; for a NaN, any NaN.
Expected within_ulps(long double ideal, double ulps, ValueType type);

}  // namespace smallptcl::inline probe
