// Traces every built-in scene in every way that the oracle has. A sanitizer ends the program.
#include <cstdio>

#include "scene/load.hpp"
#include "tracer/oracle/oracle.hpp"

int main() {
  using namespace smallptcl;
  int failures = 0;
  for (const std::string& name : builtin_scenes()) {
    const PackedScene scene = pack(load_scene(name), {17, 11, ~0U});
    for (const bool rounded : {false, true}) {
      const Film scanned = oracle_film(
          scene, 2,
          {.rounded_math = rounded, .trail = true, .scan = true, .threads = 1, .lanes = 1});
      for (const unsigned lanes : Oracle::lane_counts()) {
        const OracleSettings settings{
            .rounded_math = rounded, .trail = true, .threads = 2, .lanes = lanes};
        if (oracle_film(scene, 2, settings).pixels == scanned.pixels) continue;
        std::printf("%s differs at %u lanes\n", name.c_str(), lanes);
        ++failures;
      }
    }
  }
  return failures;
}
