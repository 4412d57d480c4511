#include "tracer/oracle/oracle.hpp"

#include <algorithm>
#include <utility>

#include "tracer/oracle/compiled.hpp"
#include "tracer/plan.hpp"
#include "util/interrupt.hpp"
#include "util/parallel.hpp"

namespace smallptcl::inline tracer {
namespace {

TraceTile* compiled_for([[maybe_unused]] unsigned lanes) {
#ifdef __x86_64__
  if (lanes == 16) return trace_tile_avx512;
  if (lanes == 8) return trace_tile_avx2;
#endif
  return trace_tile_scalar;
}

/// Cuts a band of rows into pieces that are small enough to share out evenly, and large enough
/// to keep the lanes full. Each is a run of consecutive pixels.
std::vector<Region> pieces_of(const Region& band, std::uint32_t samples, std::uint32_t spheres) {
  // Among many nested spheres one path may take milliseconds, and an interrupt waits for a piece.
  const std::uint32_t pixels = std::clamp(16'384 / samples, 64U, spheres > 4096 ? 64U : 4096U);
  const std::uint32_t rows = std::max(pixels / band.width, 1U);
  std::vector<Region> pieces;
  for (std::uint32_t y = 0; y < band.height; y += rows) {
    for (std::uint32_t x = 0; x < band.width; x += pixels) {
      pieces.push_back({band.x + x, band.y + y, std::min(pixels, band.width - x),
                        std::min(rows, band.height - y)});
    }
  }
  return pieces;
}

}  // namespace

std::vector<unsigned> Oracle::lane_counts() {
  std::vector<unsigned> counts{1};
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) counts.push_back(8);
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq")) counts.push_back(16);
#endif
  return counts;
}

Oracle::Oracle(PackedScene scene, const OracleSettings& settings)
    : scene_(std::move(scene)), settings_(settings) {
  scene_.frame.keeps_trail = settings.trail ? 1 : 0;
  scene_.frame.keeps_route = settings.route ? 1 : 0;
  if (settings.scan || !scene_.rewards_tree()) scene_.frame.loose_end = scene_.frame.sphere_end;
  if (settings.scan) scene_.frame.room_end = 0;
  if (settings_.threads == 0) settings_.threads = usable_cores();
  if (settings_.lanes == 0) settings_.lanes = lane_counts().back();
}

void Oracle::trace(const Batch& batch, const TraceListener& listener) {
  const Region& region = batch.region;
  if (batch.paths() == 0) return;
  TraceTile* const trace_tile = compiled_for(settings_.lanes);
  const std::uint32_t band_rows = std::max(65'536 * settings_.threads / region.width, 1U);
  std::vector<Tally> tallies;
  for (std::uint32_t top = 0; top < region.height; top += band_rows) {
    const Region band{region.x, region.y + top, region.width,
                      std::min(band_rows, region.height - top)};
    const std::vector<Region> pieces = pieces_of(band, batch.samples, scene_.frame.sphere_end);
    tallies.resize(band.pixels());
    parallel_for(pieces.size(), settings_.threads, [&](std::size_t i) {
      stop_if_interrupted();
      const Region& piece = pieces[i];
      trace_tile(scene_.rows.data(), scene_.frame,
                 work_on({piece, batch.first_sample, batch.samples}), settings_.rounded_math,
                 &tallies[std::size_t{piece.y - band.y} * band.width + (piece.x - band.x)]);
    });
    listener.progress(band.pixels() * std::uint64_t{batch.samples});
    listener.tallies(std::size_t{top} * region.width, tallies);
  }
}

Film oracle_film(const PackedScene& scene, std::uint32_t samples, const OracleSettings& settings) {
  return Oracle(scene, settings).expose({scene.whole_image(), 0, samples}, scene.quantum);
}

}  // namespace smallptcl::inline tracer
