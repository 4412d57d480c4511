#include "diagnose/shrink_inputs.hpp"

#include <algorithm>

#include "compare/bitwise.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// With fewer paths than this, most changes to the source would hide the fault by chance.
constexpr std::size_t least_pixels = 8;

/// Narrows a range to whichever half `accept` takes.
bool halve(std::uint32_t& first, std::uint32_t& count, const std::function<bool()>& accept) {
  const std::uint32_t start = first;
  const std::uint32_t whole = count;
  if (whole < 2) return false;
  count = whole / 2;
  if (accept()) return true;
  first = start + count;
  count = whole - count;
  if (accept()) return true;
  first = start;
  count = whole;
  return false;
}

/// Of the pixels; 0 if there is no film.
double wrong_share(const TracedTile& tile, const Result& result) {
  if (result.contents.empty()) return 0;
  const FilmDifference difference = compare_bits(expected_film(tile), actual_film(tile, result));
  return static_cast<double>(difference.wrong_pixels()) / static_cast<double>(difference.pixels);
}

void cut_down(TracedTile tile, Scene scene, const std::function<bool(const TracedTile&)>& fails) {
  const auto accept = [&] { return fails(tile); };
  const auto lower = [&](auto& number, std::size_t least) {
    while (number > least) {
      const auto before = number;
      number /= 2;
      if (accept()) continue;
      number = before;
      break;
    }
  };
  Region& region = tile.batch.region;
  while (halve(tile.batch.first_sample, tile.batch.samples, accept)) continue;
  for (bool halved = true; halved && region.pixels() > least_pixels;) {
    halved = halve(region.y, region.height, accept) || halve(region.x, region.width, accept);
  }
  tile.group_limit = std::min<std::size_t>(tile.group_limit, 64);
  if (tile.job.variant.is("group=fitted")) lower(tile.group_limit, least_pixels);
  lower(tile.job.scene.frame.depth_limit, 1);

  for (std::size_t run = scene.spheres.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 0; first < scene.spheres.size() && run < scene.spheres.size();) {
      Scene fewer = scene;
      const auto from = fewer.spheres.begin() + static_cast<std::ptrdiff_t>(first);
      fewer.spheres.erase(
          from, from + static_cast<std::ptrdiff_t>(std::min(run, scene.spheres.size() - first)));
      TracedTile smaller = tile.with(pack(fewer, tile.job.scene.view), tile.job.variant);
      smaller.job.scene.frame.depth_limit = tile.job.scene.frame.depth_limit;
      if (fails(smaller)) {
        scene = fewer;
        tile = smaller;
      } else {
        first += run;
      }
    }
  }
}

}  // namespace

void shrink_inputs(const Diagnosis& diagnosis, const Scene& scene, const TryInputs& try_inputs) {
  if (!diagnosis.tile || !diagnosis.tile->job.variant.exact()) return;
  const double share = wrong_share(*diagnosis.tile, diagnosis.reproducer.result);
  // A cut must leave the fault plain to see, since one that hangs on a single path is hidden by
  // nearly any change to the source.
  const auto fails = [&](const TracedTile& tile) {
    return try_inputs([&] { return record(tile); }, describe(tile),
                      [&](const Result& result) { return 2 * wrong_share(tile, result) >= share; });
  };
  const auto& place = diagnosis.place;
  cut_down(place && fails(place->narrowed) ? place->narrowed : *diagnosis.tile, scene, fails);
}

}  // namespace smallptcl::inline diagnose
