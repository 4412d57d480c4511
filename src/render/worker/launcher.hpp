#pragma once

#include <array>
#include <map>
#include <string>

#include "opencl/command_chain.hpp"
#include "render/worker/film_target.hpp"
#include "tracer/job.hpp"

namespace smallptcl::inline render {

using Counters = std::array<cl_uint, layout::COUNTER_WORDS>;

/// Holds the arguments that all of a job's kernels take (kernels/tracer/launch.cl), and launches
/// them in the variant's shape.
class Launcher {
 public:
  Launcher(const DeviceContext& device, const Job& job, cl::Program program);

  /// Replaces the scene with one for which the program is still right.
  void load_scene(const PackedScene& scene);

  /// Makes sure of room for the kernels' `states` and `queues`.
  void reserve(std::size_t state_bytes, std::size_t queue_bytes);

  /// Enqueues the work-items from work.first_item to work.item_end. Throws DriverError
  /// (unsupported) if the kernel cannot have the variant's work-group size.
  void launch(const std::string& kernel_name, layout::Work work);

  /// Launches, waits, and returns what the launch counted.
  Counters launch_counted(const std::string& kernel_name, const layout::Work& work);

  CommandChain& chain() { return chain_; }
  FilmTarget& film() { return film_; }

 private:
  // NOLINTBEGIN(bugprone-exception-escape): the bindings look their functions up when first called
  struct Scratch {
    cl::Buffer buffer;
    std::size_t bytes = 0;
  };
  struct Entry {
    cl::Kernel kernel;
    std::size_t group = 0;
    bool launched = false;  ///< in groups of that size
  };
  // NOLINTEND(bugprone-exception-escape)
  Entry& entry_named(const std::string& name);

  DeviceContext device_;
  Variant variant_;
  cl::Program program_;
  std::map<std::string, Entry> kernels_;
  CommandChain chain_;
  FilmTarget film_;
  layout::Frame frame_{};
  cl::Memory scene_;
  Scratch states_, queues_;
  cl::Buffer counters_;
};

}  // namespace smallptcl::inline render
