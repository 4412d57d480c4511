#include <cmath>

#include "parsers/fuzz.hpp"
#include "scene/load.hpp"
#include "scene/pack.hpp"

namespace {

/// A scene that is accepted is valid, and can be packed.
void read_scn(std::string_view text) {
  using namespace smallptcl;
  const Scene scene = parse_scn(text, "fuzz.scn");
  try {
    validate(scene);
    const PackedScene packed = pack(scene, {8, 6});
    insist(std::isfinite(packed.quantum) && packed.quantum > 0);
  } catch (const Error&) {
    insist(false);
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  return feed(data, size, read_scn);
}
