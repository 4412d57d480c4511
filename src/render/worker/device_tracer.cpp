#include "render/worker/device_tracer.hpp"

#include <algorithm>
#include "worker/result.hpp"

namespace smallptcl::inline render {
namespace {

constexpr std::uint64_t wide_poison = film_poison * 0x1'0000'0001ULL;
constexpr Tally poisoned{{wide_poison, wide_poison, wide_poison}, film_poison, film_poison};

bool untouched(std::span<const Tally> tallies) {
  return std::ranges::all_of(tallies, [](const Tally& tally) { return tally == poisoned; });
}

}  // namespace

void DeviceTracer::trace(const Batch& batch, const TraceListener& listener) {
  // Where a tile's samples come in several parts, they are added up here and handed over once.
  std::vector<Tally> sums;
  trace_tiles(batch, listener.progress, [&](const Batch& tile) {
    const std::size_t above = std::size_t{tile.region.y - batch.region.y} * batch.region.width;
    const bool whole = tile.samples == batch.samples;
    const bool last = tile.first_sample + tile.samples == batch.first_sample + batch.samples;
    if (!whole && tile.first_sample == batch.first_sample) sums.assign(tile.region.pixels(), {});
    read_tile(tile, [&](std::size_t first, std::span<const Tally> part) {
      if (whole) return listener.tallies(above + first, part);
      for (std::size_t i = 0; i < part.size(); ++i) sums[first + i] += part[i];
      if (last) listener.tallies(above + first, std::span(sums).subspan(first, part.size()));
    });
  });
}

void DeviceTracer::trace_tiles(const Batch& batch, const Launcher::Progress& progress,
                               const std::function<void(const Batch&)>& filled) {
  for (const Batch& tile : launcher_.tiles_of(batch)) {
    launcher_.trace_tile(tile, progress);
    filled(tile);
  }
}

void DeviceTracer::read_tile(
    const Batch& tile, const std::function<void(std::size_t, std::span<const Tally>)>& receive) {
  constexpr std::size_t guard = layout::GUARD_TALLIES;
  constexpr std::size_t piece = 64 * image_row_bytes / sizeof(Tally);
  const std::size_t pixels = tile.region.pixels();
  const std::size_t length = film_length(pixels);
  std::vector<Tally> tallies;
  for (std::size_t start = 0; start < length; start += piece) {
    // A read that does nothing must not leave an earlier, correct piece behind.
    tallies.assign(std::min(piece, length - start), Tally{});
    queue_.read(Memory::film, start * sizeof(Tally), std::as_writable_bytes(std::span(tallies)));

    const std::span<const Tally> all(tallies);
    const std::size_t begin = std::clamp(guard, start, start + all.size()) - start;
    const std::size_t end = std::clamp(guard + pixels, start, start + all.size()) - start;
    if (!untouched(all.first(begin)) || !untouched(all.subspan(end))) {
      throw DriverError(Verdict::fail, fmt::format("the guard band {} the film {}",
                                                   untouched(all.first(begin)) ? "after" : "before",
                                                   overrun_words));
    }
    if (begin < end) receive(start + begin - guard, all.subspan(begin, end - begin));
  }
}

}  // namespace smallptcl::inline render
