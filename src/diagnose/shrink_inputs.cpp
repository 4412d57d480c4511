#include "diagnose/shrink_inputs.hpp"

#include <algorithm>

namespace smallptcl {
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

Trial shrink_inputs(Trial trial, Scene scene, const std::function<bool(const Trial&)>& fails) {
  const auto accept = [&] { return fails(trial); };
  const auto lower = [&](auto& number, std::size_t least) {
    while (number > least) {
      const auto before = number;
      number /= 2;
      if (accept()) continue;
      number = before;
      break;
    }
  };
  Region& region = trial.batch.region;
  while (halve(trial.batch.first_sample, trial.batch.samples, accept)) continue;
  for (bool halved = true; halved && region.pixels() > least_pixels;) {
    halved = halve(region.y, region.height, accept) || halve(region.x, region.width, accept);
  }
  trial.group_limit = std::min<std::size_t>(trial.group_limit, 64);
  if (trial.variant.is(Axis::group, "fitted")) lower(trial.group_limit, least_pixels);
  lower(trial.scene.frame.depth_limit, 1);

  for (std::size_t run = scene.spheres.size() / 2; run > 0; run /= 2) {
    for (std::size_t first = 0; first < scene.spheres.size() && run < scene.spheres.size();) {
      Scene fewer = scene;
      const auto from = fewer.spheres.begin() + static_cast<std::ptrdiff_t>(first);
      fewer.spheres.erase(
          from, from + static_cast<std::ptrdiff_t>(std::min(run, scene.spheres.size() - first)));
      Trial smaller = trial;
      smaller.scene = pack(fewer, trial.scene.view);
      smaller.scene.frame.depth_limit = trial.scene.frame.depth_limit;
      if (fails(smaller)) {
        scene = fewer;
        trial = smaller;
      } else {
        first += run;
      }
    }
  }
  return trial;
}

}  // namespace smallptcl
