#include "image/film_file.hpp"
#include "parsers/fuzz.hpp"
#include "util/hash.hpp"

namespace {

/// The checksum is put right, since a fuzzer would get no further. A film that is accepted is
/// whole, and is written back as the same film.
void read_film(std::string_view bytes) {
  std::string sealed(bytes.substr(0, bytes.size() - std::min<std::size_t>(bytes.size(), 16)));
  sealed += smallptcl::Hash().add(sealed).hex();
  const auto [origin, film] = smallptcl::decode_film(sealed);
  insist(film.pixels.size() == film.region.pixels() && film.pixels.size() <= bytes.size());
  insist(film.samples > 0 && film.samples <= origin.goal);
  const smallptcl::SavedFilm again = smallptcl::decode_film(encode_film(origin, film));
  insist(again.origin.held == origin.held && again.film.digest() == film.digest());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return feed(data, size, read_film);
}
