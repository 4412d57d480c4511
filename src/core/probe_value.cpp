#include "core/probe_value.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace smallptcl {
namespace {

struct NamedType {
  std::string_view name;
  ValueType type;
};

using enum ValueType::Kind;
constexpr std::array<NamedType, 10> types{{{"char", {signed_integer, 1}},
                                           {"uchar", {unsigned_integer, 1}},
                                           {"short", {signed_integer, 2}},
                                           {"ushort", {unsigned_integer, 2}},
                                           {"int", {signed_integer, 4}},
                                           {"uint", {unsigned_integer, 4}},
                                           {"long", {signed_integer, 8}},
                                           {"ulong", {unsigned_integer, 8}},
                                           {"float", {real, 4}},
                                           {"double", {real, 8}}}};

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
  return type.size == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                        : std::bit_cast<double>(bits);
}

std::int64_t signed_from(std::uint64_t bits, ValueType type) {
  return static_cast<std::int64_t>((bits ^ type.top_bit()) - type.top_bit());
}

}  // namespace smallptcl
