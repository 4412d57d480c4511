#pragma once

#include <mutex>
#include <vector>

#include "fuzz/settings.hpp"

namespace smallptcl::fuzz {

/// Programs of one batch.
struct Range {
  std::uint64_t first = 0, end = 0;
  bool operator==(const Range&) const = default;
};

/// How far the runs of one seed and shard have come on one device.
struct Progress {
  std::uint64_t next = 0;
  std::vector<Range> unfinished;
};

/// Deals out a shard's programs, beginning with what an earlier run left unfinished.
class Schedule {
 public:
  Schedule(const FuzzSettings& settings, Progress earlier);

  /// None once the count is reached.
  std::optional<Range> claim();
  void finish(const Range& range);
  Progress progress() const;

 private:
  const FuzzSettings& settings_;
  mutable std::mutex mutex_;
  Progress progress_;
  std::vector<Range> running_;
  std::uint64_t left_;
};

}  // namespace smallptcl::fuzz
