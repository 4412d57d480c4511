#include "diagnose/recording.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "compare/statistics.hpp"
#include "render/engine.hpp"
#include "tracer/oracle/diagnose_path.hpp"
#include "tracer/plan.hpp"
#include "util/embedded.hpp"

namespace smallptcl::inline diagnose {
namespace {

enum Memory : std::uint32_t { scene, film, states, queues, counters, totals, film_copy };

constexpr ValueType word_type{.size = 4};
constexpr ValueType wide_type{.size = 8};
constexpr std::size_t guard_bytes = layout::GUARD_TALLIES * sizeof(Tally);

ProbeArgument by_number(Memory memory) { return {ProbeArgument::Kind::memory, memory}; }

template <class T>
ProbeArgument by_value(const T& value) {
  return {.bytes = bytes_of(value)};
}

/// Pads the memory to whole rows of texels of 16 bytes.
void make_image(ProbeMemory& memory, std::string_view format, char filler) {
  constexpr std::size_t row_bytes = layout::IMAGE_WIDTH * sizeof(Row);
  memory.width = layout::IMAGE_WIDTH;
  memory.height = static_cast<std::uint32_t>(divide_up(memory.bytes.size(), row_bytes));
  memory.bytes.resize(memory.height * row_bytes, filler);
  memory.format = static_cast<std::uint32_t>(
      std::ranges::find(image_formats(), format, &ImageFormat::name) - image_formats().begin());
}

class Transcriber {
 public:
  explicit Transcriber(const TracedTile& tile)
      : tile_(tile),
        variant_(tile.variant),
        job_(make_job(tile.scene, tile.variant)),
        limits_(limits_for(job_, tile.device)) {}

  Probe transcribe() {
    probe_ = {.file = "repro.cl", .programs = {job_.source}};
    probe_.out_of_order = variant_.is(Axis::queue, "out-of-order");
    if (variant_.is(Axis::math, "rounded")) probe_.needs = {"rounded-divide"};
    if (variant_.is(Axis::math, "double")) probe_.needs = {"fp64"};
    add_memory();

    const layout::Work work = work_on(tile_.batch);
    if (variant_.streams()) {
      run_streams(work);
    } else {
      if (variant_.is(Axis::loop, "wavefront")) run_wavefront(work);
      for (const layout::Work& part : pixel_launches(variant_, limits_, work)) {
        launch("sum_pixels", part);
      }
    }
    variant_.exact() ? expect_bits() : expect_totals();
    return std::move(probe_);
  }

 private:
  void add_memory() {
    const std::vector<Row>& rows = job_.scene.rows;
    const std::string guard(guard_bytes, probe_poison);
    const std::string pixels(tile_.batch.region.pixels() * sizeof(Tally),
                             variant_.is(Axis::sums, "atomic") ? '\0' : probe_poison);
    probe_.memory = {
        {"scene", {reinterpret_cast<const char*>(rows.data()), rows.size() * sizeof(Row)}},
        {"film", guard + pixels + guard},
        {"states", std::string(word_type.size, '\0')},
        {"queues", std::string(word_type.size, '\0')},
        {"counters", std::string(layout::COUNTER_WORDS * word_type.size, '\0')}};
    if (variant_.is(Axis::storage, "image")) make_image(probe_.memory[scene], "rgba32f", '\0');
    if (variant_.is(Axis::output, "image")) {
      make_image(probe_.memory[film], "rgba32ui", probe_poison);
    }
  }

  void add_step(ProbeStep step) {
    const auto earlier = static_cast<std::uint32_t>(probe_.steps.size());
    if (probe_.out_of_order && earlier > 0) step.after = {earlier - 1};
    probe_.steps.push_back(std::move(step));
  }

  void launch(const char* kernel, layout::Work work) {
    const LaunchShape shape = shape_for(variant_, group_for(variant_, tile_.group_limit),
                                        work.item_end - work.first_item);
    const auto sides = [&](const std::array<std::size_t, 2>& sizes) {
      return std::vector<std::uint64_t>(sizes.begin(),
                                        sizes.begin() + (sizes[0] == 0 ? 0 : shape.dimensions));
    };
    work.offset[0] = static_cast<std::uint32_t>(shape.offset[0]);
    work.offset[1] = static_cast<std::uint32_t>(shape.offset[1]);
    add_step(
        {.kernel = kernel,
         .arguments = {by_number(scene), by_value(job_.scene.frame), by_value(work),
                       by_number(film), by_number(states), by_number(queues), by_number(counters)},
         .size = sides(shape.global),
         .offset = sides(shape.offset),
         .local = sides(shape.local)});
  }

  void expect_counter(std::uint32_t counter, std::uint64_t count) {
    probe_.memory[counters].expected.push_back(
        Expected::exactly(counter * word_type.size, word_type, count & word_type.all_bits()));
  }

  /// Launches lengthen as they do on a quick device, and go on until the longest paths must end.
  void run_streams(layout::Work work) {
    const std::uint64_t most = deal_slots(variant_, limits_, work);
    const std::uint64_t per_slot = divide_up(work.pixels, work.slots);
    probe_.memory[states].bytes.resize(work.item_end * limits_.state_bytes);
    std::uint64_t steps = variant_.is(Axis::batch, "short") ? 1 : most;
    for (std::uint64_t done = 0; done < per_slot * work.samples * job_.scene.frame.depth_limit;
         done += work.steps, ++work.round) {
      work.steps = static_cast<std::uint32_t>(steps);
      launch("run_streams", work);
      steps = std::min(8 * steps, most);
    }
    expect_counter(layout::ITEMS_RUN, std::uint64_t{work.round} * work.item_end);
    expect_counter(layout::PATHS_FINISHED, tile_.batch.paths());
  }

