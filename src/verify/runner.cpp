#include "verify/runner.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <set>
#include <shared_mutex>

#include "util/environment.hpp"
#include "util/interrupt.hpp"
#include "util/parallel.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"
#include "worker/health.hpp"

namespace smallptcl::inline verify {
namespace {

/// How long failures may wait for their reruns, which hold up all other work.
constexpr double longest_wait = 15;
constexpr double bytes_per_worker = 1 << 30;

/// Whether the device may be the worse for it.
bool is_severe(const Result& result) {
  return result.failed() && result.verdict != Verdict::fail &&
         result.verdict != Verdict::build_error;
}

/// Whether the process may run another case, and nothing of this one can reach it. A CPU's kernel
/// may write anywhere in its process, but a GPU's only to memory that is given up with its case.
/// Some drivers keep the options of one build for the next, but none the version of the language.
bool leaves_no_trace(const Device& device, const Result& result) {
  const bool plain = std::ranges::all_of(split(result.options, ' '), [](const std::string& option) {
    return option.starts_with("-cl-std=");
  });
  return plain && (!result.failed() ||
                   (result.verdict == Verdict::fail && device.info.kind == DeviceKind::gpu));
}

Result run_in(Worker& worker, const Case& test, const CaseSettings& settings) {
  Result result = run_case(test, worker, settings);
  if (!leaves_no_trace(worker.device(), result)) worker.stop();
  return result;
}

/// A first run that has to be repeated.
struct Rerun {
  std::size_t device = 0;
  Case test;
  std::function<void(Result)> done;
  Result first, second;
  double begin = 0, end = 0;  ///< by the run's clock
  bool shared = false;        ///< other cases ran meanwhile
  std::shared_future<std::unique_ptr<Worker>> worker;
};

class Pool {
 public:
  Pool(const std::vector<Device>& devices, const RunnerSettings& settings)
      : devices_(devices),
        settings_(settings),
        jobs_(job_count(settings)),
        states_(devices.size()) {}

  void run(const std::function<bool(WorkerSlot&)>& next) {
    parallel_for(
        jobs_, jobs_,
        [&](std::size_t) {
          while (const std::optional<std::size_t> device = join_device()) {
            Slot slot(*this, *device);
            while (!abandoned_ && next(slot)) rerun_failures(false);
            if (running_ == 0) rerun_failures(true);  // while the other workers end
            const std::lock_guard lock(mutex_);
            states_[*device].finished = true;
          }
        },
        &abandoned_);
    rerun_failures(true);
  }

 private:
  struct DeviceState {
    unsigned workers = 0;
    bool finished = false;
    std::string loss;  ///< why it runs nothing more
    std::set<WorkerSlot::Workers*> processes;
  };

  class Slot : public WorkerSlot {
   public:
    Slot(Pool& pool, std::size_t device) : pool_(pool), device_(device) {
      const std::lock_guard lock(pool_.mutex_);
      pool_.states_[device_].processes.insert(&workers_);
    }
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() override {
      const std::lock_guard lock(pool_.mutex_);
      pool_.states_[device_].processes.erase(&workers_);
    }

    std::size_t device_number() const override { return device_; }

    Result attempt(const Case& test) override {
      return attempt([&](Workers& workers) {
        return run_in(workers.try_emplace("cases", pool_.devices_[device_]).first->second, test,
                      pool_.settings_);
      });
    }

    Result attempt(const std::function<Result(Workers&)>& work) override {
      std::unique_lock(pool_.turnstile_).unlock();  // lets a rerun that waits go first
      const std::shared_lock together(pool_.alone_);
      const std::uint64_t begun = ++pool_.begun_;
      shared_ = ++pool_.running_ > 1;
      begin_ = pool_.clock_.seconds();
      Result result = pool_.run_once(device_, [&] { return work(workers_); });
      --pool_.running_;
      shared_ = shared_ || pool_.begun_ != begun;
      return result;
    }

