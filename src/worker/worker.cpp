#include "worker/worker.hpp"

#include <utility>

#include "core/environment.hpp"
#include "core/stopwatch.hpp"
#include "worker/protocol.hpp"
#include "worker/registry.hpp"

namespace smallptcl {

std::map<std::string, std::string> environment_for(const Driver& driver) {
#ifdef _WIN32
  if (driver.library == windows_loader) return {{"SMALLPTCL_WORKER_DRIVER", ""}};
  return {{"SMALLPTCL_WORKER_DRIVER", driver.library}, {"OCL_ICD_FILENAMES", driver.library}};
#else
  // ocl-icd takes a library in OCL_ICD_VENDORS. Khronos' loader finds no folder of that name, and
  // takes the library from OCL_ICD_FILENAMES.
  std::map<std::string, std::string> changes{{"OCL_ICD_VENDORS", driver.library},
                                             {"OCL_ICD_FILENAMES", driver.library}};
  if (!driver.preload.empty()) {
    changes["LD_PRELOAD"] = environment_value("LD_PRELOAD") + ":" + driver.preload;
  }
  return changes;
#endif
}

Worker::Worker(Device device) : device_(std::move(device)) {}

std::string Worker::exchange(std::string_view name, std::string_view request, Deadline deadline,
                             const NoteHandler& on_note) {
  // Held here, the process ends with any exception that does not hand it back.
  std::unique_ptr<Process> process =
      process_ ? std::move(process_) : Process::start(environment_for(device_.driver));

  Stopwatch watch;
  Message message;
  Pipe::Status status =
      send_message(process->pipe(), MessageKind::request, request, deadline.seconds);
  while (status == Pipe::Status::done) {
    const double left = deadline.seconds - watch.seconds();
    status = left > 0 ? receive_message(process->pipe(), message, left) : Pipe::Status::timed_out;
    if (status != Pipe::Status::done || message.kind != MessageKind::note) break;
    if (on_note) on_note(message.body);
    if (deadline.renewed_by_notes) watch = {};
  }

  if (status == Pipe::Status::timed_out) {
    process->stop(0);
    throw DriverError(Verdict::timeout,
                      fmt::format("the driver hung for {:.3g} s while {}", deadline.seconds, name),
                      process->take_output());
  }
  if (status == Pipe::Status::closed) {
    const std::string end = process->stop(5);
    throw DriverError(Verdict::crash,
                      fmt::format("the driver crashed while {}: its process {}", name, end),
                      process->take_output());
  }
  if (message.kind != MessageKind::reply) {
    const Failure failure = read_failure(message.body);
    const std::string log = failure.log + process->take_output();
    if (!is_fault(failure.verdict)) process_ = std::move(process);
    throw DriverError(failure.verdict, failure.message, log);
  }
  output_ = process->take_output();
  process_ = std::move(process);
  return std::move(message.body);
}

}  // namespace smallptcl
