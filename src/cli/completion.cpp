#include "cli/generate.hpp"
#include "scene/load.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline cli {
namespace {

/// What the script offers for a value: words, among which <files> and <cases> stand for many.
std::string offer_for(const OptionHelp& option) {
  const std::string& value = option.value;
  if (value.find('|') != std::string::npos) return join(split(value, '|'), " ");
  if (value == "SCENE") return "<files> " + join(builtin_scenes(), " ");
  if (value == "CASE") return "<files> <cases>";
  if (value == "GLOB") return "<cases>";
  if (value == "SEL") {
    std::string offer = option.text.find("library") == std::string::npos ? "" : "<files>";
    for (const std::string word : {" all", " host", " unoptimised"}) {
      if (option.text.find("or" + word) != std::string::npos) offer += word;
    }
    return offer;
  }
  return value == "FILE" || value == "DIR" || value == "LIBRARY" ? "<files>" : "";
}

}  // namespace

std::string bash_completion(const std::vector<CommandHelp>& all) {
  std::string table;
  const auto add = [&](const std::string& key, const std::vector<std::string>& words) {
    table += fmt::format("    '{}') echo '{}' ;;\n", key, trim(join(words, " ")));
  };
  std::vector<std::string> names;
  for (const CommandHelp& command : all) {
    names.push_back(command.name);
    std::vector<std::string> options, positional;
    for (const OptionHelp& option : command.options) {
      if (option.positional) positional.push_back(offer_for(option));
      for (const std::string& name : option.names) {
        options.push_back(name);
        if (!option.value.empty()) add(command.name + " " + name, {offer_for(option)});
      }
    }
    add(command.name + ":options", options);
    add(command.name + ":positional", positional);
  }
  add("commands", names);
  return fmt::format("{}\n_smallptcl_table() {{\n  case $1 in\n{}    *) return 1 ;;\n  esac\n}}\n",
                     embedded_text("templates/completion.sh"), table);
}

}  // namespace smallptcl::inline cli
