// The inside of a worker.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <typeindex>
#include <vector>

#include "worker/protocol.hpp"
#include "worker/wire.hpp"

namespace smallptcl::inline opencl {
struct DeviceContext;
}

namespace smallptcl::inline worker {

/// What requests have to work with.
class WorkerContext {
 public:
  explicit WorkerContext(Pipe& parent) : parent_(parent) {}

  /// The index of the worker's device among its driver's.
  std::uint32_t device_index = 0;

  /// The device, whose context is made on first use.
  DeviceContext& device();

  /// The one T that requests share for as long as the worker lives.
  template <class T>
  T& kept() {
    std::shared_ptr<void>& slot = kept_[typeid(T)];
    if (!slot) slot = std::make_shared<T>();
    return *static_cast<T*>(slot.get());
  }

  /// Sends the parent news of the request in hand. Call it from one thread at a time.
  void note(std::string_view body);

 private:
  Pipe& parent_;
  std::shared_ptr<DeviceContext> device_;
  std::map<std::type_index, std::shared_ptr<void>> kept_;
};

/// A request is a struct that can travel (worker/wire.hpp) and has a `name`, which ends the
/// sentence "the driver crashed while ...", and a function
/// `Reply serve(WorkerContext&) const`, which may throw DriverError or cl::Error.
template <class Request>
using ReplyTo = decltype(std::declval<const Request&>().serve(std::declval<WorkerContext&>()));

/// The reply of a request that has nothing to say.
struct Done {};

using Service = std::string (*)(WorkerContext&, std::string_view body);
std::vector<Service>& services();

/// Parent and worker are one program, so both number its requests alike, and naming this where a
/// request is sent also makes the worker serve it.
template <class Request>
inline const std::size_t request_number = [] {
  services().push_back([](WorkerContext& context, std::string_view body) {
    return encoded(decoded<Request>(body).serve(context));
  });
  return services().size() - 1;
}();

/// Serves one request. An exception becomes a failure, which only a DriverError lays to the driver.
Message answer(WorkerContext& context, std::string_view request);

/// The worker's main function. Returns when the parent hangs up.
void serve_parent();

}  // namespace smallptcl::inline worker
