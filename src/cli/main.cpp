#include <algorithm>
#include <cstdio>

#include "cli/command.hpp"
#include "util/files.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"
#include "worker/context.hpp"

namespace smallptcl::inline cli {
namespace {

std::string list_of_commands() {
  std::string list = "Commands (each has its own --help):";
  for (const CommandEntry& entry : commands()) {
    if (!entry.name.empty()) list += fmt::format("\n  {:<10}{}", entry.name, entry.summary);
  }
  return list;
}

ExitStatus run(std::vector<std::string> arguments) {
  if (arguments.size() == 1 && arguments.front() == worker_argument) {
    serve_parent();
    return ExitStatus::good;
  }
  std::ranges::sort(commands(), {}, &CommandEntry::name);
  auto entry = std::ranges::find(commands(), arguments.empty() ? "" : arguments.front(),
                                 &CommandEntry::name);
  if (entry == commands().end()) entry = commands().begin();
  const bool named = !entry->name.empty();
  if (named) arguments.erase(arguments.begin());

  Options options(named ? "smallptcl " + entry->name : "smallptcl", entry->summary,
                  named ? "" : list_of_commands());
  const std::unique_ptr<Command> command = entry->make();
  command->declare(options);
  return options.parse(arguments) ? command->run() : ExitStatus::good;
}

int report_error(const std::string& message, ExitStatus status) {
  std::fprintf(stderr, "smallptcl: %s\n", printable(trim(message)).c_str());
  return static_cast<int>(with_lost_outputs(status));
}

}  // namespace
}  // namespace smallptcl::inline cli

int main(int argc, char** argv) {
  using namespace smallptcl;
  fill_closed_streams();
  reset_signals();
  remember_invocation({argv, argv + argc});
  try {
    return static_cast<int>(with_lost_outputs(run({argv + 1, argv + argc})));
  } catch (const DriverError& error) {
    return report_error(std::string(error.what()) + "\n" + error.log(), error.status());
  } catch (const Error& error) {
    return report_error(error.what(), error.status());
  } catch (const std::bad_alloc&) {
    return report_error("out of memory", ExitStatus::nothing_tested);
  } catch (const std::exception& error) {
    return report_error(error.what(), ExitStatus::nothing_tested);
  }
}
