#pragma once

#include <optional>
#include <vector>

#include "image/sample_set.hpp"

namespace smallptcl::inline render {

/// Deals a picture's samples to devices, a pass at a time and by their measured speeds. When none
/// are left, a device traces the pass of a slower one too, and the first to end it counts.
class PassSchedule {
 public:
  /// No pass reaches across the sample `pause`.
  PassSchedule(SampleSet wanted, std::size_t devices, std::uint32_t pause);

  /// At most `most` samples, unless it is another's whole pass. None if there is nothing that the
  /// device can usefully do at the time `now`.
  std::optional<SampleRun> claim(std::size_t device, std::uint32_t most, double now);

  /// The device has traced its pass. False if another has done so first.
  bool finish(std::size_t device, double now);

  /// The device will do no more. Its pass and the `discarded` samples are to be traced again.
  void retire(std::size_t device, const SampleSet& discarded);

  bool complete() const { return left_.empty(); }

  /// Samples in a second; 0 before its first pass has ended, and once it has retired.
  double rate(std::size_t device) const { return devices_[device].rate; }

 private:
  struct Claim {
    std::optional<SampleRun> run;
    double since = 0, rate = 0;
  };

  SampleSet left_;
  std::vector<Claim> devices_;
  std::uint32_t pause_;
};

}  // namespace smallptcl::inline render
