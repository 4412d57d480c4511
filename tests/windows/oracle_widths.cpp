// Prints a digest for each width of the oracle. The program itself uses only the widest, so it
// cannot show what a processor without AVX2 would get.
#include <fmt/core.h>

#include "scene/load.hpp"
#include "tracer/oracle/oracle.hpp"

int main() {
  using namespace smallptcl;
  const PackedScene scene = pack(load_scene("cornell"), {64, 48});
  for (const unsigned lanes : Oracle::lane_counts()) {
    fmt::print("{}: {}\n", lanes, oracle_film(scene, 32, {.lanes = lanes}).digest());
  }
}
