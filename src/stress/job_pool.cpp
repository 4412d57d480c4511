#include "stress/job_pool.hpp"

#include <algorithm>
#include <chrono>

#include "util/parallel.hpp"
#include "util/stopwatch.hpp"

namespace smallptcl::inline stress {
namespace {

constexpr double first_paths = 192;
constexpr double most_paths = 1 << 29;
/// Past this, jobs grow in steps, so that the device has a fair one while the oracle makes the
/// next.
constexpr double quick_paths = 1 << 24;
constexpr std::size_t most_entries = 32;

}  // namespace

JobPool::JobPool(StressKernel kernel, DeviceInfo device, std::uint32_t seed)
    : kernel_(std::move(kernel)),
      device_(std::move(device)),
      random_(seed),
      paths_wanted_(first_paths) {
  add(first_paths, {});
  oracle_ = std::jthread([this](const std::stop_token& stop) { keep_adding(stop); });
}

void JobPool::fit_to(double paths_per_second) {
  // A GPU reaches its full rate only with several times as many pixels as it has lanes.
  const double job_seconds = device_.kind == DeviceKind::gpu ? 0.2 : 0.08;
  const std::lock_guard lock(mutex_);
  const double paths = std::min(
      {paths_per_second * job_seconds, most_paths, std::max(8 * paths_held_, quick_paths)});
  if (paths < 1.5 * paths_wanted_) return;
  paths_wanted_ = paths;
  asked_.notify_one();
}

bool JobPool::fitted() {
  const std::lock_guard lock(mutex_);
  return paths_held_ == paths_wanted_;
}

std::vector<KnownJob> JobPool::take(std::size_t count) {
  const std::lock_guard lock(mutex_);
  std::vector<KnownJob> jobs;
  while (jobs.size() < std::min(count, entries_.size())) {
    jobs.push_back(entries_.front());
    entries_.pop_front();
    entries_.emplace_back(jobs.back()).fresh = false;
  }
  return jobs;
}

void JobPool::add(double paths, const std::stop_token& stop) {
  const Picture picture = picture_of(paths, 1024, static_cast<std::uint32_t>(random_()));
  KnownJob known{job_for(kernel_, picture.view, device_), picture.samples};
  const unsigned threads = std::max(usable_cores() / 2, 1U);
  known.digest = digest_of(expected_film(known.job, picture.samples, threads, stop).pixels);
  if (stop.stop_requested()) return;

  const std::lock_guard lock(mutex_);
  if (paths != paths_held_) entries_.clear();
  paths_held_ = paths;
  if (entries_.size() == most_entries) entries_.pop_back();
  entries_.push_front(std::move(known));
}

void JobPool::keep_adding(const std::stop_token& stop) {
  // With jobs of the right size in hand, the oracle leaves a CPU device nearly all of its cores.
  const double rest_per_work = device_.kind == DeviceKind::gpu ? 1 : 9;
  for (double rest = 1;;) {
    std::unique_lock lock(mutex_);
    asked_.wait_for(lock, stop, std::chrono::duration<double>(rest),
                    [&] { return paths_held_ != paths_wanted_; });
    if (stop.stop_requested()) return;
    const double paths = paths_wanted_;
    lock.unlock();
    const Stopwatch watch;
    add(paths, stop);
    rest = std::max(watch.seconds() * rest_per_work, 0.25);
  }
}

}  // namespace smallptcl::inline stress
