#include "fuzz/fuzz.hpp"

#include <algorithm>
#include <future>

#include "fuzz/investigator.hpp"
#include "fuzz/random.hpp"

namespace smallptcl::fuzz {
namespace {

/// Adds its lifetime to a total.
class Timed {
 public:
  explicit Timed(std::atomic<std::uint64_t>& microseconds) : total_(microseconds) {}
  Timed(const Timed&) = delete;
  Timed& operator=(const Timed&) = delete;
  ~Timed() { total_ += static_cast<std::uint64_t>(watch_.seconds() * 1e6); }

 private:
  std::atomic<std::uint64_t>& total_;
  Stopwatch watch_;
};

/// One worker's share of a device's programs.
class Tester {
 public:
  Tester(DeviceRun& run, WorkerSlot& slot)
      : run_(run), runner_(run, slot), investigator_(run, runner_) {}

  void work() try {
    const Timed timed(run_.worker_microseconds);
    while (!run_.is_over()) {
      const std::optional<Range> range = run_.schedule.claim();
      if (!range) return;
      test(*range);
      following_up_ = false;
      run_.schedule.finish(*range);
    }
  } catch (const WorkAbandoned&) {
    if (following_up_) ++run_.abandoned;  // the range stays unfinished, for the next run
  }

 private:
  /// Only a run that goes by the clock is steered, so that a count always means the same programs.
  bool is_steered_from(const Numbered& program) const {
    if (run_.settings.count || run_.findings.named(run_.name_for(program.number))) return false;
    return Random{program.number, 3}.below(1024) >=
           1024 * run_.findings.share_to_run(program.constructs);
  }

  void test(const Range& range) {
    std::vector<Numbered> programs;
    for (std::uint64_t number = range.first; number < range.end; ++number) {
      if (run_.is_gpu() && run_.findings.has_hung(run_.recipe_key(), number)) {
        ++run_.steered_away;
        continue;
      }
      if (is_tracer(run_.recipe, number)) {
        const std::optional<Subject> tracer = tracer_subject(run_.recipe, number, run_.device.info);
        ++(tracer ? run_.tracers : run_.unsupported);
        if (tracer) test_alone(*tracer);
        continue;
      }
      const Timed timed(run_.host_microseconds);
      programs.push_back({number, generate(run_.recipe, number)});
      if (is_steered_from(programs.back())) {
        ++run_.steered_away;
        programs.pop_back();
      } else {
        run_.findings.note_run(programs.back().constructs);
      }
    }
    for (auto first = programs.begin(); first != programs.end();) {
      const auto end = first + fitting_in_a_batch({first, programs.end()});
      const std::vector<Numbered> batch(std::make_move_iterator(first),
                                        std::make_move_iterator(end));
      if (batch.size() == 1) test_alone(subject_of(batch.front()));
      if (batch.size() > 1) test_together(batch);
      first = end;
    }
  }

  /// Whether it failed.
  bool test_alone(const Subject& subject) try {
    const Result result = runner_.run(own_probe(subject.probe));
    ++(result.failed() || result.verdict == Verdict::pass ? run_.programs : run_.unsupported);
    if (result.failed()) investigate(subject, result);
    return result.failed();
  } catch (const GpuHang& hang) {
    investigator_.save_hang(subject, hang);
    return true;
  }

  /// Most of a small build's time goes on starting the compiler, which a batch does once.
  void test_together(const std::vector<Numbered>& programs) {
    std::optional<Timed> timed(run_.host_microseconds);
    const Subject batch = subject_of(programs);
    const Probe probe = own_probe(batch.probe);
    timed.reset();
    try {
      const Result result = runner_.run(probe);
      following_up_ = following_up_ || result.failed();
      const std::vector<std::string> wrong = wrong_buffers(probe, result);
      bool explained = !result.failed();
      for (const Numbered& each : programs) {
        const bool right = std::ranges::none_of(
            wrong, [&](const std::string& name) { return name.ends_with(buffer_suffix(each)); });
        if (right && (!wrong.empty() || result.verdict == Verdict::pass)) {
          ++run_.programs;
        } else {
          explained = test_alone(subject_of(each)) || explained;
        }
      }
      if (!explained) investigate(batch, result);
    } catch (const GpuHang& hang) {
      investigator_.save_hang(batch, hang);
    }
  }

