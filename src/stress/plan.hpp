// Rounds in a few words, from which any host can make them again.
#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "stress/round.hpp"

namespace smallptcl::inline stress {

/// A picture to trace.
struct Picture {
  View view;
  std::uint32_t samples = 1;

  std::uint64_t paths() const { return std::uint64_t{view.width} * view.height * samples; }
};

/// A kernel, and the scene that it is tried on: a built-in one, or a file.
struct StressKernel {
  std::string variant;  ///< as --variant takes it
  std::string scene;

  bool operator==(const StressKernel&) const = default;
};

struct RoundPlan {
  Exercise exercise = Exercise::compute;
  StressKernel kernel;
  std::vector<Picture> pictures;
};

/// Such as "map,default,cornell,64x48x4:1234": the pictures are WIDTHxHEIGHTxSAMPLES:SEED.
std::string to_string(const RoundPlan& plan);

/// The reverse of to_string(). Throws bad_input.
RoundPlan parse_round_plan(const std::string& text);

/// Throws bad_input unless the variant is known and exact.
Job job_for(const StressKernel& kernel, const View& view, const DeviceInfo& device);

/// The oracle's film of a job, on `threads` (0 for all); unfinished once `stop` is requested.
Film expected_film(const Job& job, std::uint32_t samples, unsigned threads,
                   const std::stop_token& stop = {});

/// The plan's jobs, confirmed by the oracle here and now.
std::vector<KnownJob> confirm(const RoundPlan& plan, const DeviceInfo& device);

/// A picture of about that many paths, with at most `most_samples` a pixel, in the shape of 4:3.
Picture picture_of(double paths, std::uint32_t most_samples, std::uint32_t seed);

}  // namespace smallptcl::inline stress
