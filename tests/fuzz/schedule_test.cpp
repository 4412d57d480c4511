#include "fuzz/schedule.hpp"

#include <algorithm>

#include "support/catch.hpp"

namespace smallptcl::fuzz {
namespace {

TEST_CASE("shards are disjoint, and a later run goes on where one stopped") {
  std::vector<std::uint64_t> numbers;
  for (std::size_t shard = 1; shard <= 3; ++shard) {
    Progress progress;
    for (const int count : {5, 20, 7}) {
      const FuzzSettings settings{.count = count, .shard = shard, .shards = 3};
      Schedule schedule(settings, progress);
      while (const std::optional<Range> range = schedule.claim()) {
        for (std::uint64_t number = range->first; number < range->end; ++number)
          numbers.push_back(number);
        schedule.finish(*range);
      }
      progress = schedule.progress();
    }
  }
  std::ranges::sort(numbers);
  REQUIRE(numbers.size() == 96);
  for (std::size_t i = 0; i < numbers.size(); ++i) CHECK(numbers[i] == i);

  const FuzzSettings settings;
  Schedule cut(settings, {});
  const std::optional<Range> unfinished = cut.claim();
  cut.finish(cut.claim().value_or(Range{}));
  CHECK(Schedule(settings, cut.progress()).claim() == unfinished);
}

}  // namespace
}  // namespace smallptcl::fuzz