    void check(Case test, std::function<void(Result)> done) override {
      Result first = attempt(test);
      if (!first.failed() && !(first.skipped && shared_ && pool_.obstacle(device_).empty())) {
        return done(std::move(first));
      }
      const std::lock_guard lock(pool_.mutex_);
      auto fresh = pool_.worker_for_rerun(device_, first);
      pool_.reruns_.push_back({device_,
                               std::move(test),
                               std::move(done),
                               std::move(first),
                               {},
                               begin_,
                               pool_.clock_.seconds(),
                               shared_,
                               std::move(fresh)});
    }

    Result check_now(Case test) override {
      auto promise = std::make_shared<std::promise<Result>>();
      std::future<Result> outcome = promise->get_future();
      check(std::move(test),
            [own = std::move(promise)](Result result) { own->set_value(std::move(result)); });
      pool_.rerun_failures(true);
      return outcome.get();
    }

   private:
    Pool& pool_;
    std::size_t device_;
    Workers workers_;
    double begin_ = 0;
    bool shared_ = false;
  };

  /// The unfinished device with the fewest workers, if its memory has room for another.
  std::optional<std::size_t> join_device() {
    const std::lock_guard lock(mutex_);
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < states_.size() && !abandoned_; ++i) {
      const DeviceInfo& info = devices_[i].info;
      const bool full =
          info.kind == DeviceKind::gpu && states_[i].workers > 0 &&
          (states_[i].workers + 1) * bytes_per_worker > static_cast<double>(info.global_memory);
      if (!states_[i].finished && !full && (!best || states_[i].workers < states_[*best].workers))
        best = i;
    }
    if (best) ++states_[*best].workers;
    return best;
  }

  std::string obstacle(std::size_t device) {
    const std::lock_guard lock(mutex_);
    return interrupted() ? "interrupted" : states_[device].loss;
  }

  Result run_once(std::size_t device, const std::function<Result()>& work) {
    std::string cause = obstacle(device);
    try {
      if (cause.empty()) return work();
    } catch (const HostError& error) {
      cause = error.what();
    }
    return {.detail = "not run: " + cause, .skipped = true};
  }

  /// Processes on a CPU cannot take it from each other.
  bool harms_others(const Rerun& each) const {
    return is_severe(each.first) && devices_[each.device].info.kind == DeviceKind::gpu;
  }

  /// Only while nothing runs.
  void end_idle_processes(std::size_t device, const std::vector<Rerun>& reruns) {
    for (const Rerun& each : reruns) each.worker.get()->stop();
    const std::lock_guard lock(mutex_);
    for (WorkerSlot::Workers* workers : states_[device].processes) workers->clear();
  }

  void check_health(const Rerun& each, const std::vector<Rerun>& all) {
    if (!obstacle(each.device).empty()) return;
    Worker worker(devices_[each.device]);
    const Deadline deadline{std::max(settings_.timeout, 10.0)};
    std::string cause = why_unhealthy(worker, deadline);
    if (lacks_resources({Verdict::api_error, cause})) {
      end_idle_processes(each.device, all);
      cause = why_unhealthy(worker, deadline);
    }
    if (cause.empty()) return;
    const std::lock_guard lock(mutex_);
    states_[each.device].loss =
        fmt::format("the device was lost at {} ({})", each.test.name, cause);
  }

  void rerun_failures(bool all) {
    std::vector<Rerun> reruns;
    {
      const std::lock_guard lock(mutex_);
      const auto urgent = [&](const Rerun& each) {
        return all || harms_others(each) || each.first.verdict == Verdict::timeout ||
               clock_.seconds() - each.end > longest_wait;
      };
      if (std::ranges::none_of(reruns_, urgent)) return;
    }
    {
      const std::lock_guard first_in_line(turnstile_);
      const std::lock_guard alone(alone_);
      {
        const std::lock_guard lock(mutex_);
        reruns.swap(reruns_);
      }
      for (Rerun& each : reruns) run_again(each, reruns);
    }
    for (const Rerun& each : reruns) each.done(conclude(each, reruns));
  }

