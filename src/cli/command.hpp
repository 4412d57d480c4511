#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cli/options.hpp"
#include "util/error.hpp"

namespace smallptcl::inline cli {

/// One way to run the program: it declares its options, and runs once they hold their values.
class Command {
 public:
  virtual ~Command() = default;
  virtual void declare(Options& options) = 0;
  virtual ExitStatus run() = 0;
};

struct CommandEntry {
  std::string name;  ///< empty for the command that runs when none is named
  std::string summary;
  std::function<std::unique_ptr<Command>()> make;
};

inline std::vector<CommandEntry>& commands() {
  static std::vector<CommandEntry> entries;
  return entries;
}

/// A command's file ends with `const bool has_mine = register_command<Mine>(...)`.
template <class Concrete>
bool register_command(const char* name, const char* summary) {
  commands().push_back({name, summary, [] { return std::make_unique<Concrete>(); }});
  return true;
}

}  // namespace smallptcl::inline cli
