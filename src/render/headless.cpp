#include "render/headless.hpp"

#include <algorithm>
#include <condition_variable>
#include <future>
#include <mutex>
#include <utility>

#include "image/each_pixel.hpp"
#include "render/pass_schedule.hpp"
#include "render/render_check.hpp"
#include "render/silence.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline render {
namespace {

constexpr double pass_seconds = 1;

struct PassTimes {
  double tracing = 0;
  double fetching = 0;  ///< the sums, which takes as long for one sample as for many
};

bool uses_the_processor(const std::optional<Device>& device) {
  return !device || device->info.kind != DeviceKind::gpu;
}

class HeadlessRender {
 public:
  HeadlessRender(const PackedScene& scene, const HeadlessSettings& settings, CheckedSamples& all)
      : scene_(scene),
        settings_(settings),
        all_(all),
        half_(settings.with_variance ? first_half_of(settings.wanted.count()) : 0),
        schedule_(settings.wanted.without(all.held), settings.devices.size(),
                  settings.wanted.runs().front().first + half_),
        states_(settings.devices.size()),
        shares_(states_.size()),
        watches_(states_.size()),
        working_(states_.size()) {}

  std::vector<DeviceShare> run(std::jthread& ending) {
    note_first_half();
    if (schedule_.complete()) return std::move(shares_);
    parallel_for(states_.size(), states_.size(), [&](std::size_t device) { serve(device); });
    ending = std::jthread([states = std::move(states_)]() mutable { states.clear(); });
    return std::move(shares_);
  }

 private:
  struct DeviceState {
    std::unique_ptr<Engine> engine;
    Film added;  ///< kept only beside other devices, which could make up for it
    SampleSet held;
    std::uint32_t passes = 0;
  };

  struct Watch {
    Silence silence;  ///< under progress_mutex_
    std::atomic<bool> cancelled = false;
  };

  void serve(std::size_t device) {
    cancel_this_thread_by(&watches_[device].cancelled);
    bool wrong = false;
    try {
      work(device);
      wrong = !shares_[device].mismatch.empty();
    } catch (const Interrupted&) {  // NOLINT(bugprone-empty-catch): its pass is not wanted
    } catch (const DriverError& error) {
      shares_[device].error = std::current_exception();
      wrong = error.verdict() == Verdict::fail;
    } catch (const std::exception&) {
      shares_[device].error = std::current_exception();
    }
    cancel_this_thread_by(nullptr);
    const std::lock_guard lock(mutex_);
    // Its earlier passes were only spot-checked.
    const bool discards = --working_ > 0 && wrong && !complete_ && !interrupted();
    schedule_.retire(device, discards ? states_[device].held : SampleSet());
    if (discards) discard(device);
    {
      const std::lock_guard progress_lock(progress_mutex_);
      watches_[device].silence.end_pass();
    }
    if (working_ > 0 && !complete_ && (wrong || shares_[device].error)) {
      settings_.on_failure(device, shares_[device]);
      if (wrong) update_now();  // the files must not keep its passes unmarked
    }
    changed_.notify_all();
  }

  void work(std::size_t device) {
    // A driver takes a while to start, and so does a large film's memory.
    auto blank =
        std::async(std::launch::async, [&] { return Film(scene_.whole_image(), scene_.quantum); });
    Engine& engine = *(states_[device].engine = std::make_unique<Engine>(
                           settings_.devices[device], settings_.method, scene_, settings_.timeout));
    RenderCheck checks(scene_, engine.variant(), engine.worker() != nullptr);
    std::unique_lock lock(mutex_);
    settings_.on_ready(device);
    for (std::uint32_t pace = 1; !complete_ && !interrupted();) {
      const std::optional<SampleRun> run = schedule_.claim(device, pace, clock_.seconds());
      if (!run) {
        changed_.wait_for(lock, std::chrono::milliseconds(50));
        continue;
      }
      if (should_lower_priority(device) && engine.worker() != nullptr)
        engine.worker()->lower_priority();
      lock.unlock();
      if (blank.valid()) pass_of(device) = blank.get();
      const PassTimes times = trace(device, *run);
      pace = samples_for(std::max(pass_seconds, 10 * times.fetching), run->count(), times.tracing);
      shares_[device].mismatch = checks.check_pass(pass_of(device), run->first, times.tracing);
      if (!shares_[device].mismatch.empty()) return;
      lock.lock();
      if (schedule_.finish(device, clock_.seconds())) commit(device, *run);
    }
    pass_of(device) = {};
  }

  /// It stays in the share only if it was wrong.
  Film& pass_of(std::size_t device) { return shares_[device].wrong_pass; }

