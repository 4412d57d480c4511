// A probe as plain data: all that a host program needs to run and judge it. docs/probes.md has
// the file format.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "opencl/capabilities.hpp"
#include "opencl/program_source.hpp"
#include "probe/value.hpp"

namespace smallptcl::inline probe {

inline constexpr std::size_t max_probe_file_bytes = std::size_t{32} << 20;
inline constexpr std::size_t max_probe_memory_bytes = std::size_t{64} << 20;  ///< over all values
inline constexpr std::size_t max_probe_expected = std::size_t{1} << 22;

/// A buffer with expected values is a sub-buffer, with this much poison before and after it.
inline constexpr std::size_t probe_guard_bytes = 4096;

struct ImageFormat {
  std::string_view name;
  std::uint32_t order, channel_type;  ///< as in cl_image_format
  std::uint32_t pixel_bytes;
};

/// The formats that every device with images has, but that the embedded profile may lack bgra8.
std::span<const ImageFormat> image_formats();

/// A buffer or a 2D image, which kernels may read and write.
struct ProbeMemory {
  std::string name;
  std::string bytes;                    ///< before the first step; an image's rows have no gaps
  std::vector<Expected> expected;       ///< after the last step, by rising offset
  std::uint32_t width = 0, height = 0;  ///< 0 for a buffer
  std::uint32_t format = 0;             ///< in image_formats()
  bool fenced = false;  ///< host memory (CL_MEM_USE_HOST_PTR) that ends at an inaccessible page

  bool is_image() const { return width > 0; }
  /// The bytes of poison on each side of it.
  std::size_t guard() const {
    return is_image() || fenced || expected.empty() ? 0 : probe_guard_bytes;
  }
  auto fields() { return std::tie(name, bytes, expected, width, height, format, fenced); }
  bool operator==(const ProbeMemory&) const = default;
};

struct ProbeArgument {
  enum class Kind : std::uint8_t { memory, value, local };
  Kind kind = Kind::value;
  std::uint32_t number = 0;  ///< of memory, its index in Probe::memory; of local, its bytes
  std::string bytes;         ///< of a value: a scalar, a vector or a struct

  auto fields() { return std::tie(kind, number, bytes); }
  bool operator==(const ProbeArgument&) const = default;
};

/// One command on the probe's queue.
struct ProbeStep {
  enum class Kind : std::uint8_t {
    launch,  ///< `kernel` of `program`, with `arguments`, over `size` work-items from `offset`
    write,   ///< `bytes` to `size` bytes or pixels of `target` from `offset`
    fill,    ///< the same, with `bytes` as a buffer's pattern or an image's colour
    copy     ///< all of `source` to `target`, of which at most one is an image
  };
  Kind kind = Kind::launch;
  std::uint32_t program = 0;  ///< in Probe::programs
  std::string kernel;
  std::vector<ProbeArgument> arguments;
  /// One number for each dimension. A launch may leave `offset` and `local` empty, for null.
  std::vector<std::uint64_t> size, offset, local;
  std::uint32_t target = 0, source = 0;  ///< in Probe::memory
  std::string bytes;
  std::vector<std::uint32_t> after;  ///< on an out-of-order queue, the steps that it waits for
  std::uint32_t line = 0;            ///< in the file

  auto fields() {
    return std::tie(kind, program, kernel, arguments, size, offset, local, target, source, bytes,
                    after, line);
  }
};

struct Probe {
  std::string file;                ///< as messages name it
  std::string text;                ///< the whole file, with plain line ends
  std::string rule;                ///< of the specification
  std::vector<std::string> needs;  ///< those of @needs, and those that its values imply
  /// Usually one, of one unit. Directives are blanked out, and lines keep their numbers.
  std::vector<ProgramSource> programs;
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  bool out_of_order = false;
  bool from_user = false;  ///< so that a slip in it is not laid to a driver

  void add_need(const std::string& word);
};

/// Throws bad_input, as "FILE:LINE: cause". Refuses a probe that would pass if nothing ran.
Probe parse_probe(std::string_view text, const std::string& file);

/// A file that parse_probe() reads back as the same probe. Ignores `file`, `text` and `line`.
std::string to_text(const Probe& probe);

/// The lines of one directive, whose name is the first word.
std::string directive_text(const std::vector<std::string>& words);

/// Probe::needs, with what its memory, source and options imply: also "round-to-nearest", and
/// "-cl-std=CL1.2" for a version of the language.
std::vector<std::string> all_needs(const Probe& probe);

/// Why the device cannot run the probe.
Lack lacking_for(const Probe& probe, const DeviceInfo& device);

/// Whether `@needs` takes this word.
bool is_probe_need(std::string_view word);

}  // namespace smallptcl::inline probe
