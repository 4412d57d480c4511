#include "cli/generate.hpp"

#include "cli/command.hpp"
#include "util/output.hpp"

namespace smallptcl::inline cli {
namespace {

class GenerateCommand : public Command {
 public:
  void declare(Options& options) override {
    options.choice("what", what_, {"man", "bash"}, "The man page, or the completion for Bash");
    options.require("what");
  }

  ExitStatus run() override {
    std::vector<CommandHelp> all;
    for (const CommandEntry& entry : commands()) {
      const std::unique_ptr<Command> command = entry.make();
      Options options(entry.name, entry.summary, "");
      command->declare(options);
      all.push_back({entry.name, entry.summary, options.help()});
    }
    print_text(what_ == "man" ? man_page(all) : bash_completion(all));
    return ExitStatus::good;
  }

 private:
  std::string what_;
};

const bool has_generate = register_command<GenerateCommand>(
    "generate", "Prints the man page, or the script that completes commands in a shell.");

}  // namespace
}  // namespace smallptcl::inline cli
