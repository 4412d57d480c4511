#include "image/file.hpp"
#include "parsers/fuzz.hpp"

namespace {

/// A picture that is accepted is whole, and no larger than its file could fill.
void read_netpbm(std::string_view bytes) {
  if (!bytes.starts_with('P')) return;  // the other formats' readers are libraries
  const smallptcl::Image image = smallptcl::decode_image(bytes);
  insist(image.pixels() > 0 && image.pixels() <= bytes.size());
  for (const std::vector<float>& plane : image.mean) insist(plane.size() == image.pixels());
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return feed(data, size, read_netpbm);
}
