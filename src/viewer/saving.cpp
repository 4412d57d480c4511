#include "viewer/saving.hpp"

#include <filesystem>

#include "image/file.hpp"
#include "scene/load.hpp"
#include "util/error.hpp"
#include "util/files.hpp"

namespace smallptcl::inline viewer {

namespace fs = std::filesystem;

std::string unused_name(const std::string& path) {
  const fs::path wanted(path);
  fs::path name = wanted;
  std::error_code error;
  for (int number = 2; fs::exists(fs::symlink_status(name, error)); ++number) {
    name.replace_filename(
        fmt::format("{}-{}{}", wanted.stem().string(), number, wanted.extension().string()));
  }
  return name.string();
}

std::string default_name(const Scene& scene, const std::string& extension) {
  return fs::path(scene.name).stem().string() + extension;
}

std::string save_picture(const Image& image, double exposure, const std::string& path) {
  std::string name = unused_name(path);
  save_image(image, name, exposure);
  return name;
}

std::string save_scene(const Scene& scene, const std::string& path) {
  if (extension_of(path) != ".toml") throw bad_input("a scene's file name must end in .toml");
  std::string name = unused_name(path);
  write_file(name, to_toml(scene));
  return name;
}

}  // namespace smallptcl::inline viewer
