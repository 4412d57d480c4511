#include "worker/context.hpp"

#include <cstdio>
#include <limits>

#include "opencl/context.hpp"
#include "opencl/errors.hpp"
#include "opencl/inventory.hpp"
#include "util/environment.hpp"
#include "worker/driver_caches.hpp"
#include "worker/protocol.hpp"

namespace smallptcl::inline worker {
namespace {

constexpr double forever = std::numeric_limits<double>::infinity();

Message answer(WorkerContext& context, std::string_view request) {
  Failure failure;
  try {
    std::string name;
    decode(request, name);
    decode(request, context.device_index);
    Message reply{MessageKind::reply};
    translate_errors([&] { reply.body = services().at(name)(context, request); });
    return reply;
  } catch (const DriverError& error) {
    failure = {error.verdict(), error.what(), error.log()};
  } catch (const std::bad_alloc&) {
    failure = {Verdict::inconclusive, "a worker ran out of memory"};
  } catch (const std::exception& error) {
    failure = {Verdict::inconclusive, fmt::format("smallptcl's own error: {}", error.what())};
  }
  return {MessageKind::failure, encoded(failure)};
}

}  // namespace

DeviceContext& WorkerContext::device() {
  if (!device_) device_ = std::make_shared<DeviceContext>(device_at(device_index));
  return *device_;
}

void WorkerContext::note(std::string_view body) {
  send_message(parent_, MessageKind::note, body, forever);
}

std::map<std::string, Service, std::less<>>& services() {
  static std::map<std::string, Service, std::less<>> table;
  return table;
}

void serve_parent() {
  const std::unique_ptr<Pipe> parent = connect_to_parent(environment_value(scratch_variable));
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // a driver's last words must outlive its crash
  WorkerContext context(*parent);
  Message request;
  double patience = forever;
  while (receive_message(*parent, request, patience) == Pipe::Status::done) {
    const Message reply = answer(context, request.body);
    send_message(*parent, reply.kind, reply.body, forever);
  }
}

}  // namespace smallptcl::inline worker
