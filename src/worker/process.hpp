// All that workers need of the operating system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace smallptcl {

/// One end of the link between a worker and its parent.
class Pipe {
 public:
  enum class Status { done, closed, timed_out };

  virtual ~Pipe() = default;
  /// Both move all the bytes, unless the other end closes or `seconds` pass first.
  virtual Status write(std::string_view bytes, double seconds) = 0;
  virtual Status read(char* target, std::size_t count, double seconds) = 0;
};

/// The argument with which this program is started as a worker.
inline constexpr const char* worker_argument = "--worker";

/// This program, running as a worker. It is out of reach of the terminal's Ctrl-C, and ends, with
/// any children of its own, when this object or this process does.
class Process {
 public:
  /// The worker's environment is this one with `changes`; an empty value removes a variable.
  static std::unique_ptr<Process> start(const std::map<std::string, std::string>& changes);
  virtual ~Process() = default;

  virtual Pipe& pipe() = 0;
  /// Gives it a moment to end by itself, then kills it. Says how it ended: "exited with status 1".
  virtual std::string stop(double grace_seconds) = 0;
  /// The end of what it has printed since the last call.
  virtual std::string take_output() = 0;
  /// Bytes of memory that it has resident; 0 once it has ended.
  virtual std::uint64_t resident_bytes() const = 0;
};

/// In a worker: its end of the pipe. From this call on, the worker ends as soon as its parent's
/// end closes, even while a driver hangs.
std::unique_ptr<Pipe> connect_to_parent();

}  // namespace smallptcl
