#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>

struct XXH3_state_s;

namespace smallptcl::inline util {

/// 64-bit XXH3 of bytes that arrive in pieces.
class Hash {
 public:
  static constexpr std::size_t digits = 16;

  Hash();
  Hash& add(std::span<const std::byte> bytes);
  Hash& add(std::string_view text) { return add(std::as_bytes(std::span(text))); }
  /// As `digits` hexadecimal digits.
  std::string hex() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

}  // namespace smallptcl::inline util
