// Rounds in a few words, from which any host can make them again.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "stress/round.hpp"

namespace smallptcl {

/// A picture to trace.
struct Shot {
  View view;
  std::uint32_t samples = 1;

  std::uint64_t paths() const { return std::uint64_t{view.width} * view.height * samples; }
};

/// A kernel, and the built-in scene that it is tried on.
struct Subject {
  std::string variant;  ///< as --variant takes it
  std::string scene;

  bool operator==(const Subject&) const = default;
};

struct RoundPlan {
  Exercise exercise = Exercise::compute;
  Subject subject;
  std::vector<Shot> shots;
};

/// Such as "map,default,cornell,64x48x4:1234": the shots are WIDTHxHEIGHTxSAMPLES:SEED.
std::string to_string(const RoundPlan& plan);

/// The reverse of to_string(). Throws bad_input.
RoundPlan parse_round_plan(const std::string& text);

/// Throws bad_input unless the variant is known and exact.
Job job_for(const Subject& subject, const View& view, const DeviceInfo& device);

/// The oracle's film of a job, on `threads` (0 for all); unfinished once `stop` is requested.
Film true_film(const Job& job, std::uint32_t samples, unsigned threads,
               const std::stop_token& stop = {});

/// The plan's jobs, confirmed by the oracle here and now.
std::vector<KnownJob> confirm(const RoundPlan& plan, const DeviceInfo& device);

/// A picture of about that many paths, with at most `most_samples` a pixel, in the shape of 4:3.
Shot shot_of(double paths, std::uint32_t most_samples, std::uint32_t seed);

}  // namespace smallptcl
