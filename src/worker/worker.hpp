#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "opencl/capabilities.hpp"
#include "worker/context.hpp"
#include "worker/driver_caches.hpp"
#include "worker/process.hpp"

namespace smallptcl::inline worker {

/// An OpenCL driver library.
struct Driver {
  std::string library;  ///< a path, or a name for the system to find
  std::string preload;  ///< a C++ runtime of its own that it needs loaded first; usually empty
  std::string file;     ///< where the system found the library; empty if that is not known
  std::map<std::string, std::string> variables;  ///< that its workers get beyond our own
  std::string build;  ///< a digest of that file, which tells two builds of one version apart
};

/// A device, as far as the parent knows it.
struct Device {
  Driver driver;
  std::uint32_t index_in_driver = 0;
  std::uint32_t index = 0;  ///< among all that were found; what --device takes
  DeviceInfo info;
  std::string host;  ///< the machine, if it was read from a report
};

/// The environment in which either ICD loader shows only this driver.
std::map<std::string, std::string> environment_for(const Driver& driver);

/// The seconds after which a driver has hung, unless the user says otherwise.
inline constexpr double default_timeout = 300;

struct Deadline {
  double seconds = 0;
  bool renewed_by_notes = false;  ///< bounds each silence, not the whole request
};

/// A process that runs one driver, so that the driver's crashes and hangs are results.
class Worker {
 public:
  using NoteHandler = std::function<void(std::string_view body)>;

  explicit Worker(Device device);

  /// Has the worker serve a request (see context.hpp). Throws DriverError for a failure, a crash
  /// or a missed deadline, and HostError for trouble that is not the driver's. Any exception ends
  /// the process; the next call starts a fresh one.
  template <class Request>
  ReplyTo<Request> call(const Request& request, Deadline deadline,
                        const NoteHandler& on_note = {}) {
    std::string body = encoded(request_number<Request>);
    encode(body, device_.index_in_driver);
    encode(body, request);
    return decoded<ReplyTo<Request>>(exchange(Request::name, body, deadline, on_note));
  }

  /// Ends the process, and with it whatever state the driver is in.
  void stop() { running_.reset(); }
  void lower_priority() {
    if (running_) running_->process->lower_priority();
  }
  bool running() const { return running_ != nullptr; }

  /// Lets the driver use its caches, from the next process on. Otherwise it has none.
  void allow_caches() { caches_ = true; }

  const Device& device() const { return device_; }
  /// What the driver printed during the last call that succeeded.
  const std::string& output() const { return output_; }
  std::uint64_t resident_bytes() const {
    return running_ ? running_->process->resident_bytes() : 0;
  }

 private:
  std::string exchange(std::string_view name, std::string_view request, Deadline deadline,
                       const NoteHandler& on_note);

  struct Running {
    std::optional<ScratchFolder> scratch;
    std::unique_ptr<Process> process;
  };
  std::unique_ptr<Running> start() const;

  Device device_;
  bool caches_ = false;
  std::unique_ptr<Running> running_;
  std::string output_;
};

}  // namespace smallptcl::inline worker
