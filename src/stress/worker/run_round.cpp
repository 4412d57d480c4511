#include "stress/worker/run_round.hpp"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "stress/worker/exercise_runner.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr std::chrono::duration<double> beat_time{0.1};

struct Beat {
  std::uint64_t steps = 0, films = 0, paths = 0;
  bool compiling = false;
  auto fields() { return std::tie(steps, films, paths, compiling); }
};

struct RunRound {
  static constexpr std::string_view name = "under stress";
  Round round;
  auto fields() { return std::tie(round); }

  RoundResult serve(WorkerContext& context) const {
    Heartbeat heartbeat;
    const std::jthread reporter([&](const std::stop_token& stop) {
      std::mutex mutex;
      std::unique_lock lock(mutex);
      std::condition_variable_any rest;
      while (!rest.wait_for(lock, stop, beat_time, [&] { return stop.stop_requested(); })) {
        context.note(
            encoded(Beat{heartbeat.steps, heartbeat.films, heartbeat.paths, heartbeat.compiling}));
      }
    });
    return run_exercise(context, round, heartbeat);
  }
};

}  // namespace

RoundResult run_round(Worker& worker, const Round& round, const HangTimeouts& timeouts,
                      const std::function<void(const RoundProgress&)>& on_beat) {
  // Counted in the worker's beats, a stall leaves out time for which the machine was suspended.
  std::uint64_t steps = 0;
  double stalled = 0;
  const auto listen = [&](std::string_view body) {
    const auto beat = decoded<Beat>(body);
    stalled = beat.steps == steps ? stalled + beat_time.count() : 0;
    steps = beat.steps;
    const double limit = beat.compiling ? timeouts.compiling : timeouts.running;
    if (stalled >= limit) {
      throw DriverError(Verdict::timeout,
                        fmt::format("the driver made no progress for {:.3g} s", limit));
    }
    on_beat({beat.films, beat.paths, stalled});
  };
  const Deadline silence{timeouts.running + 1, true};
  RoundResult result = worker.call(RunRound{round}, silence, listen);

  const bool wrong = !result.wrong_film.empty();
  if (wrong && (result.wrong_job >= round.jobs.size() ||
                result.wrong_film.size() != round.jobs[result.wrong_job].batch().region.pixels())) {
    throw garbled_message();
  }
  if (!wrong && result.lost_by.empty() && result.films == 0) throw garbled_message();
  return result;
}

}  // namespace smallptcl::inline stress
