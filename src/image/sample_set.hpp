#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace smallptcl::inline image {

/// The samples from `first` up to, but not including, `end`.
struct SampleRun {
  std::uint32_t first = 0, end = 0;

  std::uint32_t count() const { return end - first; }
  bool operator==(const SampleRun&) const = default;
};

/// The Ith of N shares of so many samples, counted from 1. Where there are enough, each is of whole
/// rounds of the four subpixels.
SampleRun share_of(std::uint32_t samples, std::size_t index, std::size_t shares);

/// Which of a pixel's samples a film has, or is to get.
class SampleSet {
 public:
  SampleSet() = default;
  SampleSet(SampleRun run) { add(run); }

  void add(const SampleSet& other);
  void add(SampleRun run);
  SampleSet without(const SampleSet& other) const;
  SampleSet shared_with(const SampleSet& other) const { return without(without(other)); }

  bool empty() const { return runs_.empty(); }
  std::uint32_t count() const;
  /// Rising, and with gaps between.
  const std::vector<SampleRun>& runs() const { return runs_; }
  /// Such as "0 to 63, 128 to 191".
  std::string describe() const;
  bool operator==(const SampleSet&) const = default;

 private:
  std::vector<SampleRun> runs_;
};

}  // namespace smallptcl::inline image
