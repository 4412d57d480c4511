// Where a picture goes: images, and films.
#pragma once

#include <string>
#include <vector>

#include "image/film_file.hpp"
#include "render/render.hpp"

namespace smallptcl::inline render {

struct PictureFiles {
  std::vector<std::string> paths;
  double exposure = 0;

  bool has(std::string_view extension) const;

  /// Throws bad_input unless each names a format and can be written, and no two are one file.
  void require() const;

  /// Throws bad_input if a film that is there already holds a sample which `start` lacks.
  void require_no_loss(const FilmOrigin& start) const;

  /// One that fails costs no other. While a run is not `finished`, a pipe gets nothing.
  void save_films(const FilmOrigin& origin, const Film& film, bool finished) const;
  /// An image with fewer samples than `wanted` is marked as unfinished.
  void save_images(Rendering& rendering, std::uint32_t wanted, bool finished) const;
};

/// Those of a film's notes that an image keeps, and "samples" unless it holds the first ones.
std::map<std::string, std::string> image_notes(const FilmOrigin& origin);

}  // namespace smallptcl::inline render
