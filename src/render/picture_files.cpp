#include "render/picture_files.hpp"

#include <algorithm>
#include <filesystem>

#include "image/file.hpp"
#include "util/files.hpp"
#include "util/output.hpp"

namespace smallptcl::inline render {

bool PictureFiles::has(std::string_view extension) const {
  return std::ranges::count(paths, extension, extension_of) > 0;
}

void PictureFiles::require() const {
  for (const std::string& path : paths) {
    if (extension_of(path) != ".film") require_image_path(path);
  }
  require_outputs(paths);
}

void PictureFiles::require_no_loss(const FilmOrigin& start) const {
  for (const std::string& path : paths) {
    std::error_code absent;
    if (extension_of(path) != ".film" || std::filesystem::file_size(path, absent) == 0 || absent)
      continue;
    const FilmOrigin there = load_film(path).origin;
    if (!difference_between(there, start).empty() || !there.held.without(start.held).empty()) {
      throw bad_input("{} holds {} spp that would be lost; go on with --resume, or delete it", path,
                      there.held.count());
    }
  }
}

void PictureFiles::save_films(const FilmOrigin& origin, const Film& film, bool finished) const {
  for (const std::string& path : paths) {
    if (extension_of(path) == ".film")
      write_text(path, [&] { return encode_film(origin, film); }, finished);
  }
}

void PictureFiles::save_images(Rendering& rendering, std::uint32_t wanted, bool finished) const {
  if (rendering.samples < wanted)
    rendering.image.notes["unfinished"] = fmt::format("{} of {} spp", rendering.samples, wanted);
  for (const std::string& path : paths) {
    if (extension_of(path) != ".film")
      write_output(path, finished, [&] { save_image(rendering.image, path, exposure); });
  }
}

std::map<std::string, std::string> image_notes(const FilmOrigin& origin) {
  std::map<std::string, std::string> notes = origin.notes;
  notes.erase("scene-digest");
  notes.erase("host");
  if (origin.held != SampleRun{0, origin.held.count()}) notes["samples"] = origin.held.describe();
  return notes;
}

}  // namespace smallptcl::inline render
