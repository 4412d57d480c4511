#include "stress/worker/exercise_runner.hpp"

#include <algorithm>
#include <ctime>
#include <deque>
#include <filesystem>
#include <fstream>
#include <thread>

#include "opencl/build.hpp"
#include "opencl/errors.hpp"
#include "render/worker/device_tracer.hpp"
#include "stress/worker/transfers.hpp"
#include "util/parallel.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr std::size_t host_threads = 4;

/// Seconds so far, summed over this process's threads.
struct CpuUse {
  double running = 0;
  double waiting = 0;  ///< for a processor; 0 where the system does not tell
};

CpuUse cpu_use() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  CpuUse use{.running = static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9};
  std::error_code absent;
  for (const auto& thread : std::filesystem::directory_iterator("/proc/self/task", absent)) {
    double running_ns = 0;
    double waiting_ns = 0;
    std::ifstream(thread.path() / "schedstat") >> running_ns >> waiting_ns;
    use.waiting += waiting_ns / 1e9;
  }
  return use;
}

/// Calls work(job) for the round's jobs in turn, at least once, until the time is up.
template <class Work>
void in_turn(RoundScore& score, std::size_t first, Work work) {
  do {
    work(first++ % score.round().jobs.size());
  } while (score.goes_on());
}

void side_by_side(std::size_t threads, RoundScore& score,
                  const std::function<void(std::size_t)>& work) {
  parallel_for(threads, threads, work, &score.ended());
}

void trace_afresh(const DeviceContext& device, const cl::Program& program, RoundScore& score,
                  std::size_t job) {
  DeviceTracer tracer(device, score.round().jobs[job].job, program);
  std::vector<Tally> film;
  score.trace_and_check(tracer, job, film);
}

void build_and_trace(const DeviceContext& device, RoundScore& score, std::size_t job) {
  score.heartbeat().compiling = true;
  trace_afresh(device, build_program(device, score.round().jobs[job].job.source).program, score,
               job);
}

void trace_by_pixels(DeviceTracer& tracer, RoundScore& score, std::size_t job) {
  const Batch whole = score.round().jobs[job].batch();
  std::vector<Tally> film(whole.region.pixels());
  for (std::uint32_t pixel = 0; pixel < film.size(); ++pixel) {
    const Region spot{pixel % whole.region.width, pixel / whole.region.width, 1, 1};
    score.trace(tracer, {spot, 0, whole.samples}, std::span(film).subspan(pixel, 1));
  }
  score.check(job, film, whole.paths());
}

/// What lasts from one round to the next.
struct ExerciseRunner {
  struct ComputeQueue {
    ComputeQueue(const DeviceContext& device, const Job& job, const cl::Program& program)
        : tracer(device, job, program) {}
    DeviceTracer tracer;
    std::vector<Tally> film;
  };

  std::vector<std::pair<ProgramSource, cl::Program>> programs;
  std::deque<ComputeQueue> queues;
  std::atomic<bool> queues_worked = false;

  cl::Program program_for(const DeviceContext& device, const ProgramSource& source,
                          Heartbeat& heartbeat) {
    const auto found = std::ranges::find(programs, source, &decltype(programs)::value_type::first);
    if (found != programs.end()) return found->second;
    heartbeat.compiling = true;
    return programs.emplace_back(source, build_program(device, source).program).second;
  }

  void compute(const DeviceContext& device, const cl::Program& program, RoundScore& score) {
    const std::vector<KnownJob>& jobs = score.round().jobs;
    const Job& sample = jobs.front().job;
    if (queues.empty() || queues.front().tracer.job().variant != sample.variant ||
        queues.front().tracer.job().source != sample.source) {
      queues.clear();
      queues_worked = false;
      while (queues.size() < compute_queues(device.info)) {
        queues.emplace_back(device, sample, program);
      }
    }
    side_by_side(queues.size(), score, [&](std::size_t thread) {
      const std::size_t job = thread % jobs.size();
      queues[thread].tracer.change_job(jobs[job].job);
      // Queues that began together would also stop together to fetch their films.
      std::this_thread::sleep_for(std::chrono::duration<double>(score.round().seconds / 100) *
                                  thread);
      do {
        score.trace_and_check(queues[thread].tracer, job, queues[thread].film);
        queues_worked = true;
      } while (score.goes_on());
    });
  }

  void exercise(const DeviceContext& device, const cl::Program& program, RoundScore& score) {
    const auto on_one_tracer = [&](std::size_t first, auto work) {
      DeviceTracer tracer(device, score.round().jobs.front().job, program);
      in_turn(score, first, [&](std::size_t job) {
        tracer.change_job(score.round().jobs[job].job);
        work(tracer, job);
      });
    };
    switch (score.round().exercise) {
      case Exercise::compute:
        return compute(device, program, score);
      case Exercise::rebuild:
        return in_turn(score, 0, [&](std::size_t job) { build_and_trace(device, score, job); });
      case Exercise::contexts:
        return in_turn(score, 0, [&](std::size_t job) {
          build_and_trace(DeviceContext(device.device), score, job);
        });
      case Exercise::buffers:
        return in_turn(score, 0,
                       [&](std::size_t job) { trace_afresh(device, program, score, job); });
      case Exercise::threads:
        return side_by_side(host_threads, score, [&](std::size_t thread) {
          std::vector<Tally> film;
          on_one_tracer(thread, [&](DeviceTracer& tracer, std::size_t job) {
            score.trace_and_check(tracer, job, film);
          });
        });
      case Exercise::map:
        return on_one_tracer(0, [&](DeviceTracer& tracer, std::size_t job) {
          fetch_three_ways(device, tracer, score, job);
        });
      case Exercise::tiny:
        return on_one_tracer(
            0, [&](DeviceTracer& tracer, std::size_t job) { trace_by_pixels(tracer, score, job); });
      case Exercise::memory:
        return spread_over_memory(device, program, score);
    }
  }

  /// Whether a queue and a kernel that have worked can no longer trace one path.
  bool refuses_all_work(RoundScore& score) {
    if (!queues_worked) return false;
    try {
      std::array<Tally, 1> pixel{};
      score.trace(queues.front().tracer, {{0, 0, 1, 1}, 0, 1}, pixel);
      return false;
    } catch (const cl::Error&) {
      return true;
    }
  }
};

}  // namespace

RoundResult run_exercise(WorkerContext& context, const Round& round, Heartbeat& heartbeat) {
  const DeviceContext& device = context.device();
  ExerciseRunner& runner = context.kept<ExerciseRunner>();
  const cl::Program program = runner.program_for(device, round.jobs.at(0).job.source, heartbeat);
  const CpuUse before = cpu_use();
  const Stopwatch watch;
  RoundScore score(round, heartbeat);
  RoundResult& result = score.result();
  try {
    translate_errors([&] { runner.exercise(device, program, score); });
  } catch (const DriverError& error) {
    if (error.verdict() != Verdict::api_error || !runner.refuses_all_work(score)) throw;
    result.lost_by = error.what();
  }
  result.seconds = watch.seconds();
  const CpuUse after = cpu_use();
  result.cpu_seconds = after.running - before.running;
  result.had_cores = after.waiting > 0 && after.waiting - before.waiting < 0.1 * result.seconds;
  return std::move(result);
}

}  // namespace smallptcl::inline stress
