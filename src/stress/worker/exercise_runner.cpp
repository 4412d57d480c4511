#include "stress/worker/exercise_runner.hpp"

#include <algorithm>
#include <deque>
#include <thread>

#include "opencl/build.hpp"
#include "opencl/errors.hpp"
#include "render/worker/device_tracer.hpp"
#include "stress/worker/cpu_use.hpp"
#include "stress/worker/transfers.hpp"
#include "util/parallel.hpp"

namespace smallptcl {
namespace {

constexpr std::size_t host_threads = 4;

/// Calls work(job) for the round's jobs in turn, at least once, until the time is up.
template <class Work>
void in_turn(Tab& tab, std::size_t first, Work work) {
  do {
    work(first++ % tab.round().jobs.size());
  } while (tab.goes_on());
}

void trace_afresh(const DeviceContext& device, const cl::Program& program, Tab& tab,
                  std::size_t job) {
  DeviceTracer tracer(device, tab.round().jobs[job].job, program);
  std::vector<Tally> film;
  tab.trace_and_check(tracer, job, film);
}

void build_and_trace(const DeviceContext& device, Tab& tab, std::size_t job) {
  tab.pulse().compiling = true;
  trace_afresh(device, build_program(device, tab.round().jobs[job].job.source).program, tab, job);
}

void trace_by_pixels(DeviceTracer& tracer, Tab& tab, std::size_t job) {
  const Batch whole = tab.round().jobs[job].batch();
  std::vector<Tally> film(whole.region.pixels());
  for (std::uint32_t pixel = 0; pixel < film.size(); ++pixel) {
    const Region spot{pixel % whole.region.width, pixel / whole.region.width, 1, 1};
    tab.trace(tracer, {spot, 0, whole.samples}, std::span(film).subspan(pixel, 1));
  }
  tab.check(job, film, whole.paths());
}

}  // namespace

struct Gym::Equipment {
  struct Burner {
    DeviceTracer tracer;
    std::vector<Tally> film;
  };

  std::vector<std::pair<ProgramSource, cl::Program>> programs;
  std::deque<Burner> burners;
  std::atomic<bool> burners_worked = false;

  cl::Program program_for(const DeviceContext& device, const ProgramSource& source, Pulse& pulse) {
    const auto found = std::ranges::find(programs, source, &decltype(programs)::value_type::first);
    if (found != programs.end()) return found->second;
    pulse.compiling = true;
    return programs.emplace_back(source, build_program(device, source).program).second;
  }

  void burn(const DeviceContext& device, const cl::Program& program, Tab& tab) {
    const std::vector<KnownJob>& jobs = tab.round().jobs;
    const Job& sample = jobs.front().job;
    if (burners.empty() || burners.front().tracer.job().variant != sample.variant ||
        burners.front().tracer.job().source != sample.source) {
      burners.clear();
      burners_worked = false;
      while (burners.size() < compute_queues(device.info)) {
        burners.push_back({{device, sample, program}, {}});
      }
    }
    side_by_side(burners.size(), tab.ended(), [&](std::size_t thread) {
      const std::size_t job = thread % jobs.size();
      burners[thread].tracer.change_job(jobs[job].job);
      // Queues that began together would also stop together to fetch their films.
      std::this_thread::sleep_for(std::chrono::duration<double>(tab.round().seconds / 100) *
                                  thread);
      do {
        tab.trace_and_check(burners[thread].tracer, job, burners[thread].film);
        burners_worked = true;
      } while (tab.goes_on());
    });
  }

  void exercise(const DeviceContext& device, const cl::Program& program, Tab& tab) {
    const auto on_one_tracer = [&](std::size_t first, auto work) {
      DeviceTracer tracer(device, tab.round().jobs.front().job, program);
      in_turn(tab, first, [&](std::size_t job) {
        tracer.change_job(tab.round().jobs[job].job);
        work(tracer, job);
      });
    };
    switch (tab.round().exercise) {
      case Exercise::compute:
        return burn(device, program, tab);
      case Exercise::rebuild:
        return in_turn(tab, 0, [&](std::size_t job) { build_and_trace(device, tab, job); });
      case Exercise::contexts:
        return in_turn(tab, 0, [&](std::size_t job) {
          build_and_trace(DeviceContext(device.device), tab, job);
        });
      case Exercise::buffers:
        return in_turn(tab, 0, [&](std::size_t job) { trace_afresh(device, program, tab, job); });
      case Exercise::threads:
        return side_by_side(host_threads, tab.ended(), [&](std::size_t thread) {
          std::vector<Tally> film;
          on_one_tracer(thread, [&](DeviceTracer& tracer, std::size_t job) {
            tab.trace_and_check(tracer, job, film);
          });
        });
      case Exercise::map:
        return on_one_tracer(0, [&](DeviceTracer& tracer, std::size_t job) {
          fetch_three_ways(device, tracer, tab, job);
        });
      case Exercise::tiny:
        return on_one_tracer(
            0, [&](DeviceTracer& tracer, std::size_t job) { trace_by_pixels(tracer, tab, job); });
      case Exercise::memory:
        return spread_over_memory(device, program, tab);
    }
  }

  /// Whether a queue and a kernel that have worked can no longer trace one path.
  bool refuses_all_work(Tab& tab) {
    if (!burners_worked) return false;
    try {
      std::array<Tally, 1> pixel{};
      tab.trace(burners.front().tracer, {{0, 0, 1, 1}, 0, 1}, pixel);
      return false;
    } catch (const cl::Error&) {
      return true;
    }
  }
};

Gym::Gym() : equipment_(std::make_unique<Equipment>()) {}
Gym::~Gym() = default;

RoundResult Gym::run(const DeviceContext& device, const Round& round, Pulse& pulse) {
  const cl::Program program = equipment_->program_for(device, round.jobs.at(0).job.source, pulse);
  const CpuUse before = cpu_use();
  const Stopwatch watch;
  Tab tab(round, pulse);
  RoundResult& result = tab.result();
  try {
    translate_errors([&] { equipment_->exercise(device, program, tab); });
  } catch (const DriverError& error) {
    if (error.verdict() != Verdict::api_error || !equipment_->refuses_all_work(tab)) throw;
    result.lost_by = error.what();
  }
  result.seconds = watch.seconds();
  const CpuUse after = cpu_use();
  result.cpu_seconds = after.running - before.running;
  result.had_cores = after.waiting > 0 && after.waiting - before.waiting < 0.1 * result.seconds;
  return std::move(result);
}

}  // namespace smallptcl
