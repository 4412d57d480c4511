// The other programs that a reduction runs.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "util/tool_folder.hpp"

namespace smallptcl::inline reduce {

class ExternalTools {
 public:
  /// None if `cpp` refuses it.
  std::optional<std::string> preprocessed(const std::string& source) const;

  /// Laid out by clang-format, or as it was if that is missing.
  std::string formatted(const std::string& source) const;

  /// Runs C-Vise, which asks `counts` about up to `jobs` candidates at once, for as long as
  /// `goes_on`. True if it came to its own end.
  bool run_cvise(const std::string& source, unsigned jobs,
                 const std::function<bool(const std::string&)>& counts,
                 const std::function<bool()>& goes_on) const;

 private:
  ToolFolder folder_;
};

}  // namespace smallptcl::inline reduce
