#include "diagnose/shrink_inputs.hpp"

#include <algorithm>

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

}  // namespace

TracedTile shrink_inputs(TracedTile tile, Scene scene,
                         const std::function<bool(const TracedTile&)>& fails) {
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
  if (tile.variant.is(Axis::group, "fitted")) lower(tile.group_limit, least_pixels);
  lower(tile.scene.frame.depth_limit, 1);

  for (std::size_t run = scene.spheres.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 0; first < scene.spheres.size() && run < scene.spheres.size();) {
      Scene fewer = scene;
      const auto from = fewer.spheres.begin() + static_cast<std::ptrdiff_t>(first);
      fewer.spheres.erase(
          from, from + static_cast<std::ptrdiff_t>(std::min(run, scene.spheres.size() - first)));
      TracedTile smaller = tile;
      smaller.scene = pack(fewer, tile.scene.view);
      smaller.scene.frame.depth_limit = tile.scene.frame.depth_limit;
      if (fails(smaller)) {
        scene = fewer;
        tile = smaller;
      } else {
        first += run;
      }
    }
  }
  return tile;
}

}  // namespace smallptcl::inline diagnose