  /// Starting a driver takes long and disturbs nothing, so the first few need not wait their turn.
  std::shared_future<std::unique_ptr<Worker>> worker_for_rerun(std::size_t device,
                                                               const Result& first) const {
    for (const Rerun& other : reruns_) {
      if (other.device == device && first.failed() && leaves_no_trace(devices_[device], first) &&
          other.first.failed() && leaves_no_trace(devices_[device], other.first))
        return other.worker;
    }
    const bool early = first.failed() && !is_severe(first) && reruns_.size() < jobs_;
    return std::async(early ? std::launch::async : std::launch::deferred, [this, device, early] {
      auto worker = std::make_unique<Worker>(devices_[device]);
      if (early) warm_up(*worker, {settings_.timeout});
      return worker;
    });
  }

  void run_again(Rerun& each, const std::vector<Rerun>& all) {
    if (lacks_resources(each.first)) end_idle_processes(each.device, all);
    if (is_severe(each.first)) check_health(each, all);
    each.second.skipped = harms_others(each) && each.first.verdict == Verdict::timeout &&
                          each.first.build_seconds > 0 && !settings_.rerun_gpu_hangs;
    Worker& worker = *each.worker.get();
    const auto run = [&] {
      return run_once(each.device, [&] { return run_in(worker, each.test, settings_); });
    };
    if (!each.second.skipped) each.second = run();
    if (lacks_resources(each.second) && !lacks_resources(each.first)) {
      end_idle_processes(each.device, all);
      each.second = run();
    }
    if (!leaves_no_trace(devices_[each.device], each.first)) worker.stop();
    if (is_severe(each.second)) check_health(each, all);
  }

  /// Whether the cases that ran beside it account for its first result.
  bool is_explained(const Rerun& each, const std::vector<Rerun>& all) const {
    const Result& first = each.first;
    if (lacks_resources(first)) return jobs_ > 1;
    if (!each.shared) return false;
    if (first.skipped) return true;
    // At worst it had an even share of the machine.
    if (first.verdict == Verdict::timeout && jobs_ * each.second.seconds > settings_.timeout)
      return true;
    return std::ranges::any_of(all, [&](const Rerun& other) {
      return &other != &each && other.device == each.device && harms_others(other) &&
             !lacks_resources(other.first) && other.begin < each.end && each.begin < other.end &&
             (other.second.failed() || other.end < each.end);
    });
  }

  Result conclude(const Rerun& each, const std::vector<Rerun>& all) const {
    if (each.second.verdict != each.first.verdict && is_explained(each, all)) {
      Result alone = each.second;
      alone.log += fmt::format("Beside other cases, it gave: {}\n", each.first.detail);
      return alone;
    }
    Result result = each.first;
    if (!each.second.skipped) result.rerun = each.second.verdict;
    if (each.second.failed() && each.second.verdict != result.verdict) {
      result.log +=
          fmt::format("When it was run again: {}\n{}", each.second.detail, each.second.log);
    }
    return result;
  }

  const std::vector<Device>& devices_;
  const RunnerSettings& settings_;
  unsigned jobs_;
  Stopwatch clock_;
  std::atomic<bool> abandoned_ = false;
  std::atomic<std::uint64_t> begun_ = 0, running_ = 0;
  std::mutex turnstile_;
  std::shared_mutex alone_;
  std::mutex mutex_;  ///< for the rest
  std::vector<DeviceState> states_;
  std::vector<Rerun> reruns_;
};

}  // namespace

bool lacks_resources(const Result& result) {
  return result.verdict == Verdict::api_error &&
         std::ranges::any_of(
             std::array{"clCreateContext", "ALLOCATION_FAILURE", "OUT_OF_HOST_MEMORY"},
             [&](const char* words) { return result.detail.find(words) != std::string::npos; });
}

unsigned job_count(const RunnerSettings& settings) {
  if (settings.jobs > 0) return settings.jobs;
  return static_cast<unsigned>(
      std::clamp<double>(free_host_memory() / bytes_per_worker, 1, usable_cores()));
}

void run_on_devices(const std::vector<Device>& devices, const RunnerSettings& settings,
                    const std::function<bool(WorkerSlot&)>& next) {
  Pool(devices, settings).run(next);
}

}  // namespace smallptcl::inline verify
