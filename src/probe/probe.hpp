// A probe as plain data: all that a host program needs to run and judge it. docs/probes.md has
// the file format.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "opencl/capabilities.hpp"
#include "opencl/program_source.hpp"
#include "probe/image_formats.hpp"
#include "probe/value.hpp"

namespace smallptcl::inline probe {

inline constexpr std::size_t max_probe_file_bytes = std::size_t{32} << 20;
inline constexpr std::size_t max_probe_memory_bytes = std::size_t{64} << 20;  ///< over all values
inline constexpr std::size_t max_probe_expected = std::size_t{1} << 22;

/// A buffer with expected values is a sub-buffer, with this much poison before and after it.
inline constexpr std::size_t probe_guard_bytes = 4096;

/// One number for each dimension.
using Shape = std::vector<std::uint64_t>;

/// A buffer or an image, which kernels may read and write.
struct ProbeMemory {
  std::string name;
  std::string bytes;               ///< before the first step; an image's rows have no gaps
  std::vector<Expected> expected;  ///< after the last step, by rising offset
  Shape pixels;                    ///< empty for a buffer
  std::uint32_t format = 0;        ///< in image_formats()
  bool array = false;              ///< the last number of `pixels` counts images
  std::string over;                ///< the buffer whose first bytes are the pixels of this 1D image
  bool fenced = false;  ///< host memory (CL_MEM_USE_HOST_PTR) that ends at an inaccessible page
  bool svm = false;     ///< coarse-grained shared virtual memory

  bool is_image() const { return !pixels.empty(); }
  /// An image's pixels, or a buffer's bytes.
  Shape whole() const { return is_image() ? pixels : Shape{bytes.size()}; }
  /// As in cl_image_desc.
  std::uint32_t image_type() const;
  /// The bytes of poison on each side of it.
  std::size_t guard() const {
    return is_image() || fenced || expected.empty() ? 0 : probe_guard_bytes;
  }
  auto fields() {
    return std::tie(name, bytes, expected, pixels, format, array, over, fenced, svm);
  }
  bool operator==(const ProbeMemory&) const = default;
};

/// The words for each setting of a sampler, in the order of OpenCL's constants.
inline constexpr std::array<std::string_view, 3> sampler_words{
    "unnormalised normalised", "none clamp-to-edge clamp repeat mirrored-repeat", "nearest linear"};

struct ProbeArgument {
  /// An `address` is that of shared virtual memory, as a ulong.
  enum class Kind : std::uint8_t { memory, value, local, sampler, address };
  Kind kind = Kind::value;
  /// Of memory or an address, the index in Probe::memory. Of local memory, its bytes.
  std::uint32_t number = 0;
  /// Of a value: a scalar, a vector or a struct. Of a sampler: an index into each of sampler_words.
  std::string bytes;

  bool names_memory() const { return kind == Kind::memory || kind == Kind::address; }
  auto fields() { return std::tie(kind, number, bytes); }
  bool operator==(const ProbeArgument&) const = default;
};

/// One command on one of the probe's queues, or one act of the host's.
struct ProbeStep {
  enum class Kind : std::uint8_t {
    launch,   ///< `kernel` of `program`, with `arguments`, over `size` work-items from `offset`
    write,    ///< `bytes` to `size` bytes or pixels of `target` from `offset`
    fill,     ///< the same, with `bytes` as a buffer's pattern or an image's colour
    copy,     ///< the same, with what `source` has at `from`
    marker,   ///< completes when `after` has, or else all earlier commands
    barrier,  ///< the same, and holds up later ones
    flush,    ///< a marker, after which the queue is flushed
    event,    ///< a user event
    signal    ///< the host waits for `after`, and completes the user event of the step `source`
  };
  Kind kind = Kind::launch;
  std::uint32_t program = 0;  ///< in Probe::programs
  std::string kernel;
  std::vector<ProbeArgument> arguments;
  Shape size, offset, local;  ///< a launch may leave `offset` and `local` empty, for null
  std::uint32_t target = 0, source = 0;  ///< in Probe::memory
  std::string bytes;
  Shape from;
  Shape pitch, from_pitch;  ///< of a rectangle in a buffer: the bytes of a row, and of a slice
  std::vector<std::uint32_t> after;  ///< the steps that it waits for
  std::uint32_t queue = 0;
  std::uint32_t line = 0;  ///< in the file

  bool has_target() const {
    return kind == Kind::write || kind == Kind::fill || kind == Kind::copy;
  }
  bool is_command() const { return kind != Kind::event && kind != Kind::signal; }
  auto fields() {
    return std::tie(kind, program, kernel, arguments, size, offset, local, target, source, bytes,
                    from, pitch, from_pitch, after, queue, line);
  }
};

/// As their directives are named.
inline constexpr std::array<std::string_view, 9> step_names{
    "launch", "write", "fill", "copy", "marker", "barrier", "flush", "event", "signal"};

inline constexpr std::uint32_t max_probe_queues = 4;

struct Probe {
  std::string file;  ///< as messages name it
  std::string text;  ///< the whole file and those that it includes, with plain line ends
  std::string rule;  ///< of the specification
  std::vector<std::string> needs;  ///< those of @needs, and those that its values imply
  /// Usually one, of one unit. Directives are blanked out, and lines keep their numbers.
  std::vector<ProgramSource> programs;
  std::vector<ProbeMemory> memory;
  std::vector<ProbeStep> steps;
  std::vector<std::string> output;  ///< the lines that its kernels must print
  bool out_of_order = false;
  bool only_in_full = false;  ///< it is not among the default cases
  bool from_user = false;     ///< so that a slip in it is not laid to a driver

  /// Also raises the version of OpenCL C for its programs, if the need calls for that.
  void add_need(const std::string& word);
  bool expects_anything() const;
};

struct ParseOptions {
  /// The bytes of a file that the probe names, by its path; none if there is no such file.
  std::function<std::optional<std::string>(const std::string& path)> read = [](const std::string&) {
    return std::nullopt;
  };
  bool may_expect_nothing = false;
};

/// Throws bad_input, as "FILE:LINE: cause". Refuses a probe that would pass if nothing ran.
Probe parse_probe(std::string_view text, const std::string& file, const ParseOptions& options = {});

/// A file that parse_probe() reads back as the same probe. Ignores `file`, `text` and `line`.
std::string to_text(const Probe& probe);

/// The lines of one directive, whose name is the first word.
std::string directive_text(const std::vector<std::string>& words);

/// Probe::needs, with what its memory, source and options imply: also "round-to-nearest", and
/// "-cl-std=CL1.2" for a version of the language.
std::vector<std::string> all_needs(const Probe& probe);

/// Why the device cannot run the probe.
Lack lacking_for(const Probe& probe, const DeviceInfo& device);

}  // namespace smallptcl::inline probe
