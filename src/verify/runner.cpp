#include "verify/runner.hpp"

#include <algorithm>
#include <deque>
#include <future>
#include <mutex>

#include "util/environment.hpp"
#include "util/parallel.hpp"
#include "verify/reruns.hpp"

namespace smallptcl::inline verify {
namespace {

constexpr double bytes_per_worker = 1 << 30;

class Pool {
 public:
  Pool(const std::vector<Device>& devices, const RunnerSettings& settings)
      : settings_(settings),
        jobs_(job_count(settings)),
        states_(devices.begin(), devices.end()),
        slot_counts_(devices.size()),
        reruns_(settings, jobs_) {}

  void run(const std::function<bool(WorkerSlot&)>& next) {
    parallel_for(
        jobs_, jobs_,
        [&](std::size_t) {
          while (const std::optional<std::size_t> device = join_device()) {
            Slot slot(*this, *device);
            while (!abandoned_ && next(slot)) reruns_.run(false);
            states_[*device].finished = true;
            if (running_ == 0) reruns_.run(true);  // while the other workers end
          }
        },
        &abandoned_);
    reruns_.run(true);
  }

 private:
  class Slot : public WorkerSlot {
   public:
    Slot(Pool& pool, std::size_t device)
        : pool_(pool), device_(device), state_(pool.states_[device]) {
      state_.add_slot(workers_);
    }
    Slot(const Slot&) = delete;
    Slot& operator=(const Slot&) = delete;
    ~Slot() override { state_.remove_slot(workers_); }

    std::size_t device_number() const override { return device_; }

    Result attempt(const Case& test) override {
      return attempt([&](Workers& workers) {
        Worker& worker = workers.try_emplace("cases", state_.device).first->second;
        Result result = run_case(test, worker, pool_.settings_);
        process_ =
            leaves_no_trace(worker.device(), result) ? ProcessState::kept : ProcessState::ended;
        if (process_ == ProcessState::ended) worker.stop();
        return result;
      });
    }

    Result attempt(const std::function<Result(Workers&)>& work) override {
      const auto together = pool_.reruns_.lock_for_first_run();
      const std::uint64_t begun = ++pool_.begun_;
      shared_ = ++pool_.running_ > 1;
      begin_ = pool_.reruns_.seconds();
      Result result = state_.run_once([&] { return work(workers_); });
      --pool_.running_;
      shared_ = shared_ || pool_.begun_ != begun;
      return result;
    }

    void check(Case test, std::function<void(Result)> done) override {
      Result first = attempt(test);
      if (!first.failed() && !(first.skipped && shared_ && state_.obstacle().empty())) {
        return done(std::move(first));
      }
      pool_.reruns_.add({.state = &state_,
                         .test = std::move(test),
                         .done = std::move(done),
                         .first = std::move(first),
                         .begin = begin_,
                         .end = pool_.reruns_.seconds(),
                         .shared = shared_});
    }

    Result check_now(Case test) override {
      auto promise = std::make_shared<std::promise<Result>>();
      std::future<Result> outcome = promise->get_future();
      check(std::move(test),
            [own = std::move(promise)](Result result) { own->set_value(std::move(result)); });
      pool_.reruns_.run(true);
      return outcome.get();
    }

    ProcessState process_state() const override { return process_; }

   private:
    Pool& pool_;
    std::size_t device_;
    DeviceState& state_;
    Workers workers_;
    double begin_ = 0;
    bool shared_ = false;
    ProcessState process_ = ProcessState::none_yet;
  };

  /// The unfinished device with the fewest workers, if its memory has room for another.
  std::optional<std::size_t> join_device() {
    const std::lock_guard lock(mutex_);
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < states_.size() && !abandoned_; ++i) {
      const DeviceInfo& info = states_[i].device.info;
      const bool full =
          info.kind == DeviceKind::gpu && slot_counts_[i] > 0 &&
          (slot_counts_[i] + 1) * bytes_per_worker > static_cast<double>(info.global_memory);
      if (!states_[i].finished && !full && (!best || slot_counts_[i] < slot_counts_[*best]))
        best = i;
    }
    if (best) ++slot_counts_[*best];
    return best;
  }

  const RunnerSettings& settings_;
  unsigned jobs_;
  std::atomic<bool> abandoned_ = false;
  std::atomic<std::uint64_t> begun_ = 0, running_ = 0;
  std::deque<DeviceState> states_;
  std::mutex mutex_;                   ///< for slot_counts_
  std::vector<unsigned> slot_counts_;  ///< by device
  RerunQueue reruns_;
};

}  // namespace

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
