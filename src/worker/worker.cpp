#include "worker/worker.hpp"

#include <utility>

#include "util/environment.hpp"
#include "worker/blame.hpp"
#include "worker/protocol.hpp"
#include "worker/registry.hpp"

namespace smallptcl::inline worker {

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

std::unique_ptr<Worker::Running> Worker::start() const {
  auto running = std::make_unique<Running>();
  std::map<std::string, std::string> changes = environment_for(device_.driver);
  changes.insert(device_.driver.variables.begin(), device_.driver.variables.end());
  if (!caches_) changes.merge(running->scratch.emplace().environment());
  changes.emplace(scratch_variable, "");
  running->process = Process::start(changes);
  return running;
}

std::string Worker::exchange(std::string_view name, std::string_view request, Deadline deadline,
                             const NoteHandler& on_note) {
  // Held here, the process ends with any exception.
  std::unique_ptr<Running> running = running_ ? std::move(running_) : start();
  Process& process = *running->process;

  Message message;
  double left = deadline.seconds;
  Pipe::Status status = send_message(process.pipe(), MessageKind::request, request, left);
  while (status == Pipe::Status::done) {
    status = receive_message(process.pipe(), message, left);
    if (status != Pipe::Status::done || message.kind != MessageKind::note) break;
    if (on_note) on_note(message.body);
    if (deadline.renewed_by_notes) left = deadline.seconds;
  }

  if (status == Pipe::Status::timed_out) {
    process.stop(0);
    blame(Verdict::timeout,
          fmt::format("the driver hung for {:.3g} s while {}", deadline.seconds, name),
          process.take_output());
  }
  if (status == Pipe::Status::closed) {
    const Process::End end = process.stop(5);
    if (end.from_outside) {
      throw HostError(
          fmt::format("a worker was ended from outside while {}: it {}", name, end.how));
    }
    blame(Verdict::crash, fmt::format("the driver crashed while {}: its process {}", name, end.how),
          process.take_output());
  }
  if (message.kind != MessageKind::reply) {
    const Result failure = read_failure(message.body);
    if (failure.verdict == Verdict::inconclusive) throw HostError(failure.detail);
    blame(failure.verdict, failure.detail, failure.log + process.take_output());
  }
  output_ = process.take_output();
  running_ = std::move(running);
  return std::move(message.body);
}

}  // namespace smallptcl::inline worker
