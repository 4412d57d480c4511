#include "tracer/plan.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <string>
#include <vector>

#include "support/catch.hpp"
#include "tracer/covering.hpp"
#include "util/error.hpp"
#include "util/limits.hpp"

using namespace smallptcl;

namespace {

using Pair = std::array<std::size_t, 2>;

Variant named(const std::string& name) { return parse_variant(name, {}, {}); }

/// Plans depend on a scene only through its counts. This one has nine spheres and samples no light.
Job job_of(const Variant& variant) {
  Job job{.variant = variant};
  job.scene.frame.sphere_end = job.scene.frame.loose_end = 9;
  return job;
}

DeviceInfo device_of(DeviceKind kind, std::uint32_t units, std::uint64_t memory) {
  return {
      .kind = kind, .compute_units = units, .global_memory = memory, .max_allocation = memory / 4};
}

DeviceInfo cpu() { return device_of(DeviceKind::cpu, 4, 8ULL << 30); }
DeviceInfo gpu() { return device_of(DeviceKind::gpu, 132, 80ULL << 30); }

LaunchLimits limits_of(const std::string& name, const DeviceInfo& device) {
  return limits_for(job_of(named(name)), device);
}

std::vector<Variant> many_variants() {
  std::vector<Variant> variants = pairwise_variants();
  for (const Variant& variant : single_changes()) variants.push_back(variant);
  return variants;
}

/// From 1 to `most`.
std::uint32_t draw(std::mt19937& random, std::uint32_t most) {
  return static_cast<std::uint32_t>(1 + random() % most);
}

}  // namespace

