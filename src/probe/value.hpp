// The numbers that a probe is given, and those that it is expected to leave.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace smallptcl::inline probe {

/// One of OpenCL C's scalar types.
struct ValueType {
  enum class Kind : std::uint8_t { unsigned_integer, signed_integer, real };
  Kind kind = Kind::unsigned_integer;
  std::uint8_t size = 4;  ///< in bytes

  bool real() const { return kind == Kind::real; }
  bool is_signed() const { return kind == Kind::signed_integer; }
  std::uint64_t all_bits() const { return ~std::uint64_t{0} >> (64 - 8 * size); }
  std::uint64_t top_bit() const { return std::uint64_t{1} << (8 * size - 1); }
  bool operator==(const ValueType&) const = default;
};

/// From "char" to "ulong", "half", "float" and "double".
std::optional<ValueType> value_type_named(std::string_view name);
std::string_view to_string(ValueType type);

/// One value that memory must hold. Its bytes, read as a little-endian unsigned number, are right
/// if `least <= (bits & mask) <= most`. That says an exact value, any NaN or a range of ulps.
struct Expected {
  std::uint32_t offset = 0;  ///< in bytes
  ValueType type;
  std::uint64_t mask = 0, least = 0, most = 0;

  static Expected exactly(std::uint32_t offset, ValueType type, std::uint64_t bits) {
    return {offset, type, type.all_bits(), bits, bits};
  }
  bool exact() const { return mask == type.all_bits() && least == most; }
  bool accepts(std::uint64_t bits) const { return least <= (bits & mask) && (bits & mask) <= most; }
  bool operator==(const Expected&) const = default;
};

/// The bits of the value at `offset`, which must lie inside `bytes`.
std::uint64_t bits_at(std::string_view bytes, std::size_t offset, ValueType type);

/// What the bits of a half, a float or a double stand for.
double real_from(std::uint64_t bits, ValueType type);

/// The nearest half, float or double.
std::uint64_t bits_of_real(long double value, ValueType type);

/// What the bits of a signed integer stand for.
std::int64_t signed_from(std::uint64_t bits, ValueType type);

/// As a probe's directives take it.
std::string number_text(std::uint64_t bits, ValueType type);

/// The bits of a decimal number that fits the type, or those that follow "0x".
std::optional<std::uint64_t> bits_in(std::string_view word, ValueType type);

/// Fills whatever a probe gives no value, and its guard bands.
inline constexpr char probe_poison = '\xa5';

}  // namespace smallptcl::inline probe
