#include "diagnose/recording.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "compare/statistics.hpp"
#include "diagnose/expected_counts.hpp"
#include "render/engine.hpp"
#include "tracer/launcher.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

constexpr ValueType word_type{.size = 4};
constexpr ValueType wide_type{.size = 8};
constexpr std::size_t guard_bytes = layout::GUARD_TALLIES * sizeof(Tally);

constexpr std::uint32_t number_of(Memory memory) { return static_cast<std::uint32_t>(memory); }

/// Turns each command into a step of a probe.
class Recorder : public CommandQueue {
 public:
  explicit Recorder(const TracedTile& tile) : tile_(tile), variant_(tile.job.variant) {
    probe_ = {.file = "repro.cl",
              .programs = {tile.job.source},
              .out_of_order = variant_.is("queue=out-of-order")};
    for (const std::string& need : variant_.needs()) probe_.add_need(need);
    for (const char* name : memory_names) add_memory({name});
  }

  void allocate(Memory memory, MemoryKind kind, std::size_t bytes,
                std::string_view contents) override {
    ProbeMemory& own = probe_.memory[number_of(memory)];
    own.bytes = contents;
    own.bytes.resize(bytes);
    own.svm = kind == MemoryKind::svm;
    if (kind == MemoryKind::buffer || own.svm) return;
    own.pixels = {layout::IMAGE_WIDTH, bytes / image_row_bytes};
    own.format =
        image_format_named(kind == MemoryKind::float_image ? "rgba32f" : "rgba32ui").value_or(0);
  }

  void fill(Memory memory, std::size_t bytes, std::uint32_t word) override {
    ProbeStep step{.kind = ProbeStep::Kind::fill,
                   .size = {bytes},
                   .offset = {0},
                   .target = number_of(memory),
                   .bytes = bytes_of(word)};
    if (probe_.memory[step.target].is_image()) {
      step.size = {layout::IMAGE_WIDTH, bytes / image_row_bytes};
      step.offset = {0, 0};
      step.bytes = bytes_of(std::array{word, word, word, word});
    }
    add_step(std::move(step));
  }

  void write(Memory memory, std::string_view bytes, bool) override {
    add_step({.kind = ProbeStep::Kind::write,
              .size = {bytes.size()},
              .offset = {0},
              .target = number_of(memory),
              .bytes = std::string(bytes)});
  }

  void launch(const std::string& kernel,
              const std::function<Launch(std::size_t)>& in_groups) override {
    const Launch launch = in_groups(group_for(variant_, tile_.group_limit));
    const auto sides = [&](const std::array<std::size_t, 2>& sizes) {
      return std::vector<std::uint64_t>(
          sizes.begin(), sizes.begin() + (sizes[0] == 0 ? 0 : launch.shape.dimensions));
    };
    ProbeStep step{.kernel = kernel,
                   .size = sides(launch.shape.global),
                   .offset = sides(launch.shape.offset),
                   .local = sides(launch.shape.local)};
    for (const auto& argument : launch.arguments) {
      const auto* const value = std::get_if<std::string>(&argument);
      step.arguments.push_back(
          value != nullptr
              ? ProbeArgument{.bytes = *value}
              : ProbeArgument{ProbeArgument::Kind::memory, number_of(std::get<Memory>(argument))});
    }
    add_step(std::move(step));
    work_ = launch.work;
  }

  void wait() override {}

  /// A probe is judged at its end, so each launch's counters are copied aside.
  Counters read_counters() override {
    if (!counts_) counts_.emplace(tile_.job, tile_.batch);
    const Counters counters = counts_->next(work_);
    ProbeMemory copy{fmt::format("counted_{}", work_.round + 1),
                     std::string(sizeof counters, probe_poison)};
    for (std::uint32_t i = 0; i < counters.size(); ++i) {
      const bool known =
          variant_.exact() || (i != layout::PATHS_FINISHED && counters[i] == work_.item_end);
      if (known)
        copy.expected.push_back(Expected::exactly(i * word_type.size, word_type, counters[i]));
    }
    add_step({.kind = ProbeStep::Kind::copy,
              .target = add_memory(std::move(copy)),
              .source = number_of(Memory::counters)});
    return counters;
  }

  Probe finish() {
    variant_.exact() ? expect_bits() : expect_totals();
    return std::move(probe_);
  }

 private:
  std::uint32_t add_memory(ProbeMemory memory) {
    probe_.memory.push_back(std::move(memory));
    return static_cast<std::uint32_t>(probe_.memory.size() - 1);
  }

