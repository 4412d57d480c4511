#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <variant>

#include "tracer/plan.hpp"

namespace smallptcl::inline tracer {

/// The memory that a job's kernels take (kernels/tracer/launch.cl).
enum class Memory : std::uint8_t { scene, film, states, queues, counters };

inline constexpr std::array memory_names{"scene", "film", "states", "queues", "counters"};

/// A buffer; shared virtual memory, which only kernels read; or an image of layout::IMAGE_WIDTH
/// texels a row, each of four floats or four words.
enum class MemoryKind : std::uint8_t { buffer, svm, float_image, word_image };

inline constexpr std::size_t image_row_bytes = layout::IMAGE_WIDTH * sizeof(Row);

using Counters = std::array<std::uint32_t, layout::COUNTER_WORDS>;

struct Launch {
  layout::Work work;
  LaunchShape shape;
  std::array<std::variant<Memory, std::string>, 7> arguments;  ///< a string is a value's bytes
};

/// Takes the commands that trace a tile, each to follow the one before. A device runs them, and a
/// recording writes them down.
class CommandQueue {
 public:
  virtual ~CommandQueue() = default;

  /// Makes the memory anew. With `contents`, kernels only read it.
  virtual void allocate(Memory memory, MemoryKind kind, std::size_t bytes,
                        std::string_view contents = {}) = 0;
  /// Sets each word of its first bytes, which in an image are whole rows.
  virtual void fill(Memory memory, std::size_t bytes, std::uint32_t word) = 0;
  /// Writes a buffer's first bytes. Unless it `blocks`, they must outlive the command.
  virtual void write(Memory memory, std::string_view bytes, bool blocks) = 0;
  /// `in_groups` gives the launch for the size of work-group that the kernel can have.
  virtual void launch(const std::string& kernel,
                      const std::function<Launch(std::size_t group)>& in_groups) = 0;
  virtual void wait() = 0;
  /// What the last launch has counted.
  virtual Counters read_counters() = 0;
};

}  // namespace smallptcl::inline tracer
