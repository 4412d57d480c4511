#include "core/version.hpp"

namespace smallptcl {

std::string_view program_version() { return SMALLPTCL_VERSION; }

}  // namespace smallptcl