  PassTimes trace(std::size_t device, SampleRun run) {
    Film& pass = pass_of(device);
    Watch& watch = watches_[device];
    const auto hear = [&] {
      const std::lock_guard lock(progress_mutex_);
      watch.silence.hear(clock_.seconds());
      if (complete_) watch.cancelled = true;
    };
    // The first pass became the picture, and a new film's memory comes while the device works.
    auto cleared = std::async(std::launch::async, [&] {
      if (pass.pixels.empty()) pass = Film(scene_.whole_image(), scene_.quantum);
      if (pass.samples > 0)
        for_each_pixel(pass.pixels.size(), [&](std::size_t i) { pass.pixels[i] = {}; });
      pass.samples = run.count();
    });
    PassTimes times;
    Stopwatch lap;
    const auto tallies = [&](std::size_t first, std::span<const Tally> part) {
      hear();
      if (cleared.valid()) cleared.get();
      pass.add(first, part);
      times.fetching += std::exchange(lap, {}).seconds();
    };
    const auto progress = [&](std::uint64_t paths) {
      hear();
      const std::lock_guard lock(progress_mutex_);
      settings_.on_progress(paths);
      times.tracing += std::exchange(lap, {}).seconds();
    };
    std::unique_lock lock(progress_mutex_);
    watch.silence.begin_pass(clock_.seconds());
    lock.unlock();
    states_[device].engine->tracer().trace({scene_.whole_image(), run.first, run.count()},
                                           {tallies, progress});
    lock.lock();
    watch.silence.end_pass();
    return times;
  }

  /// Devices that share the host's cores would slow the quickest of them, or the feeding of a GPU.
  bool should_lower_priority(std::size_t device) const {
    if (!uses_the_processor(settings_.devices[device])) return false;
    for (std::size_t other = 0; other < states_.size(); ++other) {
      // Its first pass has too few samples to tell a device's speed.
      const bool measured = states_[device].passes > 1 || states_[other].passes > 3;
      const bool ahead = measured && schedule_.rate(other) > schedule_.rate(device);
      if (ahead || (schedule_.rate(other) > 0 && !uses_the_processor(settings_.devices[other])))
        return true;
    }
    return false;
  }

  void commit(std::size_t device, SampleRun run) {
    DeviceState& own = states_[device];
    Film& pass = pass_of(device);
    if (states_.size() > 1 && own.added.pixels.empty()) {
      own.added = pass;
    } else if (states_.size() > 1) {
      own.added.add(pass);
    }
    if (all_.film.pixels.empty()) {
      all_.film = std::exchange(pass, {});
    } else {
      all_.film.add(pass);
    }
    own.held.add(run);
    all_.held.add(run);
    ++own.passes;
    shares_[device].samples += run.count();
    note_first_half();
    complete_ = schedule_.complete();
    changed_.notify_all();
    if (complete_) return cancel_the_rest();
    if (outdated_) return update_now();
    updates_.offer([&] { settings_.on_update(all_); });
  }

  /// Or else as soon as there is a sample.
  void update_now() {
    outdated_ = all_.held.empty();
    if (!outdated_) settings_.on_update(all_);
  }

  /// A slow device is not waited for, but only its answer or its timeout settles whether one hangs.
  void cancel_the_rest() {
    std::unique_lock lock(progress_mutex_);
    bool waits = false;
    for (std::size_t device = 0; device < watches_.size(); ++device) {
      if (!watches_[device].silence.is_unusual(clock_.seconds())) {
        watches_[device].cancelled = true;
      } else {
        settings_.on_wait(device);
        waits = true;
      }
    }
    lock.unlock();
    if (waits) update_now();
  }

  void discard(std::size_t device) {
    DeviceState& own = states_[device];
    if (!own.held.empty() && own.held == all_.held) settings_.on_all_suspect(device, all_);
    for_each_pixel(own.added.pixels.size(),
                   [&](std::size_t i) { all_.film.pixels[i] -= own.added.pixels[i]; });
    all_.film.samples -= own.added.samples;
    all_.held = all_.held.without(own.held);
    if (own.added.samples > 0) all_.first_half = {};
    shares_[device].discarded = true;
    shares_[device].samples = 0;
    own = {};
  }

  void note_first_half() {
    const std::uint32_t samples = all_.film.samples;
    if (half_ > 0 && all_.first_half.samples == 0 && samples >= half_ && !schedule_.complete())
      all_.first_half = {to_image(all_.film).mean, samples};
  }

  const PackedScene& scene_;
  const HeadlessSettings& settings_;
  Stopwatch clock_;
  std::atomic<bool> complete_ = false;
  std::mutex progress_mutex_;

  std::mutex mutex_;  ///< for the rest
  std::condition_variable changed_;
  CheckedSamples& all_;
  std::uint32_t half_;
  PassSchedule schedule_;
  std::vector<DeviceState> states_;
  std::vector<DeviceShare> shares_;
  std::vector<Watch> watches_;
  std::size_t working_;
  bool outdated_ = false;  ///< the files hold samples that have been discarded
  UpdatePace updates_{10};
};

}  // namespace

std::vector<DeviceShare> render_headless(const PackedScene& scene, const HeadlessSettings& settings,
                                         CheckedSamples& samples, std::jthread& ending) {
  return HeadlessRender(scene, settings, samples).run(ending);
}

}  // namespace smallptcl::inline render