  void run_wavefront(layout::Work work) {
    std::vector<std::uint32_t> queued;  // by round
    for (std::uint32_t path = 0; path < tile_.batch.paths(); ++path) {
      const std::uint32_t pixel = path % work.pixels;
      const std::size_t rays =
          record_path(job_.scene, variant_.is(Axis::math, "rounded"),
                      work.left + pixel % work.width, work.top + pixel / work.width,
                      work.first_sample + path / work.pixels)
              .rays;
      queued.resize(std::max(queued.size(), rays));
      for (std::size_t round = 0; round < rays; ++round) ++queued[round];
    }
    work.item_end = queued.at(0);
    probe_.memory[states].bytes.resize(work.item_end * limits_.state_bytes);
    probe_.memory[queues].bytes.resize(std::size_t{2} * work.item_end * word_type.size);
    launch("begin_paths", work);
    for (; work.round < queued.size(); ++work.round) {
      const std::string& zeros = probe_.memory[counters].bytes;
      add_step({.kind = ProbeStep::Kind::write,
                .size = {zeros.size()},
                .offset = {0},
                .target = counters,
                .bytes = zeros});
      work.item_end = queued[work.round];
      launch("extend_paths", work);
    }
    expect_counter(layout::PATHS_QUEUED, 0);
  }

  void expect_bits() {
    const std::vector<Tally> pixels = expected_film(tile_).pixels;
    std::string bytes = probe_.memory[film].bytes;
    std::memcpy(bytes.data() + guard_bytes, pixels.data(), pixels.size() * sizeof(Tally));
    for (std::uint32_t offset = 0; offset < bytes.size(); offset += wide_type.size) {
      probe_.memory[film].expected.push_back(
          Expected::exactly(offset, wide_type, bits_at(bytes, offset, wide_type)));
    }
  }

  /// Beyond the judge's tolerance, a channel may be off by the root of its pixels' squares. That
  /// is the noise of a picture from other random numbers, where rounding turns only a few paths.
  void expect_totals() {
    probe_.memory.push_back({"totals", std::string(sizeof(Tally), probe_poison)});
    const auto expect = [&](double total, double slack) {
      std::vector<Expected>& expected = probe_.memory[totals].expected;
      expected.push_back({static_cast<std::uint32_t>(expected.size() * wide_type.size), wide_type,
                          wide_type.all_bits(),
                          static_cast<std::uint64_t>(std::max(total - slack, 0.0)),
                          static_cast<std::uint64_t>(total + slack)});
    };
    const std::vector<Tally> pixels = expected_film(tile_).pixels;
    for (std::size_t channel = 0; channel < 3; ++channel) {
      double total = 0;
      double squares = 0;
      for (const Tally& pixel : pixels) {
        total += static_cast<double>(pixel.sum[channel]);
        squares += std::pow(static_cast<double>(pixel.sum[channel]), 2);
      }
      expect(total, total * image_tolerance + std::sqrt(squares));
    }
    const auto paths = static_cast<double>(tile_.batch.paths());
    expect(paths, paths * lost_sample_tolerance + 1);

    const bool copied = probe_.memory[film].is_image();
    if (copied) {
      probe_.memory.push_back({"film_copy", probe_.memory[film].bytes});
      add_step({.kind = ProbeStep::Kind::copy, .target = film_copy, .source = film});
    }
    probe_.programs.push_back({{std::string(embedded_text("kernels/diagnose/totals.cl"))}});
    add_step({.program = 1,
              .kernel = "add_up",
              .arguments = {by_number(copied ? film_copy : film),
                            by_value(std::uint32_t{layout::GUARD_TALLIES}),
                            by_value(static_cast<std::uint32_t>(pixels.size())), by_number(totals)},
              .size = {4}});
  }

  const TracedTile& tile_;
  Variant variant_;
  Job job_;
  LaunchLimits limits_;
  Probe probe_;
};

}  // namespace

std::vector<TracedTile> tiles_of(const TracedTile& tile) {
  const Job job = make_job(tile.scene, tile.variant);
  std::vector<TracedTile> tiles;
  for (const Batch& part : cut_into_tiles(job, limits_for(job, tile.device), tile.batch)) {
    tiles.emplace_back(tile).batch = part;
  }
  return tiles;
}

Probe probe_of(const TracedTile& tile) { return Transcriber(tile).transcribe(); }

Film expected_film(const TracedTile& tile) {
  return Oracle(tile.scene, oracle_for(tile.variant)).expose(tile.batch, tile.scene.quantum);
}

Film actual_film(const TracedTile& tile, const Outcome& outcome) {
  Film actual(tile.batch.region, tile.scene.quantum);
  actual.samples = tile.batch.samples;
  std::memcpy(static_cast<void*>(actual.pixels.data()),
              outcome.contents.at(film).data() + guard_bytes, actual.pixels.size() * sizeof(Tally));
  return actual;
}

std::string describe(const TracedTile& tile) {
  const auto& [region, first_sample, samples] = tile.batch;
  return fmt::format(
      "{}x{} pixels from ({}, {}) of an image of {}x{}, samples {} to {}, depth limit {}, {} "
      "spheres",
      region.width, region.height, region.x, region.y, tile.scene.view.width,
      tile.scene.view.height, first_sample, first_sample + samples - 1,
      tile.scene.frame.depth_limit, tile.scene.frame.sphere_end);
}

}  // namespace smallptcl::inline diagnose
