#pragma once

#include <functional>

#include "tracer/command_queue.hpp"

namespace smallptcl::inline tracer {

/// What every word of the film holds until a kernel writes it. No count of samples is as high.
inline constexpr std::uint32_t film_poison = 0xdeadbeef;

/// The tallies in the film of a tile: its own, a guard band of layout::GUARD_TALLIES on each side,
/// and as many more as fill the last row of an image.
std::size_t film_length(std::size_t pixels);

/// Issues the commands that trace a job, and checks what its launches count.
class Launcher {
 public:
  using Progress = std::function<void(std::uint64_t paths)>;

  Launcher(CommandQueue& queue, DeviceInfo device, Job job);

  /// Goes on with another job of the same variant and source, such as a new view or seed.
  void change_job(Job job);

  std::vector<Batch> tiles_of(const Batch& batch) const {
    return cut_into_tiles(job_, limits_, batch);
  }

  /// Leaves one of those tiles in the film. Throws DriverError (fail) if a launch miscounts.
  void trace_tile(const Batch& tile, const Progress& progress);

  const Job& job() const { return job_; }

 private:
  void reserve(Memory memory, std::size_t bytes, MemoryKind kind = MemoryKind::buffer);
  void prepare_film(std::size_t pixels);
  void launch(const std::string& kernel, const layout::Work& work);
  Counters launch_counted(const std::string& kernel, const layout::Work& work);

  void run_streams(layout::Work work, const Progress& progress);
  void learn_pace(const layout::Work& work, const Counters& counters, double seconds);
  void run_wavefront(layout::Work work, const Progress& progress);
  void sum_pixels(const layout::Work& work, const Progress& progress);

  CommandQueue& queue_;
  DeviceInfo info_;
  Job job_;
  LaunchLimits limits_;
  std::array<std::size_t, memory_names.size()> allocated_{};
  double bounces_per_launch_ = 0;  ///< over all slots; learnt from the launches so far
  double quickest_launch_ = 1;     ///< seconds
};

}  // namespace smallptcl::inline tracer