  void investigate(const Subject& subject, const Result& result) {
    following_up_ = true;
    investigator_.investigate(subject, result);
    runner_.after_failure(subject);
  }

  bool following_up_ = false;  ///< a failure in the range in hand
  DeviceRun& run_;
  ProbeRunner runner_;
  Investigator investigator_;
};

/// A driver may have been rebuilt under the same version, and a finding that it has fixed must not
/// hide a new one.
void restore_findings(FuzzRun& run, const RunnerSettings& settings) {
  std::vector<std::vector<Finding>> waiting;
  waiting.reserve(run.devices.size());
  for (const DeviceRun& each : run.devices)
    waiting.push_back(run.folder.load_findings(each.identity));
  std::mutex mutex;
  run_on_devices(run.listing.devices, settings, [&](WorkerSlot& slot) {
    std::unique_lock lock(mutex);
    std::vector<Finding>& own = waiting[slot.device_number()];
    if (own.empty()) return false;
    Finding finding = std::move(own.back());
    own.pop_back();
    lock.unlock();
    DeviceRun& device = run.devices[slot.device_number()];
    try {
      const bool runs = !finding.hung_gpu && !finding.intermittent;
      if (runs)
        parse_probe(finding.probe, run.folder.file_of(finding));  // it may have been damaged
      if (runs &&
          ProbeRunner(device, slot).confirm(finding.probe, false).verdict == Verdict::pass) {
        ++device.fixed;
        return true;
      }
    } catch (const GpuHang&) {
      finding.hung_gpu = true;
      run.folder.save(finding);
      device.note_gpu_hang();
    } catch (const WorkAbandoned&) {
      device.stop("an earlier finding could not be run again");
    }
    device.findings.restore(std::move(finding));
    return true;
  });
}

}  // namespace

FuzzRun::FuzzRun(const FuzzSettings& chosen, DeviceList found)
    : settings(chosen), listing(std::move(found)), folder(chosen.folder) {
  for (Device& device : listing.devices) {
    device.driver.variables[move_to_scratch_variable] = "1";
    DeviceRun& run = devices.emplace_back(settings, folder, device);
    if (device.info.unusable) run.stop("not run: " + device.info.unusable.reason);
  }
}

void run_fuzz(FuzzRun& run, const std::function<void()>& tick) {
  RunnerSettings settings{{run.settings.timeout}, run.settings.jobs, false};
  // A worker stays with its device, and a device that waited for one would find its time gone.
  settings.jobs = std::max(job_count(settings),
                           run.settings.count ? 1U : static_cast<unsigned>(run.devices.size()));
  const auto stop_all = [&] {
    for (DeviceRun& each : run.devices) each.stop("the run broke off");
  };
  std::future<void> work = std::async(std::launch::async, [&] {
    restore_findings(run, settings);
    run_on_devices(run.listing.devices, settings, [&](WorkerSlot& slot) {
      try {
        Tester(run.devices[slot.device_number()], slot).work();
      } catch (...) {
        stop_all();
        throw;
      }
      return false;
    });
  });
  try {
    Stopwatch since_saved;
    for (bool done = false; !done; tick()) {
      done = work.wait_for(std::chrono::milliseconds(250)) == std::future_status::ready;
      if (!done && since_saved.seconds() < 5) continue;
      since_saved = {};
      for (const DeviceRun& each : run.devices) each.save_progress();
    }
  } catch (...) {
    stop_all();
    throw;
  }
  work.get();
}

void write_programs(const FuzzSettings& settings) {
  const Folder folder(settings.folder);
  Recipe recipe = settings.recipe;
  recipe.standards = {"1.2"};
  // With no device to ask, what is optional must be asked for.
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    const auto feature = static_cast<Feature>(i);
    const bool optional = feature == Feature::rounded_divide || feature >= first_newer_feature;
    if (optional && !recipe.always.has(feature)) recipe.never.set(feature);
  }
  Schedule schedule(settings, {});
  for (std::optional<Range> range; (range = schedule.claim()); schedule.finish(*range)) {
    for (std::uint64_t number = range->first; number < range->end; ++number) {
      write_file(folder.file_of({fmt::format("fuzz-{}-{}", settings.recipe.seed, number)}),
                 probe_text(generate(recipe, number)).whole());
    }
  }
}

}  // namespace smallptcl::fuzz
