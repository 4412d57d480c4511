#include "util/error.hpp"

#include <array>

namespace smallptcl::inline util {

std::string_view to_string(Verdict verdict) {
  static constexpr std::array names{"pass",        "fail",      "crash",       "timeout",
                                    "build-error", "api-error", "unsupported", "inconclusive"};
  return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace smallptcl::inline util
