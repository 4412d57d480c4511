#include "cli/generate.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace smallptcl::inline cli {
namespace {

/// Text in which roff finds no request or escape, and whose dashes stay those of a keyboard.
std::string roff(const std::string& text) {
  std::string escaped = "\\&";
  for (const char letter : text) {
    escaped += letter == '-' ? "\\-" : letter == '\\' ? "\\e" : std::string(1, letter);
  }
  return escaped;
}

std::string option_in_roff(const OptionHelp& option) {
  return fmt::format("\\fB{}\\fR{}\\fI{}\\fR", roff(join(option.names, ", ")),
                     option.names.empty() || option.value.empty() ? "" : " ", roff(option.value));
}

std::string synopsis_of(const CommandHelp& command) {
  std::string line =
      fmt::format(".SY \"{}\"\n[\\fIoptions\\fR]", trim("smallptcl " + command.name));
  for (OptionHelp option : command.options) {
    option.names.resize(option.positional ? 0 : 1);
    const std::string words = option_in_roff(option) + (option.many ? "..." : "");
    if (option.required) line += " " + words;
    if (option.positional && !option.required) line += " [" + words + "]";
  }
  return line + "\n.YS\n";
}

std::string section_of(const CommandHelp& command) {
  std::string text =
      fmt::format(".SS {}\n{}\n", trim("smallptcl " + command.name), roff(command.summary));
  for (const OptionHelp& option : command.options) {
    const bool everywhere = !option.names.empty() &&
                            (option.names.back() == "--help" || option.names.back() == "--version");
    if (everywhere && !command.name.empty()) continue;
    text += fmt::format(".TP\n{}\n{}\n", option_in_roff(option), roff(option.text));
  }
  return text;
}

}  // namespace

std::string man_page(const std::vector<CommandHelp>& all) {
  std::string synopsis, sections;
  for (const CommandHelp& command : all) {
    synopsis += synopsis_of(command);
    sections += section_of(command);
  }
  return fmt::format(fmt::runtime(embedded_text("templates/smallptcl.1")),
                     fmt::arg("version", program_version()), fmt::arg("synopsis", trim(synopsis)),
                     fmt::arg("commands", trim(sections)));
}

}  // namespace smallptcl::inline cli
