#include "verify/case_queue.hpp"

#include <algorithm>
#include <numeric>
#include <thread>

#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "verify/reruns.hpp"

namespace smallptcl::inline verify {
namespace {

/// About how many cases a worker runs in the seconds that a GPU's driver takes to start.
constexpr std::size_t cases_in_a_start = 10;
/// In case the other workers hang.
constexpr double longest_wait_for_others = 10;
/// Starts wait for each other in the driver. A little apart, the first are ready much sooner.
constexpr double seconds_between_starts = 0.1, latest_start = 2;

/// Probes come early, so that the processes for their reruns start while other work goes on. Build
/// options end a case's process, and after the last cases no new one is needed.
enum class Turn { longest, slow, probe, tracer, probe_with_options, tracer_with_options };

Turn turn_of(const Case& test) {
  if (const auto* const probe = std::get_if<Probe>(&test.what))
    return are_plain(probe->programs[0].options) ? Turn::probe : Turn::probe_with_options;
  const auto* const tracer = std::get_if<TracerCase>(&test.what);
  if (tracer == nullptr) return Turn::slow;
  const Variant variant = parse_variant(tracer->variant, {}, {});
  if (variant.lanes() > 8 || variant.is("build=unoptimised")) return Turn::longest;
  if (variant.lanes() > 1 || !variant.is("build=plain") || !variant.is("batch=short"))
    return Turn::slow;
  return variant[Axis::math].options.empty() ? Turn::tracer : Turn::tracer_with_options;
}

}  // namespace

CaseQueue::CaseQueue(std::span<const Case> cases, const std::vector<Device>& devices)
    : devices_(devices), order_(cases.size()), progress_(devices.size()) {
  std::vector<Turn> turns(cases.size());
  std::ranges::transform(cases, turns.begin(), turn_of);
  std::iota(order_.begin(), order_.end(), 0);
  std::ranges::stable_sort(order_, {}, [&](std::size_t index) { return turns[index]; });
  with_options_ = std::ranges::count_if(turns, [](Turn turn) { return turn > Turn::tracer; });
}

std::size_t CaseQueue::cases_left(const Progress& progress) const {
  return order_.size() - std::min(progress.taken.load(), order_.size());
}

/// Whether the busy workers will have taken the cases that are left before a new process is ready.
bool CaseQueue::others_suffice(const Progress& progress) const {
  const std::size_t left = cases_left(progress);
  return std::min(left, with_options_) <= progress.busy && left <= cases_in_a_start * progress.busy;
}

void CaseQueue::delay_start(WorkerSlot::ProcessState state, Progress& progress) const {
  if (state == WorkerSlot::ProcessState::kept) return;
  const bool first = state == WorkerSlot::ProcessState::none_yet;
  const double most =
      first
          ? std::min(seconds_between_starts * static_cast<double>(progress.workers++), latest_start)
          : longest_wait_for_others;
  const Stopwatch watch;
  while (watch.seconds() < most && cases_left(progress) > 0 && !interrupted() &&
         (first || others_suffice(progress)))
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

bool CaseQueue::give_next(WorkerSlot& slot,
                          const std::function<void(WorkerSlot&, std::size_t)>& run) {
  Progress& progress = progress_[slot.device_number()];
  if (devices_[slot.device_number()].info.kind == DeviceKind::gpu)
    delay_start(slot.process_state(), progress);
  const std::size_t turn = progress.taken++;
  if (turn >= order_.size()) return false;
  const std::size_t keeps_process = turn + with_options_ < order_.size() ? 1 : 0;
  progress.busy += keeps_process;
  run(slot, order_[turn]);
  progress.busy -= keeps_process;
  return true;
}

}  // namespace smallptcl::inline verify
