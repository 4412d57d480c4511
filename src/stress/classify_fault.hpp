// Running a round, and finding out what kind of fault it met.
#pragma once

#include <functional>

#include "stress/record.hpp"

namespace smallptcl::inline stress {

/// What an on_beat throws in order to give up the round in hand.
struct Abandoned {};

/// The means of running rounds on one device.
struct RoundContext {
  Worker& worker;
  HangTimeouts timeouts;
  std::function<void(const RoundProgress&)> on_beat;
};

struct Attempt {
  RoundResult result;
  std::optional<Result> failure;  ///< with a wrong film as `actual`, but no `expected` yet
};

/// Ends the worker after any failure. Throws Abandoned.
Attempt attempt(const RoundContext& context, const Round& round);

/// Sets the oracle's film beside a wrong one and describes the difference. Throws HostError
/// if the oracle contradicts itself: then it is the host that cannot be trusted.
void add_expected_film(Result& failure, const KnownJob& known);

/// Reruns a fault in fresh workers: the job by itself, and if that is right, the whole round.
/// Fills in the fault's replay, recurrence, reruns and device_gone. `known_good` is a round that
/// has passed on this device, if any has. Abandoning it leaves the recurrence unknown.
void classify_fault(StressFault& fault, const Round& round, const RoundContext& context,
                    const std::optional<Round>& known_good);

}  // namespace smallptcl::inline stress
