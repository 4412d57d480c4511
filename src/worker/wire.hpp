// Values as bytes, between two processes of the same program.
#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "util/error.hpp"

namespace smallptcl::inline worker {

/// A struct travels field by field if `fields()` ties its members, and otherwise as plain bytes.
/// Strings and vectors of such things travel too.
template <class T>
concept HasFields = requires(T value) { value.fields(); };

template <class T>
concept Sequence = requires(T value) { value.resize(0); };

template <class T>
concept PlainBytes = std::is_trivially_copyable_v<T> && !HasFields<T> && !std::is_same_v<T, bool>;

/// Converts to the type of any member.
template <std::size_t>
struct AnyValue {
  template <class T>
  operator T() const;
};

template <class T, std::size_t... members>
constexpr bool takes_values(std::index_sequence<members...>) {
  return requires { T{AnyValue<members>{}...}; };
}

/// Whether T has no more members than its fields() names.
template <class T>
inline constexpr bool ties_every_member = !takes_values<T>(
    std::make_index_sequence<std::tuple_size_v<decltype(std::declval<T>().fields())> + 1>());

/// What a worker sends only once a driver has trampled on it.
inline DriverError garbled_message() { return {Verdict::crash, "the worker's message is garbled"}; }

template <class T>
void encode(std::string& bytes, const T& value) {
  if constexpr (HasFields<T>) {
    static_assert(ties_every_member<T>, "fields() leaves a member out, which would not be sent");
    std::apply([&](const auto&... field) { (encode(bytes, field), ...); },
               const_cast<T&>(value).fields());
  } else if constexpr (Sequence<T>) {
    encode(bytes, std::uint64_t{value.size()});
    if constexpr (PlainBytes<typename T::value_type>) {
      bytes.append(reinterpret_cast<const char*>(value.data()), value.size() * sizeof value[0]);
    } else {
      for (const auto& element : value) encode(bytes, element);
    }
  } else if constexpr (!std::is_empty_v<T>) {
    static_assert(std::is_trivially_copyable_v<T>, "give this type a fields() function");
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
  }
}

template <class T>
std::string encoded(const T& value) {
  std::string bytes;
  encode(bytes, value);
  return bytes;
}

inline void take_bytes(std::string_view& bytes, void* target, std::size_t count) {
  if (count > bytes.size()) throw garbled_message();
  if (count > 0) std::memcpy(target, bytes.data(), count);
  bytes.remove_prefix(count);
}

/// Reads a value from the front of `bytes`. Allocates no more than the bytes can fill.
template <class T>
void decode(std::string_view& bytes, T& value) {
  if constexpr (HasFields<T>) {
    std::apply([&](auto&... field) { (decode(bytes, field), ...); }, value.fields());
  } else if constexpr (Sequence<T>) {
    std::uint64_t size = 0;
    decode(bytes, size);
    value.clear();
    if constexpr (PlainBytes<typename T::value_type>) {
      if (size > bytes.size() / sizeof value[0]) throw garbled_message();
      value.resize(size);
      take_bytes(bytes, value.data(), size * sizeof value[0]);
    } else {
      while (value.size() < size) decode(bytes, value.emplace_back());
    }
  } else if constexpr (std::is_same_v<T, bool>) {
    std::uint8_t byte = 0;
    decode(bytes, byte);
    value = byte != 0;
  } else if constexpr (!std::is_empty_v<T>) {
    take_bytes(bytes, &value, sizeof value);
  }
}

/// The value that all of `bytes` holds. Throws garbled_message().
template <class T>
T decoded(std::string_view bytes) {
  T value{};
  decode(bytes, value);
  if (!bytes.empty()) throw garbled_message();
  return value;
}

}  // namespace smallptcl::inline worker