TEST_CASE("a work-item is given as much as fits 60,000 loop iterations") {
  // A bounce of one lane among nine spheres takes 15, and a path has up to 1024 bounces.
  CHECK(limits_of("baseline", cpu()).samples == 3);
  CHECK(limits_of("sums=atomic", cpu()).samples == 12);
  CHECK(limits_of("loop=regenerating", cpu()).bounces == 4000);
  CHECK(limits_of("loop=lanes16+materials=masked", cpu()).bounces == 60'000 / 45);
  CHECK(limits_of("loop=interleaved+materials=masked", cpu()).bounces == 60'000 / 161);

  Job job = job_of(named("loop=regenerating"));
  job.scene.frame.light_count = 1;  // a shadow ray searches the spheres again
  CHECK(limits_for(job, cpu()).bounces == 60'000 / 27);
  job.scene.frame.sphere_end = max_spheres;
  CHECK(limits_for(job, cpu()).bounces == 1);
  job.variant = named("loop=regenerating+search=tree");
  CHECK(limits_for(job, cpu()).bounces == 60'000 / (2 * (9 + 1024 + 3) + 3));
  CHECK(limits_for(job, gpu()).bounces == limits_for(job, cpu()).bounces);
  CHECK(limits_of("loop=regenerating", gpu()).bounces == 64 * 4000);
}

TEST_CASE("a scene of long paths gets less work in a launch that cannot stop early") {
  Job job = job_of({});
  job.scene.frame.depth_limit = max_depth;
  CHECK(limits_for(job, cpu()).samples == 1);
  CHECK(limits_for(job, cpu()).items == 1U << 12);
  CHECK(limits_for(job, gpu()).samples == 3);
}

TEST_CASE("long batches lift the limits, and ragged ones make them small and odd") {
  CHECK(limits_of("batch=long", cpu()).samples == max_samples);
  CHECK(limits_of("batch=long", cpu()).items == 1U << 31);
  CHECK(limits_of("loop=regenerating+batch=long", cpu()).bounces == 1U << 31);
  CHECK(limits_of("batch=ragged", cpu()).samples == 2);
  CHECK(limits_of("batch=ragged", cpu()).tile_rows == 7);
  CHECK(limits_of("loop=regenerating+batch=ragged", cpu()).bounces == 37);
}

TEST_CASE("launches and tiles are sized for the kind of device") {
  CHECK(limits_of("baseline", cpu()).items == 1U << 16);
  CHECK(limits_of("baseline", gpu()).items == 1U << 18);
  CHECK(limits_of("baseline", gpu()).samples == 250);
  CHECK(limits_of("loop=wavefront", gpu()).items == 132U << 16);
  CHECK(limits_of("loop=wavefront", gpu()).tile_pixels == 132U << 11);
  CHECK(limits_of("loop=regenerating", cpu()).items == 4 * 256);
  CHECK(limits_of("loop=regenerating", gpu()).items == 132 * 8192);
  CHECK(limits_of("loop=lanes8+materials=masked", cpu()).items == 4 * 32);
  CHECK(limits_of("baseline", cpu()).tile_pixels == 1U << 18);
  CHECK(limits_of("baseline", gpu()).tile_pixels == 1U << 20);
  CHECK(limits_of("output=image", gpu()).tile_pixels == 1U << 18);
}

TEST_CASE("no buffer of a plan is larger than the device allows") {
  CHECK(limits_of("loop=lanes4+materials=masked", cpu()).state_bytes == 4 * 192);
  CHECK(limits_of("loop=wavefront+math=double", cpu()).state_bytes == 2 * 192);
  for (const Variant& variant : many_variants()) {
    for (const std::uint64_t memory : {1ULL << 20, 64ULL << 20, 80ULL << 30}) {
      CAPTURE(variant.name(), memory);
      const LaunchLimits limits =
          limits_for(job_of(variant), device_of(DeviceKind::gpu, 132, memory));
      const std::uint64_t room = memory / 4 / variant.queues();
      CHECK((limits.tile_pixels + 2 * layout::GUARD_TALLIES) * sizeof(Tally) <= room);
      if (variant.streams() || variant.name().starts_with("loop=wavefront")) {
        CHECK(limits.items * limits.state_bytes <= room);
      }
    }
  }
}

TEST_CASE("tiles are of nearly equal height, and say where they lie") {
  const std::vector<Batch> tiles = cut_into_tiles(
      job_of({}), {.tile_pixels = 90, .tile_rows = 100, .samples = 3}, {{5, 20, 10, 11}, 100, 4});
  REQUIRE(tiles.size() == 4);
  CHECK(tiles[0].region == Region{5, 20, 10, 6});
  CHECK(tiles[3].region == Region{5, 26, 10, 5});
  const layout::Work work = work_on(tiles[3]);
  CHECK(std::array{work.left, work.top, work.width, work.pixels, work.first_sample, work.samples} ==
        std::array{5U, 26U, 10U, 50U, 103U, 1U});
}

TEST_CASE("a row that does not fit is unsupported, not a fault") {
  const LaunchLimits limits{.tile_pixels = 9, .tile_rows = 1, .samples = 1};
  CHECK(cut_into_tiles(job_of({}), limits, {{0, 0, 9, 1}, 0, 1}).size() == 1);
  try {
    cut_into_tiles(job_of({}), limits, {{0, 0, 10, 1}, 0, 1});
    FAIL("it was not refused");
  } catch (const DriverError& error) {
    CHECK(error.verdict() == Verdict::unsupported);
  }
}

TEST_CASE("tiles hold every sample of every row once, within the limits") {
  std::mt19937 random(1);
  for (const Variant& variant : many_variants()) {
    const Job job = job_of(variant);
    const LaunchLimits limits = limits_for(job, device_of(DeviceKind::cpu, 2, 2 << 20));
    const Batch batch{{3, 5, draw(random, 300), draw(random, 100)}, 7, draw(random, 20)};
    CAPTURE(variant.name(), batch.region.width, batch.region.height, batch.samples);
    const bool wavefront = variant.name().starts_with("loop=wavefront");
    std::vector<std::uint32_t> next_sample(batch.region.height, 7);
    for (const Batch& tile : cut_into_tiles(job, limits, batch)) {
      const Region& region = tile.region;
      REQUIRE((region.x == 3 && region.width == batch.region.width && tile.paths() > 0));
      REQUIRE((region.pixels() <= limits.tile_pixels && region.height <= limits.tile_rows));
      REQUIRE((wavefront ? tile.paths() <= limits.items : tile.samples <= limits.samples));
      for (std::uint32_t y = region.y; y < region.y + region.height; ++y) {
        REQUIRE(next_sample.at(y - 5) == tile.first_sample);
        next_sample[y - 5] += tile.samples;
      }
    }
    CHECK(next_sample == std::vector(batch.region.height, 7 + batch.samples));
  }
}

TEST_CASE("slots are dealt to as few work-items as finish in the fewest turns") {
  std::mt19937 random(2);
  for (const auto& [loop, per_item] :
       {std::pair{"regenerating", 1U}, {"lanes4", 4U}, {"lanes16", 16U}, {"interleaved", 32U}}) {
    const Variant variant = named(std::string("materials=masked+loop=") + loop);
    for (int trial = 0; trial < 100; ++trial) {
      const LaunchLimits limits{.items = draw(random, 3000), .bounces = 1U << (trial % 32)};
      layout::Work work{.pixels = draw(random, 1U << (trial % 23))};
      const std::uint64_t steps = deal_slots(variant, limits, work);
      CAPTURE(loop, limits.items, limits.bounces, work.pixels);
      REQUIRE(work.slots == work.item_end * per_item);
      REQUIRE(work.item_end <= limits.items);
      const std::uint64_t turns = divide_up(work.pixels, std::uint64_t{limits.items} * per_item);
      CHECK(turns * work.slots >= work.pixels);
      CHECK(turns * (work.slots - per_item) < work.pixels);
      // The count of finished paths has 32 bits.
      CHECK((steps <= limits.bounces && steps * work.slots < 1ULL << 32));
      CHECK((steps == limits.bounces || (steps + 1) * work.slots >= 1ULL << 32));
    }
  }
}

TEST_CASE("launches over pixels follow each other, and split no pixel") {
  using Ranges = std::vector<Pair>;
  const auto ranges = [](const std::string& name, std::uint32_t items, std::uint32_t pixels) {
    Ranges found;
    for (const layout::Work& work :
         pixel_launches(named(name), {.items = items}, {.pixels = pixels})) {
      found.push_back({work.first_item, work.item_end});
    }
    return found;
  };
  CHECK(ranges("baseline", 10, 25) == Ranges{{0, 10}, {10, 20}, {20, 25}});
  CHECK(ranges("baseline", 10, 10) == Ranges{{0, 10}});
  CHECK(ranges("sums=local", 10, 5) == Ranges{{0, 8}, {8, 16}, {16, 20}});
  CHECK(ranges("sums=atomic", 1, 2) == Ranges{{0, 4}, {4, 8}});
  CHECK(ranges("sums=atomic", 1U << 31, 1U << 22) == Ranges{{0, 1U << 24}});
}

TEST_CASE("only a fitted group depends on what the kernel allows") {
  CHECK(group_for(named("baseline"), 1024) == 64);
  CHECK(group_for(named("baseline"), 48) == 32);
  CHECK(group_for(named("baseline"), 0) == 1);
  CHECK(group_for(named("sums=local"), 8) == 16);
  CHECK(group_for(named("group=7"), 1024) == 7);
  CHECK(group_for(named("group=256"), 64) == 256);
  CHECK(group_for(named("group=driver"), 1024) == 0);
}

TEST_CASE("a launch has the shape that its variant names") {
  using Sizes = std::array<Pair, 3>;  // offset, global, local
  const auto sizes = [](const std::string& name, std::size_t group) {
    const LaunchShape shape = shape_for(named(name), group, 100);
    CHECK(shape.dimensions == (name.starts_with("grid=2d") ? 2 : 1));
    return Sizes{shape.offset, shape.global, shape.local};
  };
  CHECK(sizes("grid=1d", 64) == Sizes{{{0, 0}, {128, 1}, {64, 1}}});
  CHECK(sizes("grid=1d-offset", 0) == Sizes{{{100'003, 0}, {100, 1}, {0, 0}}});
  CHECK(sizes("grid=2d", 32) == Sizes{{{0, 0}, {24, 8}, {8, 4}}});
  CHECK(sizes("grid=2d", 7) == Sizes{{{0, 0}, {21, 5}, {7, 1}}});
  CHECK(sizes("grid=2d-offset", 0) == Sizes{{{100'003, 11}, {24, 5}, {0, 0}}});
}

TEST_CASE("every launch is of whole groups, covers its work-items, and keeps sharers together") {
  std::mt19937 random(3);
  for (const Variant& variant : many_variants()) {
    for (const std::size_t most : {1, 2, 8, 48, 1024}) {
      const std::size_t group = group_for(variant, most);
      const std::uint32_t items = draw(random, 5000);
      CAPTURE(variant.name(), group, items);
      const LaunchShape shape = shape_for(variant, group, items);
      const auto [width, height] = shape.global;
      CHECK(shape.local[0] * shape.local[1] == group);
      CHECK(width * height >= items);
      CHECK(width * height < items + 3 * std::max<std::size_t>(group, 8));
      if (group == 0) continue;
      CHECK((width % shape.local[0] == 0 && height % shape.local[1] == 0));
      if (variant.name().find("sums=local") != std::string::npos) {
        CHECK(shape.local[0] % items_per_pixel(variant) == 0);
      }
    }
  }
}
