#include "scene/load.hpp"

#include <algorithm>

#include "util/embedded.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/text.hpp"

namespace smallptcl::inline scene {
namespace {

/// Room for max_spheres at full precision, each with a material of its own.
constexpr std::size_t max_file_bytes = std::size_t{512} << 20;

constexpr std::string_view builtin_folder = "scenes/";

}  // namespace

std::vector<std::string> builtin_scenes() {
  std::vector<std::string> names;
  for (const EmbeddedFile& file : embedded_files()) {
    if (!file.path.starts_with(builtin_folder)) continue;
    const std::string_view name = file.path.substr(builtin_folder.size());
    names.emplace_back(name.substr(0, name.rfind('.')));
  }
  return names;
}

std::vector<std::string> core_scenes() {
  return {"cornell", "furnace", "glass", "grotto", "lamps", "mirrors", "sky", "spheres"};
}

Scene load_scene(const std::string& name_or_path) {
  const std::vector<std::string> builtins = builtin_scenes();
  if (const std::string name = lower_case(name_or_path);
      std::ranges::find(builtins, name) != builtins.end()) {
    return parse_toml(embedded_text(fmt::format("{}{}.toml", builtin_folder, name)), name);
  }
  const std::string extension = extension_of(name_or_path);
  if (extension != ".toml" && extension != ".scn") {
    throw bad_input("'{}' is neither a built-in scene ({}) nor a .toml or .scn file",
                    printable_line(name_or_path), join(builtins, ", "));
  }
  const std::string text = read_file(protect_input(name_or_path), max_file_bytes);
  return extension == ".toml" ? parse_toml(text, name_or_path) : parse_scn(text, name_or_path);
}

}  // namespace smallptcl::inline scene
