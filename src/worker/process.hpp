// All that workers need of the operating system.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>

namespace smallptcl::inline worker {

/// One end of the link between a worker and its parent.
class Pipe {
 public:
  enum class Status { done, closed, timed_out };

  virtual ~Pipe() = default;
  /// Both move all the bytes, unless the other end closes or `seconds` run out first. They take the
  /// time that they wait from `seconds`, but not time for which this process was suspended. They
  /// call stop_if_interrupted().
  virtual Status write(std::string_view bytes, double& seconds) = 0;
  virtual Status read(char* target, std::size_t count, double& seconds) = 0;
};

/// The argument with which this program is started as a worker.
inline constexpr const char* worker_argument = "--worker";

/// This program, running as a worker. Signals that ask a job to stop do not reach it. It ends,
/// with any children of its own, when this object or this process does.
class Process {
 public:
  /// The worker's environment is this one with `changes`; an empty value removes a variable.
  static std::unique_ptr<Process> start(const std::map<std::string, std::string>& changes);
  virtual ~Process() = default;

  virtual Pipe& pipe() = 0;
  struct End {
    std::string how;            ///< such as "exited with status 1"
    bool from_outside = false;  ///< by a signal that no fault of its own raises
  };
  /// Gives it a moment to end by itself, then kills it.
  virtual End stop(double grace_seconds) = 0;
  /// The end of what it has printed since the last call.
  virtual std::string take_output() = 0;
  /// Leaves it only the processor time that no other process wants.
  virtual void lower_priority() = 0;
  /// Bytes of memory that it has resident; 0 once it has ended.
  virtual std::uint64_t resident_bytes() const = 0;
};

/// In a worker: its end of the pipe. From this call on, the worker ends as soon as its parent's
/// end closes, even while a driver hangs, and where it can it first removes `scratch`.
std::unique_ptr<Pipe> connect_to_parent(const std::string& scratch);

}  // namespace smallptcl::inline worker
