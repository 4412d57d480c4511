// The man page and the shell's completion, made from the options that the commands declare.
#pragma once

#include <string>
#include <vector>

#include "cli/options.hpp"

namespace smallptcl::inline cli {

struct CommandHelp {
  std::string name;  ///< empty for the command that runs when none is named
  std::string summary;
  std::vector<OptionHelp> options;
};

std::string man_page(const std::vector<CommandHelp>& all);
std::string bash_completion(const std::vector<CommandHelp>& all);

}  // namespace smallptcl::inline cli
