// oracle_digests SCENE...
//
// Prints each scene's line of references/digests.txt, once for each width of the oracle. The program
// itself uses only the widest, and takes much longer to build for another system.
#include <fmt/core.h>

#include <span>

#include "scene/load.hpp"
#include "tracer/oracle/oracle.hpp"

int main(int argc, char** argv) {
  using namespace smallptcl;
  for (const char* name : std::span(argv + 1, argv + argc)) {
    const PackedScene scene = pack(load_scene(name), {64, 48});
    for (const unsigned lanes : Oracle::lane_counts()) {
      fmt::print("{} {}\n", name, oracle_film(scene, 256, {.lanes = lanes}).digest());
    }
  }
}
