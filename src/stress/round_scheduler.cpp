#include "stress/round_scheduler.hpp"

#include <algorithm>

namespace smallptcl {
namespace {

constexpr std::size_t jobs_in_round = 4;
constexpr double driver_round_seconds = 0.25;
constexpr double small_job_seconds = 0.02;
constexpr double largest_small_job = 24'576;  // paths

/// Between them they have every shape of loop, the tree, sampled lights, barriers and atomics.
/// All but `default` keep the paths' digests, which show errors that leave a pixel as it was.
std::vector<Subject> subjects_for(const StressSettings& settings) {
  if (settings.replay) return {settings.replay->subject};
  if (!settings.variant.empty()) return {{settings.variant, "cornell"}};
  std::vector<Subject> subjects{{"default+trail=on", "cornell"},
                                {"default", "cornell"},
                                {"baseline", "cornell"},
                                {"default+trail=on+queue=out-of-order", "spheres"},
                                {"loop=wavefront+sums=atomic", "lamps"},
                                {"loop=regenerating+storage=constant+build=binary", "glass"}};
  // A burn-in runs the very kernel that bench times.
  if (!settings.mixed) std::swap(subjects[0], subjects[1]);
  return subjects;
}

}  // namespace

Mix::Mix(const StressSettings& settings, DeviceInfo device, std::uint64_t memory)
    : settings_(settings), device_(std::move(device)), memory_(memory), random_(settings.seed) {
  for (const Subject& subject : subjects_for(settings)) {
    const Job job = job_for(subject, {}, device_);
    const Lack lacking = lacking_for(job.variant, device_, traits_of(job.scene));
    if (!lacking) subjects_.push_back(subject);
    if (!lacking_) lacking_ = lacking;
  }
  if (!subjects_.empty()) lacking_ = {};
  for (std::size_t i = 1; settings.mixed && i < exercise_names.size(); ++i) {
    exercises_.push_back(static_cast<Exercise>(i));
  }
}

std::optional<Turn> Mix::next(double seconds_in) {
  if (subjects_.empty()) return {};
  if (const std::optional<RoundPlan>& plan = settings_.replay) {
    for (KnownJob& known : replayed_) known.fresh = false;
    if (replayed_.empty()) replayed_ = confirm(*plan, device_);
    return Turn{*plan, {plan->exercise, replayed_, driver_round_seconds, memory_}};
  }
  // Short rounds let a short run see everything; a GPU idles for tens of milliseconds between two.
  const bool gpu = device_.kind == DeviceKind::gpu;
  const double seconds = gpu && exercises_.empty()
                             ? std::clamp(seconds_in / 3, 0.05, 6.0)
                             : std::clamp(seconds_in / 10, 0.05, gpu ? 1 : 0.5);
  computed_last_ = !computed_last_ || exercises_.empty() || !warmed_up_;
  return computed_last_ ? compute_turn(seconds)
                        : driver_turn(std::min(seconds, driver_round_seconds));
}

Turn Mix::compute_turn(double seconds) {
  const Subject& subject = subjects_.front();
  if (!feed_) feed_ = std::make_unique<Feed>(subject, device_, random_());
  full_size_ = feed_->fitted() && paths_per_second_ > 0;
  const std::size_t count = compute_queues(device_);
  Turn turn{{Exercise::compute, subject}, {Exercise::compute, feed_->take(count), seconds}};
  for (const KnownJob& known : turn.round.jobs) {
    turn.plan.shots.push_back({known.job.scene.view, known.samples});
  }
  return turn;
}

Turn Mix::driver_turn(double seconds) {
  if (deck_.empty()) {
    deck_ = exercises_;
    // std::shuffle would give another order with another standard library.
    for (std::size_t i = 1; i < deck_.size(); ++i) std::swap(deck_[i], deck_[random_() % (i + 1)]);
  }
  RoundPlan plan{deck_.back()};
  deck_.pop_back();
  const std::size_t in_play = std::min(rebuilds_ + 1, subjects_.size());
  plan.subject = subjects_[plan.exercise == Exercise::rebuild ? ++rebuilds_ % subjects_.size()
                                                              : random_() % in_play];

  // These jobs are small enough for the oracle to confirm on the spot.
  double most_paths = largest_small_job / 2;
  std::uint32_t most_samples = 4;
  if (plan.exercise == Exercise::tiny || plan.exercise == Exercise::memory) {
    most_paths = plan.exercise == Exercise::tiny ? 1200 : largest_small_job;
    most_samples = 1;
  }
  while (plan.shots.size() < jobs_in_round) {
    plan.shots.push_back(shot_of(std::min(paths_per_second_ * small_job_seconds, most_paths),
                                 most_samples, static_cast<std::uint32_t>(random_())));
  }
  return {plan, {plan.exercise, confirm(plan, device_), seconds, memory_}};
}

void Mix::learn(const RoundResult& compute) {
  if (!feed_) return;
  paths_per_second_ = static_cast<double>(compute.paths) / compute.seconds;
  feed_->fit_to(paths_per_second_);
  full_size_ = full_size_ && feed_->fitted();
  warmed_up_ =
      warmed_up_ || full_size_ || paths_per_second_ * small_job_seconds > largest_small_job;
}

void Mix::skip(RoundPlan plan) {
  // The first subject has run before any other exercise, so there the exercise is the cause.
  if (plan.subject != subjects_.front()) plan.exercise = Exercise::compute;
  set_aside(plan);
}

std::string Mix::set_aside(const RoundPlan& plan) {
  if (plan.exercise != Exercise::compute && !settings_.replay) {
    std::erase(exercises_, plan.exercise);
    std::erase(deck_, plan.exercise);
    return fmt::format("exercise {}", to_string(plan.exercise));
  }
  if (feed_ && plan.subject == subjects_.front()) {
    feed_.reset();
    paths_per_second_ = 0;
    warmed_up_ = false;
  }
  std::erase(subjects_, plan.subject);
  return "variant " + plan.subject.variant;
}

}  // namespace smallptcl
