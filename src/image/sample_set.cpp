#include "image/sample_set.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "util/text.hpp"

namespace smallptcl::inline image {

SampleRun share_of(std::uint32_t samples, std::size_t index, std::size_t shares) {
  const std::uint64_t unit = samples / 4 >= shares ? 4 : 1;
  const auto start = [&](std::uint64_t share) {
    return static_cast<std::uint32_t>(share == shares ? samples
                                                      : samples / unit * share / shares * unit);
  };
  return {start(index - 1), start(index)};
}

void SampleSet::add(const SampleSet& other) {
  for (const SampleRun& run : other.runs_) add(run);
}

void SampleSet::add(SampleRun run) {
  if (run.first >= run.end) return;
  const auto first = std::ranges::lower_bound(runs_, run.first, {}, &SampleRun::end);
  const auto end = std::ranges::upper_bound(runs_, run.end, {}, &SampleRun::first);
  if (first < end) run = {std::min(run.first, first->first), std::max(run.end, (end - 1)->end)};
  runs_.insert(runs_.erase(first, end), run);
}

SampleSet SampleSet::without(const SampleSet& other) const {
  SampleSet rest;
  for (SampleRun run : runs_) {
    for (auto cut = std::ranges::upper_bound(other.runs_, run.first, {}, &SampleRun::end);
         cut != other.runs_.end() && cut->first < run.end; ++cut) {
      rest.add({run.first, cut->first});
      run.first = cut->end;
    }
    rest.add(run);
  }
  return rest;
}

std::uint32_t SampleSet::count() const {
  std::uint32_t sum = 0;
  for (const SampleRun& run : runs_) sum += run.count();
  return sum;
}

std::string SampleSet::describe() const {
  return join(runs_, ", ",
              [](SampleRun run) { return fmt::format("{} to {}", run.first, run.end - 1); });
}

}  // namespace smallptcl::inline image
