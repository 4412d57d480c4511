#include "report/commands.hpp"

#include <cctype>
#include <filesystem>

#include "util/environment.hpp"
#include "util/text.hpp"

namespace smallptcl::inline report {
namespace {

namespace fs = std::filesystem;

std::string this_program() {
  std::error_code error;
  const fs::path path = fs::read_symlink("/proc/self/exe", error);
  return error ? "smallptcl" : path.string();
}

bool continues_a_name(const std::string& text, std::size_t at) {
  return at < text.size() && (std::isalnum(static_cast<unsigned char>(text[at])) != 0 ||
                              text[at] == '_' || text[at] == '-');
}

void hide_folder(std::string& text, std::string folder) {
  folder.erase(folder.find_last_not_of("/\\") + 1);
  if (!fs::path(folder).is_absolute()) return;
  for (std::size_t at = 0; (at = text.find(folder, at)) != std::string::npos; ++at) {
    // An option such as -I may stand right before a path, so only its end must be that of a name.
    if (!continues_a_name(text, at + folder.size())) text.replace(at, folder.size(), 1, '~');
  }
}

}  // namespace

std::string command_on(const Device& device, const std::vector<std::string>& words) {
  std::vector<std::string> all;
  for (const auto& [name, value] : compiler_variables())
    all.push_back(fmt::format("{}={}", name, value));
  if (!all.empty()) all.insert(all.begin(), "env");
  all.push_back(this_program());
  all.insert(all.end(), words.begin(), words.end());
  all.insert(all.end(),
             {"--icd", device.driver.library, "--device", std::to_string(device.index_in_driver)});
  return shell_command(all);
}

std::string without_home(std::string text) {
  for (const char* variable : {"HOME", "USERPROFILE"}) {
    const std::string home = environment_value(variable);
    std::error_code absent;
    hide_folder(text, fs::canonical(home, absent).string());
    hide_folder(text, home);
  }
  return text;
}

}  // namespace smallptcl::inline report
