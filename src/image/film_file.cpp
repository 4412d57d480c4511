#include "image/film_file.hpp"

#include <array>
#include <bit>
#include <cmath>

#include "image/image.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/hash.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline image {
namespace {

constexpr std::string_view signature = "smallptcl film ";
constexpr std::string_view format_version = "1";

/// The notes that must be equal, with the plainest cause first.
constexpr std::array<std::array<const char*, 2>, 7> essentials{
    {{"tracer-version", "tracer version"},
     {"size", "size"},
     {"seed", "seed"},
     {"math", "math"},
     {"light-sampling", "light sampling"},
     {"max-depth", "depth limit"},
     {"scene-digest", "scene"}}};

class FilmReader {
 public:
  explicit FilmReader(std::string_view bytes) : rest_(bytes) {}

  std::string_view take(std::uint64_t size) {
    if (size > rest_.size()) throw damaged();
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }
  std::uint64_t number(std::uint64_t least, std::uint64_t most) {
    std::uint64_t value = 0;
    take(sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
    if (value < least || value > most) throw damaged();
    return value;
  }
  std::uint32_t count(std::uint64_t least, std::uint32_t most) {
    return static_cast<std::uint32_t>(number(least, most));
  }
  std::string text() { return std::string(take(number(0, UINT64_MAX))); }
  bool done() const { return rest_.empty(); }

  static Error damaged() { return bad_input("the film is damaged, or cut short"); }

 private:
  std::string_view rest_;
};

}  // namespace

std::string encode_film(const FilmOrigin& origin, const Film& film) {
  std::string bytes = fmt::format("{}{}\n", signature, format_version);
  const auto number = [&](std::uint64_t value) { bytes += bytes_of(value); };
  const auto text = [&](const std::string& value) {
    number(value.size());
    bytes += value;
  };
  number(origin.notes.size());
  for (const auto& [name, value] : origin.notes) {
    text(name);
    text(value);
  }
  text(origin.scene);
  for (const std::uint32_t value : {origin.goal, origin.shards, origin.shard}) number(value);
  number(origin.held.runs().size());
  for (const SampleRun& run : origin.held.runs()) {
    number(run.first);
    number(run.end);
  }
  number(film.region.width);
  number(film.region.height);
  number(std::bit_cast<std::uint64_t>(film.quantum));
  bytes.reserve(bytes.size() + bytes_in(film.pixels).size() + Hash::digits);
  bytes += bytes_in(film.pixels);
  bytes += Hash().add(bytes).hex();
  return bytes;
}

SavedFilm decode_film(std::string_view bytes) {
  if (!bytes.starts_with(signature)) throw bad_input("it is no film of smallptcl's");
  const std::size_t start = std::min(bytes.find('\n'), bytes.size() - 1) + 1;
  const std::string_view version = trim(bytes.substr(signature.size(), start - signature.size()));
  if (version != format_version) {
    throw bad_input("the film has version {} of its format, and this program reads {}",
                    quoted_word(version), format_version);
  }
  if (bytes.size() < start + Hash::digits) throw FilmReader::damaged();
  const std::string_view body = bytes.substr(0, bytes.size() - Hash::digits);
  if (!bytes.ends_with(Hash().add(body).hex())) throw FilmReader::damaged();

  FilmReader reader(body.substr(start));
  FilmOrigin origin;
  for (std::uint32_t left = reader.count(0, 1000); left > 0; --left) {
    const std::string name = reader.text();
    origin.notes[name] = reader.text();
  }
  for (const auto& [name, words] : essentials) {
    if (!origin.notes.contains(name)) throw FilmReader::damaged();
  }
  origin.scene = reader.text();
  origin.goal = reader.count(1, max_samples);
  origin.shards = reader.count(1, origin.goal);
  origin.shard = reader.count(1, origin.shards);
  for (std::uint32_t left = reader.count(1, origin.goal), end = 0; left > 0; --left) {
    const std::uint32_t first = reader.count(end, origin.goal);
    end = reader.count(first + 1, origin.goal);
    origin.held.add({first, end});
  }
  const Region region{0, 0, reader.count(1, max_image_side), reader.count(1, max_image_side)};
  require_image_size(region.width, region.height);
  const auto quantum = std::bit_cast<double>(reader.number(0, UINT64_MAX));
  const std::string_view sums = reader.take(region.pixels() * sizeof(Tally));
  if (!reader.done() || !std::isnormal(quantum) || quantum < 0 ||
      origin.notes["size"] != fmt::format("{}x{}", region.width, region.height))
    throw FilmReader::damaged();
  Film film(region, quantum);
  film.samples = origin.held.count();
  sums.copy(reinterpret_cast<char*>(film.pixels.data()), sums.size());
  return {std::move(origin), std::move(film)};
}

SavedFilm load_film(const std::string& path) {
  const std::string bytes =
      read_file(path, sizeof(Tally) * max_image_pixels + (std::size_t{1} << 30));
  return naming_file(path, [&bytes] { return decode_film(bytes); });
}

bool is_film_file(const std::string& path) {
  if (extension_of(path) == ".film") return true;
  return !is_stream(path) && read_start(path, signature.size()) == signature;
}

bool note_lists(const std::string& note, const std::string& item) {
  return ("; " + note + "; ").find("; " + item + "; ") != std::string::npos;
}

void add_to_note(std::string& note, const std::string& item) {
  if (!note_lists(note, item)) note += (note.empty() ? "" : "; ") + item;
}

std::string difference_between(const FilmOrigin& one, const FilmOrigin& other) {
  for (const auto& [name, words] : essentials) {
    const std::string& ours = one.notes.at(name);
    const std::string& theirs = other.notes.at(name);
    if (ours != theirs) return fmt::format("another {} ({}, not {})", words, ours, theirs);
  }
  return {};
}

}  // namespace smallptcl::inline image
