#include "verify/runner.hpp"

#include <algorithm>
#include <future>
#include <mutex>
#include <set>
#include <shared_mutex>

#include <utility>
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
  return plain && (!result.failed() || (!is_severe(result) && device.info.kind == DeviceKind::gpu));
}

/// The process for a rerun. If it starts at once, its first answer shows the device to be alive.
struct FreshWorker {
  Worker worker;
  std::optional<double> answered;  ///< by the run's clock
};

/// A first run that has to be repeated.
struct Rerun {
  std::size_t device = 0;
  Case test;
  std::function<void(Result)> done;
  Result first, second;
  double begin = 0, end = 0;  ///< by the run's clock
  bool shared = false;        ///< other cases ran meanwhile
  std::shared_future<std::unique_ptr<FreshWorker>> fresh;

  /// Whether a kernel or a transfer may have been under way when it failed.
  bool reached_device(const Result& result) const {
    return result.verdict != Verdict::crash || result.build_seconds > 0 ||
           std::holds_alternative<Route>(test.what);
  }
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
            states_[*device].finished = true;
            if (running_ == 0) rerun_failures(true);  // while the other workers end
          }
        },
        &abandoned_);
    rerun_failures(true);
  }

 private:
  struct DeviceState {
    unsigned workers = 0;
    std::atomic<bool> finished = false;
    std::string loss;     ///< why it runs nothing more
    std::string suspect;  ///< a case that may have harmed it since it last answered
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
        Worker& worker = workers.try_emplace("cases", pool_.devices_[device_]).first->second;
        Result result = run_case(test, worker, pool_.settings_);
        if (!leaves_no_trace(worker.device(), result)) worker.stop();
        return result;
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
      Rerun rerun{device_, std::move(test), std::move(done),        std::move(first),
                  {},      begin_,          pool_.clock_.seconds(), shared_};
      const bool waits = pool_.harms_others(rerun);
      std::unique_lock lock(pool_.mutex_);
      const auto fresh = rerun.fresh = pool_.worker_for_rerun(rerun);
      pool_.reruns_.push_back(std::move(rerun));
      lock.unlock();
      if (waits) fresh.wait();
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
    return is_severe(each.first) && each.reached_device(each.first) &&
           devices_[each.device].info.kind == DeviceKind::gpu;
  }

  /// Only while nothing runs.
  void end_idle_processes(std::size_t device, const std::vector<Rerun>& reruns) {
    endings_.clear();
    for (const Rerun& each : reruns) each.fresh.get()->worker.stop();
    const std::lock_guard lock(mutex_);
    for (WorkerSlot::Workers* workers : states_[device].processes) workers->clear();
  }

  /// If the device is under suspicion, it must answer in a new process of that worker's.
  void check_health(std::size_t device, Worker& worker, const std::vector<Rerun>& all) {
    const std::string suspect = std::exchange(states_[device].suspect, {});
    if (suspect.empty() || !obstacle(device).empty()) return;
    const Deadline deadline{std::max(settings_.timeout, 10.0)};
    std::string cause = why_unhealthy(worker, deadline);
    if (lacks_resources({Verdict::api_error, cause})) {
      end_idle_processes(device, all);
      cause = why_unhealthy(worker, deadline);
    }
    if (cause.empty()) return;
    const std::lock_guard lock(mutex_);
    states_[device].loss = fmt::format("the device was lost at {} ({})", suspect, cause);
  }

  bool is_urgent(const Rerun& each) const {
    const bool asked = each.fresh.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    return (harms_others(each) && asked && !each.fresh.get()->answered) ||
           each.first.verdict == Verdict::timeout || clock_.seconds() - each.end > longest_wait;
  }

  void rerun_failures(bool all) {
    std::vector<Rerun> reruns;
    {
      const std::lock_guard lock(mutex_);
      if (std::ranges::none_of(reruns_, [&](const Rerun& each) { return all || is_urgent(each); }))
        return;
    }
    {
      const std::lock_guard first_in_line(turnstile_);
      const std::lock_guard alone(alone_);
      {
        const std::lock_guard lock(mutex_);
        reruns.swap(reruns_);
      }
      run_all_again(reruns);
    }
    for (const Rerun& each : reruns) each.done(conclude(each, reruns));
  }

  /// Starting a driver takes long and disturbs nothing, so the first few need not wait their turn.
  auto worker_for_rerun(const Rerun& each) const -> decltype(Rerun::fresh) {
    const Device& device = devices_[each.device];
    const auto shares = [&](const Rerun& one) {
      return one.device == each.device && one.first.failed() && leaves_no_trace(device, one.first);
    };
    const auto other = std::ranges::find_if(reruns_, shares);
    if (shares(each) && other != reruns_.end()) return other->fresh;
    const bool few = reruns_.size() - std::ranges::count_if(reruns_, shares) < jobs_;
    const bool early = harms_others(each) || (each.first.failed() && few);
    return std::async(early ? std::launch::async : std::launch::deferred, [this, &device, early] {
      auto fresh = std::make_unique<FreshWorker>(FreshWorker{Worker(device)});
      if (early && warm_up(fresh->worker, {settings_.timeout})) fresh->answered = clock_.seconds();
      return fresh;
    });
  }

  void run_all_again(std::vector<Rerun>& reruns) {
    for (const Rerun& each : reruns) {
      // The first to fail is the likeliest to have brought the others down.
      std::string& suspect = states_[each.device].suspect;
      if (is_severe(each.first) && !each.fresh.get()->answered && suspect.empty())
        suspect = each.test.name;
    }
    std::ranges::stable_sort(reruns, {}, [&](const Rerun& each) { return harms_others(each); });
    for (Rerun& each : reruns) run_again(each, reruns);
    for (const Rerun& each : reruns) {
      Worker& worker = each.fresh.get()->worker;
      if (!states_[each.device].finished) check_health(each.device, worker, reruns);
      end_in_background(worker);
    }
    endings_.clear();
  }

  /// A GPU's driver takes nearly as long to end as to start.
  void end_in_background(Worker& worker) {
    endings_.push_back(std::async(
        std::launch::async,
        [ending = std::exchange(worker, Worker(worker.device()))]() mutable { ending.stop(); }));
  }

  void run_again(Rerun& each, const std::vector<Rerun>& all) {
    Worker& worker = each.fresh.get()->worker;
    if (lacks_resources(each.first)) end_idle_processes(each.device, all);
    check_health(each.device, worker, all);
    // Another case may have reset the device since the process started.
    if (worker.running()) warm_up(worker, {settings_.timeout});
    each.second.skipped = harms_others(each) && each.first.verdict == Verdict::timeout &&
                          each.first.build_seconds > 0 && !settings_.rerun_gpu_hangs;
    const auto run = [&] {
      return run_once(each.device, [&] { return run_case(each.test, worker, settings_); });
    };
    if (!each.second.skipped) each.second = run();
    if (lacks_resources(each.second) && !lacks_resources(each.first)) {
      end_idle_processes(each.device, all);
      each.second = run();
    }
    const Device& device = devices_[each.device];
    if (!leaves_no_trace(device, each.first) || !leaves_no_trace(device, each.second))
      end_in_background(worker);
    if (is_severe(each.second) && each.reached_device(each.second))
      states_[each.device].suspect = each.test.name;
  }

  /// Whether the cases that ran beside it account for its first result.
  bool is_explained(const Rerun& each, const std::vector<Rerun>& all) const {
    const Result& first = each.first;
    if (lacks_resources(first)) return jobs_ > 1;
    if (first.skipped) return each.shared;
    // At worst it had an even share of the machine.
    if (each.shared && first.verdict == Verdict::timeout &&
        jobs_ * each.second.seconds > settings_.timeout)
      return true;
    return std::ranges::any_of(all, [&](const Rerun& other) {
      return &other != &each && other.device == each.device && harms_others(other) &&
             !lacks_resources(other.first) && other.begin < each.end &&
             each.begin < other.fresh.get()->answered.value_or(each.end) &&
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
  std::vector<std::future<void>> endings_;  ///< only while nothing runs
  std::mutex mutex_;                        ///< for the rest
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
