// oracle_digests SPP SCENE...
//
// Prints each scene's digest as references/digests.txt does, once for each width of the oracle. The
// program itself uses only the widest, and takes much longer to build for another system.
#include <fmt/core.h>

#include <span>

#include "scene/load.hpp"
#include "tracer/oracle/oracle.hpp"

int main(int argc, char** argv) {
  using namespace smallptcl;
  if (argc < 3) return 2;
  const auto samples = static_cast<std::uint32_t>(std::stoul(argv[1]));
  for (const char* name : std::span(argv + 2, argv + argc)) {
    const PackedScene scene = pack(load_scene(name), {64, 48});
    for (const unsigned lanes : Oracle::lane_counts()) {
      fmt::print("{} {}\n", name, oracle_film(scene, samples, {.lanes = lanes}).digest());
    }
  }
}
