// A .film file: the exact sums of some of a picture's samples. docs/long-runs.md has the format.
#pragma once

#include <map>
#include <string>
#include <string_view>

#include "image/film.hpp"
#include "image/sample_set.hpp"

namespace smallptcl::inline image {

/// What made a film.
struct FilmOrigin {
  /// As an image's, with "scene-digest" of all that the tracer read, and "fault" if a device that
  /// added to it was later found wrong.
  std::map<std::string, std::string> notes;
  std::string scene;       ///< as TOML
  std::uint32_t goal = 0;  ///< the samples of the whole picture
  std::uint32_t shard = 1, shards = 1;
  SampleSet held;
};

struct SavedFilm {
  FilmOrigin origin;
  Film film;
};

std::string encode_film(const FilmOrigin& origin, const Film& film);

/// Throws bad_input.
SavedFilm decode_film(std::string_view bytes);
SavedFilm load_film(const std::string& path);

/// Whether it is one by its name, or by how it begins.
bool is_film_file(const std::string& path);

/// A note such as "device" lists its items with semicolons between them, and each only once.
bool note_lists(const std::string& note, const std::string& item);
void add_to_note(std::string& note, const std::string& item);

/// Why samples of the one cannot be added to those of the other; empty if they can.
std::string difference_between(const FilmOrigin& one, const FilmOrigin& other);

}  // namespace smallptcl::inline image
