#include "worker/context.hpp"

#include <cstdio>
#include <limits>

#include "opencl/context.hpp"
#include "opencl/errors.hpp"
#include "opencl/inventory.hpp"
#include "util/environment.hpp"
#include "worker/driver_caches.hpp"
#include "worker/stack_trace.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

}  // namespace

Message answer(WorkerContext& context, std::string_view request) {
  Result failure;
  try {
    std::size_t number = 0;
    decode(request, number);
    decode(request, context.device_index);
    Message reply{MessageKind::reply};
    translate_errors([&] { reply.body = services().at(number)(context, request); });
    return reply;
  } catch (const DriverError& error) {
    failure.take(error);
  } catch (const std::bad_alloc&) {
    failure.detail = "a worker ran out of memory";
  } catch (const std::exception& error) {
    failure.detail = fmt::format("smallptcl's own error: {}", error.what());
  }
  return {MessageKind::failure, failure_body(failure)};
}

DeviceContext& WorkerContext::device() {
  if (device_) return *device_;
  device_ = std::make_shared<DeviceContext>(device_at(device_index));
  std::error_code ignored;
  if (!environment_value(move_to_scratch_variable).empty())
    std::filesystem::current_path(environment_value(scratch_variable), ignored);
  return *device_;
}

void WorkerContext::note(std::string_view body) {
  send_message(parent_, MessageKind::note, body, forever);
}

std::vector<Service>& services() {
  static std::vector<Service> table;
  return table;
}

void serve_parent() {
  const std::unique_ptr<Pipe> parent = connect_to_parent(environment_value(scratch_variable));
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // a driver's last words must outlive its crash
  trace_faults();
  WorkerContext context(*parent);
  Message request;
  double seconds = forever;
  while (receive_message(*parent, request, seconds) == Pipe::Status::done) {
    const Message reply = answer(context, request.body);
    send_message(*parent, reply.kind, reply.body, forever);
  }
}

}  // namespace smallptcl::inline worker
