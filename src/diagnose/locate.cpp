#include "diagnose/locate.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>

#include "compare/bitwise.hpp"
#include "util/embedded.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// A number that is wrong while the one before is not, given that `right` is not and `wrong` is.
std::uint32_t bisect(std::uint32_t right, std::uint32_t wrong,
                     const std::function<bool(std::uint32_t)>& is_wrong) {
  while (wrong - right > 1) {
    const std::uint32_t middle = right + (wrong - right) / 2;
    (is_wrong(middle) ? wrong : right) = middle;
  }
  return wrong;
}

std::size_t index_of(const Place& place) {
  const Region& region = place.narrowed.batch.region;
  return std::size_t{place.y - region.y} * region.width + (place.x - region.x);
}

void insert_before(std::string& unit, std::string_view mark, const std::string& text) {
  if (const std::size_t at = unit.find(mark); at != std::string::npos) unit.insert(at, text);
}

/// What the instrumented Frame ends with.
struct Watched {
  std::uint32_t key = 0, first = 0, end = 0;
};

/// The tile's recording with kernels/diagnose/watch.cl in it, and nothing else in the trail.
Probe instrumented(const TracedTile& tile, const Watched& watched) {
  Probe probe = record(tile);
  for (std::string& unit : probe.programs[0].units) {
    insert_before(unit, "} Frame;", "uint watched_key, watched_first, watched_end;\n");
    insert_before(unit, "#line 1 \"kernels/tracer/tally.cl\"",
                  fmt::format("{}{}", embedded_text("kernels/diagnose/values.cl"),
                              embedded_text("kernels/diagnose/watch.cl")));
  }
  layout::Frame frame = tile.job.scene.frame;
  frame.keeps_trail = 0;
  for (ProbeStep& step : probe.steps) {
    if (step.kind != ProbeStep::Kind::launch) continue;
    step.arguments[frame_argument].bytes = bytes_of(frame) + bytes_of(watched);
  }
  return probe;
}

}  // namespace

std::optional<Place> find_place(Replayer& replayer, const TracedTile& tile, const Result& result) {
  const FilmDifference difference = compare_bits(expected_film(tile), actual_film(tile, result));
  if (difference.same()) return std::nullopt;
  Place place{difference.first_x, difference.first_y, difference.first_expected,
              difference.first_actual};
  TracedTile& narrowed = place.narrowed = tile;
  const auto wrong_in = [&](const TracedTile& changed) {
    const Result again = replayer.run(record(changed));
    return !again.contents.empty() && actual_film(changed, again).pixels[index_of(place)] !=
                                          expected_film(changed).pixels[index_of(place)];
  };

  narrowed.batch.samples = bisect(0, tile.batch.samples, [&](std::uint32_t samples) {
    TracedTile fewer = tile;
    fewer.batch.samples = samples;
    return wrong_in(fewer);
  });
  place.sample = tile.batch.first_sample + narrowed.batch.samples - 1;
  TracedTile single = tile;
  single.batch = {tile.batch.region, place.sample, 1};
  place.alone = narrowed.batch.samples == 1 || wrong_in(single);
  if (place.alone) narrowed = single;

  // Most faults show early, so the limit doubles before it is bisected.
  const auto wrong_at = [&](std::uint32_t limit) {
    TracedTile shallower = narrowed;
    shallower.job.scene.frame.depth_limit = limit;
    return wrong_in(shallower);
  };
  const std::uint32_t deepest = tile.job.scene.frame.depth_limit;
  std::uint32_t limit = 1;
  while (limit < deepest && !wrong_at(limit)) limit *= 2;
  place.bounce = bisect(limit / 2, std::min(limit, deepest), wrong_at);
  narrowed.job.scene.frame.depth_limit = place.bounce;
  return place;
}

FirstWrongValue watch_path(Replayer& replayer, const Place& place) {
  using Kind = FirstWrongValue::Kind;
  const TracedTile& tile = place.narrowed;
  const PathRecord path = record_path(tile.job.scene, tile.job.variant.is("math=rounded"), place.x,
                                      place.y, place.sample);
  const auto watch = [&](std::uint32_t first, std::uint32_t end) {
    const Result result = replayer.run(instrumented(tile, {path.values[0].bits, first, end}));
    if (result.contents.empty()) throw DriverError(result.verdict, result.detail);
    return actual_film(tile, result).pixels[index_of(place)];
  };
  try {
    const auto count = static_cast<std::uint32_t>(path.values.size());
    const Tally whole = watch(0, count);
    if (whole.trail == path.digest(count)) {
      const Tally expected = expected_film(tile).pixels[index_of(place)];
      const bool right = whole.sum == expected.sum && whole.count == expected.count;
      return {right ? Kind::vanished : Kind::summed};
    }
    const auto wrong_with = [&](std::uint32_t end) {
      return watch(0, end).trail != path.digest(end);
    };
    const std::uint32_t index = bisect(0, count, wrong_with) - 1;
    if (index == 0 && wrong_with(0)) return {Kind::unwatched};
    const PathValue& expected = path.values[index];
    const std::uint32_t trail = watch(index, index + 1).trail;
    if (trail - 1 == expected.bits) return {Kind::carried, expected};
    return {trail == 0 ? Kind::ended : Kind::value, expected, trail - 1};
  } catch (const DriverError& error) {
    return {.kind = Kind::broke, .obstacle = error.what()};
  }
}

std::uint64_t ulps_between(std::uint32_t bits, std::uint32_t other_bits) {
  const auto rank = [](std::uint32_t real) {
    const std::int64_t size = real & 0x7fff'ffffU;
    return real >> 31 != 0 ? -size : size;
  };
  return static_cast<std::uint64_t>(std::abs(rank(bits) - rank(other_bits)));
}

}  // namespace smallptcl::inline diagnose
