#include "stress/round_scheduler.hpp"

#include <algorithm>

namespace smallptcl::inline stress {
namespace {

constexpr std::size_t jobs_in_round = 4;
constexpr double driver_round_seconds = 0.25;
constexpr double small_job_seconds = 0.02;
constexpr double largest_small_job = 24'576;  // paths

/// Between them they have every shape of loop, the tree, sampled lights, barriers and atomics.
/// All but `default` keep the paths' digests, which show errors that leave a pixel as it was.
std::vector<StressKernel> kernels_for(const StressSettings& settings) {
  if (settings.replay) return {settings.replay->kernel};
  if (!settings.variant.empty())
    return {{settings.variant, settings.scene.empty() ? "cornell" : settings.scene}};
  std::vector<StressKernel> kernels{{"default+trail=on", "cornell"},
                                    {"default", "cornell"},
                                    {"baseline", "cornell"},
                                    {"default+trail=on+queue=out-of-order", "spheres"},
                                    {"loop=wavefront+sums=atomic", "lamps"},
                                    {"loop=regenerating+storage=constant+build=binary", "glass"}};
  for (StressKernel& kernel : kernels) {
    if (!settings.scene.empty()) kernel.scene = settings.scene;
  }
  // A burn-in runs the very kernel that bench times.
  if (!settings.mixed) std::swap(kernels[0], kernels[1]);
  return kernels;
}

}  // namespace

RoundScheduler::RoundScheduler(const StressSettings& settings, DeviceInfo device,
                               std::uint64_t memory)
    : settings_(settings), device_(std::move(device)), memory_(memory), random_(settings.seed) {
  for (const StressKernel& kernel : kernels_for(settings)) {
    const Job job = job_for(kernel, {}, device_);
    const Lack lacking = lacking_for(job.variant, device_, traits_of(job.scene));
    if (!lacking) kernels_.push_back(kernel);
    if (!lacking_) lacking_ = lacking;
  }
  if (!kernels_.empty()) lacking_ = {};
  for (std::size_t i = 1; settings.mixed && i < exercise_names.size(); ++i) {
    exercises_.push_back(static_cast<Exercise>(i));
  }
}

std::optional<PlannedRound> RoundScheduler::next(double seconds_in) {
  if (kernels_.empty()) return {};
  if (const std::optional<RoundPlan>& plan = settings_.replay) {
    for (KnownJob& known : replayed_) known.fresh = false;
    if (replayed_.empty()) replayed_ = confirm(*plan, device_);
    return PlannedRound{*plan, {plan->exercise, replayed_, driver_round_seconds, memory_}};
  }
  // Short rounds let a short run see everything; a GPU idles for tens of milliseconds between two.
  const bool gpu = device_.kind == DeviceKind::gpu;
  const double seconds = gpu && exercises_.empty()
                             ? std::clamp(seconds_in / 3, 0.05, 6.0)
                             : std::clamp(seconds_in / 10, 0.05, gpu ? 1 : 0.5);
  computed_last_ = !computed_last_ || exercises_.empty() || !warmed_up_;
  return computed_last_ ? compute_round(seconds)
                        : driver_round(std::min(seconds, driver_round_seconds));
}

PlannedRound RoundScheduler::compute_round(double seconds) {
  const StressKernel& kernel = kernels_.front();
  if (!pool_) pool_ = std::make_unique<JobPool>(kernel, device_, random_());
  full_size_ = pool_->fitted() && paths_per_second_ > 0;
  const std::size_t count = compute_queues(device_);
  PlannedRound planned{{Exercise::compute, kernel},
                       {Exercise::compute, pool_->take(count), seconds}};
  for (const KnownJob& known : planned.round.jobs) {
    planned.plan.pictures.push_back({known.job.scene.view, known.samples});
  }
  return planned;
}

PlannedRound RoundScheduler::driver_round(double seconds) {
  if (deck_.empty()) {
    deck_ = exercises_;
    // std::shuffle would give another order with another standard library.
    for (std::size_t i = 1; i < deck_.size(); ++i) std::swap(deck_[i], deck_[random_() % (i + 1)]);
  }
  RoundPlan plan{deck_.back()};
  deck_.pop_back();
  const std::size_t in_play = std::min(rebuilds_ + 1, kernels_.size());
  plan.kernel = kernels_[plan.exercise == Exercise::rebuild ? ++rebuilds_ % kernels_.size()
                                                            : random_() % in_play];

  // These jobs are small enough for the oracle to confirm on the spot.
  double most_paths = largest_small_job / 2;
  std::uint32_t most_samples = 4;
  if (plan.exercise == Exercise::tiny || plan.exercise == Exercise::memory) {
    most_paths = plan.exercise == Exercise::tiny ? 1200 : largest_small_job;
    most_samples = 1;
  }
  while (plan.pictures.size() < jobs_in_round) {
    plan.pictures.push_back(picture_of(std::min(paths_per_second_ * small_job_seconds, most_paths),
                                       most_samples, static_cast<std::uint32_t>(random_())));
  }
  return {plan, {plan.exercise, confirm(plan, device_), seconds, memory_}};
}

void RoundScheduler::learn(const RoundResult& compute) {
  if (!pool_) return;
  paths_per_second_ = static_cast<double>(compute.paths) / compute.seconds;
  pool_->fit_to(paths_per_second_);
  full_size_ = full_size_ && pool_->fitted();
  warmed_up_ =
      warmed_up_ || full_size_ || paths_per_second_ * small_job_seconds > largest_small_job;
}

void RoundScheduler::skip(RoundPlan plan) {
  // The first kernel has run before any other exercise, so there the exercise is the cause.
  if (plan.kernel != kernels_.front()) plan.exercise = Exercise::compute;
  set_aside(plan);
}

std::string RoundScheduler::set_aside(const RoundPlan& plan) {
  if (plan.exercise != Exercise::compute && !settings_.replay) {
    std::erase(exercises_, plan.exercise);
    std::erase(deck_, plan.exercise);
    return fmt::format("exercise {}", to_string(plan.exercise));
  }
  if (pool_ && plan.kernel == kernels_.front()) {
    pool_.reset();
    paths_per_second_ = 0;
    warmed_up_ = false;
  }
  std::erase(kernels_, plan.kernel);
  return "variant " + plan.kernel.variant;
}

}  // namespace smallptcl::inline stress
