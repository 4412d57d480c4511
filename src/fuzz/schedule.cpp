#include "fuzz/schedule.hpp"

#include "fuzz/generator/generate.hpp"

namespace smallptcl::fuzz {

Schedule::Schedule(const FuzzSettings& settings, Progress earlier)
    : settings_(settings),
      progress_(settings.first ? Progress{*settings.first} : std::move(earlier)),
      left_(settings.count.value_or(UINT64_MAX)) {}

std::optional<Range> Schedule::claim() {
  const std::lock_guard lock(mutex_);
  if (left_ == 0) return std::nullopt;
  std::uint64_t& next = progress_.next;
  std::vector<Range>& waiting = progress_.unfinished;
  if (waiting.empty()) {
    const auto batch_after = [](std::uint64_t number) {
      return (number / programs_in_batch + 1) * programs_in_batch;
    };
    while (next / programs_in_batch % settings_.shards != settings_.shard - 1)
      next = batch_after(next);
    waiting.push_back({next, batch_after(next)});
    next = waiting.back().end;
  }
  Range& source = waiting.front();
  const Range range{source.first, source.first + std::min(left_, source.end - source.first)};
  source.first = range.end;
  if (source.first == source.end) waiting.erase(waiting.begin());
  left_ -= range.end - range.first;
  running_.push_back(range);
  return range;
}

void Schedule::finish(const Range& range) {
  const std::lock_guard lock(mutex_);
  std::erase(running_, range);
}

Progress Schedule::progress() const {
  const std::lock_guard lock(mutex_);
  Progress all = progress_;
  all.unfinished.insert(all.unfinished.begin(), running_.begin(), running_.end());
  return all;
}

}  // namespace smallptcl::fuzz
