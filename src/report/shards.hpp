#pragma once

#include <fmt/core.h>

#include <cstddef>
#include <set>
#include <string>

namespace smallptcl::inline report {

/// Which parts of a divided run a report holds.
struct Shards {
  std::size_t count = 1;
  std::set<std::size_t> held{1};  ///< from 1

  bool whole() const { return held.size() == count; }
  bool operator==(const Shards&) const = default;

  /// Such as "shards 2, 4 of 4 are missing"; empty if none is.
  std::string missing() const {
    constexpr std::size_t most_named = 10;
    std::string numbers;
    for (std::size_t shard = 1, named = 0; shard <= count && named <= most_named; ++shard) {
      if (held.contains(shard)) continue;
      numbers += fmt::format("{}{}", named == 0 ? "" : ", ",
                             named == most_named ? "..." : std::to_string(shard));
      ++named;
    }
    if (numbers.empty()) return {};
    const bool one = count - held.size() == 1;
    return fmt::format("shard{} {} of {} {} missing", one ? "" : "s", numbers, count,
                       one ? "is" : "are");
  }
};

}  // namespace smallptcl::inline report
