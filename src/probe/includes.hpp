#pragma once

#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// Puts the files that a probe includes in their places, so that it needs no other to be built.
class Includer {
 public:
  explicit Includer(const ParseOptions& options) : options_(options) {}

  /// The line itself, unless it is `#include "NAME"` and there is such a file beside `file`. That
  /// file's comments are no directives. Throws bad_input past the limit on a probe's size.
  std::string expanded(std::string_view line, const std::string& file, std::uint32_t number);

 private:
  const ParseOptions& options_;
  std::vector<std::string> open_;  ///< the texts that are being included
  std::size_t bytes_ = 0;
  bool in_comment_ = false;
};

}  // namespace smallptcl::inline probe