  void add_step(ProbeStep step) {
    if (step.kind == ProbeStep::Kind::copy) step.size = probe_.memory[step.source].whole();
    const auto earlier = static_cast<std::uint32_t>(probe_.steps.size());
    if (probe_.out_of_order && earlier > 0) step.after = {earlier - 1};
    probe_.steps.push_back(std::move(step));
  }

  void expect_bits() {
    ProbeMemory& film = probe_.memory[number_of(Memory::film)];
    std::string bytes(bytes_in(std::vector(film.bytes.size() / sizeof film_poison, film_poison)));
    const std::vector<Tally> pixels = expected_film(tile_).pixels;
    bytes.replace(guard_bytes, bytes_in(pixels).size(), bytes_in(pixels));
    for (std::uint32_t offset = 0; offset < bytes.size(); offset += wide_type.size) {
      film.expected.push_back(
          Expected::exactly(offset, wide_type, bits_at(bytes, offset, wide_type)));
    }
  }

  /// Beyond the judge's tolerance, a channel may be off by the root of its pixels' squares. That
  /// is the noise of a picture from other random numbers, where rounding turns only a few paths.
  void expect_totals() {
    const auto totals = add_memory({"totals", std::string(sizeof(Tally), probe_poison)});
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

    std::uint32_t summed = number_of(Memory::film);
    if (probe_.memory[summed].is_image()) {
      const std::uint32_t copy = add_memory({"film_copy", probe_.memory[summed].bytes});
      add_step(
          {.kind = ProbeStep::Kind::copy, .target = copy, .source = std::exchange(summed, copy)});
    }
    probe_.programs.push_back({.units = {std::string(embedded_text("kernels/diagnose/totals.cl"))},
                               .least_c = probe_.programs[0].least_c});
    add_step({.program = 1,
              .kernel = "add_up",
              .arguments = {{ProbeArgument::Kind::memory, summed},
                            {.bytes = bytes_of(std::uint32_t{layout::GUARD_TALLIES})},
                            {.bytes = bytes_of(static_cast<std::uint32_t>(pixels.size()))},
                            {ProbeArgument::Kind::memory, totals}},
              .size = {4}});
  }

  const TracedTile& tile_;
  Variant variant_;
  Probe probe_;
  layout::Work work_{};  ///< of the last launch
  std::optional<ExpectedCounts> counts_;
};

}  // namespace

TracedTile TracedTile::with(const PackedScene& scene, const Variant& variant) const {
  TracedTile other{device, make_job(scene, variant, job.files), batch, group_limit};
  other.job.paced_by_clock = job.paced_by_clock;
  return other;
}

std::vector<TracedTile> tiles_of(const TracedTile& whole) {
  std::vector<TracedTile> tiles;
  for (const Batch& band : cut_into_bands(whole.job.variant, whole.batch)) {
    for (const Batch& tile : cut_into_tiles(whole.job, limits_for(whole.job, whole.device), band)) {
      tiles.emplace_back(whole).batch = tile;
    }
  }
  return tiles;
}

Probe record(const TracedTile& tile) {
  Recorder recorder(tile);
  Launcher(recorder, tile.device, tile.job).trace_tile(tile.batch, [](std::uint64_t) {});
  return recorder.finish();
}

Film expected_film(const TracedTile& tile) {
  return Oracle(tile.job.scene, oracle_for(tile.job.variant))
      .expose(tile.batch, tile.job.scene.quantum);
}

Film actual_film(const TracedTile& tile, const Result& result) {
  Film actual(tile.batch.region, tile.job.scene.quantum);
  actual.samples = tile.batch.samples;
  std::memcpy(static_cast<void*>(actual.pixels.data()),
              result.contents.at(number_of(Memory::film)).data() + guard_bytes,
              actual.pixels.size() * sizeof(Tally));
  return actual;
}

std::string describe(const TracedTile& tile) {
  const auto& [region, first_sample, samples] = tile.batch;
  return fmt::format(
      "{}x{} pixels from ({}, {}) of an image of {}x{}, samples {} to {}, depth limit {}, {} "
      "spheres",
      region.width, region.height, region.x, region.y, tile.job.scene.view.width,
      tile.job.scene.view.height, first_sample, first_sample + samples - 1,
      tile.job.scene.frame.depth_limit, tile.job.scene.frame.sphere_end);
}

}  // namespace smallptcl::inline diagnose
