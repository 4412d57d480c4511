// From a wrong film to the first wrong value.
#pragma once

#include <optional>

#include "diagnose/recording.hpp"
#include "tracer/oracle/diagnose_path.hpp"

namespace smallptcl::inline diagnose {

/// Where a film first goes wrong, as the failing program itself shows.
struct Place {
  std::uint32_t x = 0, y = 0;
  Tally expected, actual;    ///< of that pixel
  std::uint32_t sample = 0;  ///< the pixel is right without it, and wrong with it
  bool alone = false;        ///< whether it is wrong without the samples before it too
  std::uint32_t bounce = 0;  ///< the least depth limit at which the pixel is wrong
  TracedTile narrowed;       ///< with only those samples, and that depth limit
};

/// None if every pixel is right. `result` is the tile's, and a `fail`; the variant is exact.
std::optional<Place> find_place(Replayer& replayer, const TracedTile& tile, const Result& result);

/// What an instrumented program says of a place's path.
struct FirstWrongValue {
  enum class Kind {
    value,      ///< `expected` is the first that differs
    ended,      ///< the path missed or ended where it should have come to `expected`
    carried,    ///< `expected` is right by itself, yet the digest goes wrong with it
    summed,     ///< every value is right, and the pixel still wrong
    unwatched,  ///< the trail is wrong even with no value in it
    vanished,   ///< the instrumented program is right
    broke       ///< it gave no film, for the reason in `obstacle`
  };
  Kind kind = Kind::vanished;
  PathValue expected;
  std::uint32_t actual = 0;
  std::string obstacle;
};

FirstWrongValue watch_path(Replayer& replayer, const Place& place);

/// How many floats lie from one to the other.
std::uint64_t ulps_between(std::uint32_t bits, std::uint32_t other_bits);

}  // namespace smallptcl::inline diagnose
