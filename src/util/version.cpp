#include "util/version.hpp"

namespace smallptcl::inline util {

std::string_view program_version() {
  return
#include "version.inc"
      ;
}

}  // namespace smallptcl::inline util
