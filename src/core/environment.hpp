#pragma once

#include <map>
#include <string>

namespace smallptcl {

/// An environment variable; empty if it is not set.
std::string environment_value(const char* name);

/// All of them, by name.
std::map<std::string, std::string> environment();

}  // namespace smallptcl
