#pragma once

#include <atomic>
#include <mutex>

#include "stress/round.hpp"
#include "tracer/tracer.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline stress {

/// Signs of life from a round, for another thread to watch.
struct Heartbeat {
  std::atomic<std::uint64_t> steps = 0;
  std::atomic<std::uint64_t> films = 0, paths = 0;  ///< as in RoundResult
  /// From the start of a build until the next step: some drivers compile at the first launch.
  std::atomic<bool> compiling = false;

  void step() {
    compiling = false;
    ++steps;
  }
};

/// Keeps the score of one round. Any of its threads may call.
class RoundScore {
 public:
  RoundScore(const Round& round, Heartbeat& heartbeat) : round_(round), heartbeat_(heartbeat) {}

  const Round& round() const { return round_; }
  Heartbeat& heartbeat() { return heartbeat_; }

  /// Whether to begin another film.
  bool goes_on() const { return !ended_ && watch_.seconds() < round_.seconds; }
  /// Set to end the round early.
  std::atomic<bool>& ended() { return ended_; }

  /// Adds a batch to the tallies of its pixels.
  void trace(Tracer& tracer, const Batch& batch, std::span<Tally> tallies);
  /// Traces a job's whole image into `film` and checks it.
  void trace_and_check(Tracer& tracer, std::size_t job, std::vector<Tally>& film);
  /// Holds a film to its job's digest. `paths` were traced for it: none if it is a copy.
  void check(std::size_t job, std::span<const Tally> film, std::uint64_t paths,
             std::string_view place = {});

  /// For use while one thread runs.
  RoundResult& result() { return result_; }

 private:
  const Round& round_;
  Heartbeat& heartbeat_;
  Stopwatch watch_;
  std::atomic<bool> ended_ = false;
  std::mutex mutex_;
  RoundResult result_;
};

}  // namespace smallptcl::inline stress
