#include "util/version.hpp"

namespace smallptcl {

std::string_view program_version() {
  return
#include "version.inc"
      ;
}

}  // namespace smallptcl
