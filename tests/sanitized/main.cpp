// Traces every built-in scene in every way that the oracle has. A sanitizer ends the program.
#include <cstdio>

#include "oracle/oracle.hpp"
#include "scene/load.hpp"

int main() {
  using namespace smallptcl;
  int failures = 0;
  for (const std::string& name : builtin_scenes()) {
    const PackedScene scene = pack(load_scene(name), {17, 11, ~0U});
    for (const bool rounded : {false, true}) {
      const Film scanned = oracle_film(scene, 2, {rounded, true, true, 1, 1});
      for (const unsigned lanes : Oracle::lane_counts()) {
        if (oracle_film(scene, 2, {rounded, true, false, 2, lanes}).pixels == scanned.pixels)
          continue;
        std::printf("%s differs at %u lanes\n", name.c_str(), lanes);
        ++failures;
      }
    }
  }
  return failures;
}
