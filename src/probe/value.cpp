#include "probe/value.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

struct NamedType {
  std::string_view name;
  ValueType type;
};

using enum ValueType::Kind;
constexpr std::array<NamedType, 11> types{{{"char", {signed_integer, 1}},
                                           {"uchar", {unsigned_integer, 1}},
                                           {"short", {signed_integer, 2}},
                                           {"ushort", {unsigned_integer, 2}},
                                           {"int", {signed_integer, 4}},
                                           {"uint", {unsigned_integer, 4}},
                                           {"long", {signed_integer, 8}},
                                           {"ulong", {unsigned_integer, 8}},
                                           {"half", {real, 2}},
                                           {"float", {real, 4}},
                                           {"double", {real, 8}}}};

constexpr std::uint64_t half_sign = 0x8000, half_infinity = 0x7c00;

double from_half(std::uint64_t bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto digits = static_cast<double>(bits & 1023);
  double size = std::ldexp(exponent > 0 ? digits + 1024 : digits, std::max(exponent, 1) - 25);
  if (exponent == 31) size = digits > 0 ? NAN : INFINITY;
  return (bits & half_sign) != 0 ? -size : size;
}

std::uint64_t to_half(long double value) {
  if (std::isnan(value)) return half_infinity | 512;
  const long double size = std::min(std::abs(value), 0x1p16L);
  const int exponent = std::ilogb(std::max(size, 0x1p-14L));
  const auto digits = static_cast<std::uint64_t>(std::nearbyint(std::ldexp(size, 10 - exponent)));
  return (std::signbit(value) ? half_sign : 0) | ((std::uint64_t{1024} * (exponent + 14)) + digits);
}

}  // namespace

std::optional<ValueType> value_type_named(std::string_view name) {
  const auto found = std::ranges::find(types, name, &NamedType::name);
  return found == types.end() ? std::nullopt : std::optional(found->type);
}

std::string_view to_string(ValueType type) {
  return std::ranges::find(types, type, &NamedType::type)->name;
}

std::uint64_t bits_at(std::string_view bytes, std::size_t offset, ValueType type) {
  static_assert(std::endian::native == std::endian::little);
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes.data() + offset, type.size);
  return bits;
}

double real_from(std::uint64_t bits, ValueType type) {
  if (type.size == 2) return from_half(bits);
  return type.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                        : std::bit_cast<double>(bits);
}

std::uint64_t bits_of_real(long double value, ValueType type) {
  if (type.size == 2) return to_half(value);
  if (type.size == 4) return std::bit_cast<std::uint32_t>(static_cast<float>(value));
  return std::bit_cast<std::uint64_t>(static_cast<double>(value));
}

std::int64_t signed_from(std::uint64_t bits, ValueType type) {
  return static_cast<std::int64_t>((bits ^ type.top_bit()) - type.top_bit());
}

std::string number_text(std::uint64_t bits, ValueType type) {
  if (type.real()) {
    const double value = real_from(bits, type);
    return type.size == 8 ? fmt::to_string(value) : fmt::to_string(static_cast<float>(value));
  }
  if (type.is_signed()) return fmt::to_string(signed_from(bits, type));
  return bits > 1U << 24 ? fmt::format("{:#x}", bits) : fmt::to_string(bits);
}

std::optional<std::uint64_t> bits_in(std::string_view word, ValueType type) {
  if (word.starts_with("0x") || word.starts_with("0X")) {
    std::uint64_t bits = 0;
    const char* end = word.data() + word.size();
    const auto [stop, error] = std::from_chars(word.data() + 2, end, bits, 16);
    if (error != std::errc{} || stop != end || bits > type.all_bits()) return std::nullopt;
    return bits;
  }
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  if (type.real()) {
    if (word.ends_with('f') && !word.ends_with("inf")) word.remove_suffix(1);
    const std::optional<double> value = type.size == 4
                                            ? std::optional<double>(parse_number<float>(word))
                                            : parse_number<double>(word);
    return value ? std::optional(bits_of_real(*value, type)) : std::nullopt;
  }
  if (type.kind == ValueType::Kind::unsigned_integer) {
    if (word.ends_with('u')) word.remove_suffix(1);
    const auto value = parse_number<std::uint64_t>(word);
    return value && *value <= type.all_bits() ? value : std::nullopt;
  }
  const auto value = parse_number<std::int64_t>(word);
  const std::uint64_t bits = static_cast<std::uint64_t>(value.value_or(0)) & type.all_bits();
  return value == signed_from(bits, type) ? std::optional(bits) : std::nullopt;
}

}  // namespace smallptcl::inline probe
