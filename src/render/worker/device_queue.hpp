#pragma once

#include <map>

#include <memory>
#include "opencl/command_chain.hpp"
#include "tracer/command_queue.hpp"

namespace smallptcl::inline render {

/// Runs a job's commands on a device in this process. Calls may throw cl::Error.
class DeviceQueue : public CommandQueue {
 public:
  DeviceQueue(const DeviceContext& device, const Variant& variant, cl::Program program);

  void allocate(Memory memory, MemoryKind kind, std::size_t bytes,
                std::string_view contents) override;
  void fill(Memory memory, std::size_t bytes, std::uint32_t word) override;
  void write(Memory memory, std::string_view bytes, bool blocks) override;
  /// Throws DriverError (unsupported) if the kernel cannot have the variant's work-group size.
  void launch(const std::string& kernel_name,
              const std::function<Launch(std::size_t)>& in_groups) override;
  void wait() override { chain_.wait(); }
  Counters read_counters() override;

  /// Reads part of the memory, which in an image is whole rows.
  void read(Memory memory, std::size_t offset, std::span<std::byte> target);

  const cl::Memory& operator[](Memory memory) const {
    return memory_.at(static_cast<std::size_t>(memory));
  }
  CommandChain& chain() { return chain_; }

 private:
  // NOLINTNEXTLINE(bugprone-exception-escape): the bindings look their functions up when called
  struct Entry {
    cl::Kernel kernel;
    std::size_t group = 0;
    bool launched = false;  ///< in groups of that size
  };
  Entry& entry_named(const std::string& name);
  bool is_image(Memory memory) const { return images_.at(static_cast<std::size_t>(memory)); }

  DeviceContext device_;
  Variant variant_;
  cl::Program program_;
  std::map<std::string, Entry> kernels_;
  CommandChain chain_;
  std::array<cl::Memory, memory_names.size()> memory_;
  std::array<std::shared_ptr<char>, memory_names.size()> svm_;
  std::array<bool, memory_names.size()> images_{};
};

}  // namespace smallptcl::inline render
