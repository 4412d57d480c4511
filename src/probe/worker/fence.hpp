#pragma once

#include <cstddef>
#include <string_view>

namespace smallptcl::inline probe {

/// A copy of some bytes that ends where an inaccessible page begins, so that a device which works
/// in the host's memory faults if it reads beyond them.
class FencedBytes {
 public:
  /// Throws std::bad_alloc.
  explicit FencedBytes(std::string_view bytes);
  FencedBytes(const FencedBytes&) = delete;
  FencedBytes& operator=(const FencedBytes&) = delete;
  ~FencedBytes();

  char* data() const { return data_; }

 private:
  std::size_t open_bytes_;
  char* pages_;
  char* data_;
};

}  // namespace smallptcl::inline probe
