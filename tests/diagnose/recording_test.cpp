#include "diagnose/recording.hpp"

#include "scene/load.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

TEST_CASE("a recording holds the case's own source, and launches until the oracle's paths end") {
  const Variant variant = parse_variant("loop=regenerating+decoy=guarded", {}, {});
  Job job = make_job(pack(load_scene("cornell"), {8, 6}), variant,
                     {{"kernels/axes/decoy/guarded.cl", "// edited"}});
  job.paced_by_clock = false;
  const TracedTile tile{
      {.global_memory = 1 << 30, .max_allocation = 1 << 28}, job, {{4, 0, 4, 6}, 1, 2}};

  const Probe probe = record(tile.with(job.scene, variant.with("group=7")));
  CHECK_THAT(probe.programs.at(0).units.at(0), ContainsSubstring("// edited"));
  std::uint64_t finished = 0;
  for (const ProbeMemory& memory : probe.memory) {
    if (memory.name.starts_with("counted"))
      finished += memory.expected.at(layout::PATHS_FINISHED).least;
  }
  CHECK(finished == 4 * 6 * 2);
  CHECK(parse_probe(to_text(probe), "again").memory == probe.memory);
}
