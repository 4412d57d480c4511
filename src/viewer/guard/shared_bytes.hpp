#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

#include "viewer/guard/window_process.hpp"

namespace smallptcl::inline viewer {

/// Bytes that outlive the process that wrote them. A write that is cut short leaves the one before.
/// One thread uses them at a time.
class SharedBytes {
 public:
  void write(std::initializer_list<std::string_view> parts) const;
  /// Empty before the first write.
  std::string read() const;

 private:
  struct Latest {
    std::uint64_t file = 0, size = 0;
  };
  Latest latest() const;

  std::array<int, 2> files_{shared_file(), shared_file()};  ///< written in turn
  int latest_file_ = shared_file();
};

}  // namespace smallptcl::inline viewer
