#pragma once

#include <memory>
#include <optional>
#include <string>

#include "tracer/oracle/oracle.hpp"
#include "tracer/variant.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline render {

/// The oracle that gives an exact variant's bits, or that a tolerant one is compared with.
OracleSettings oracle_for(const Variant& variant);

/// How the user wants pictures traced.
struct Method {
  std::string variant = "default";
  bool fast_math = false;

  /// Throws bad_input.
  Variant resolve(const DeviceInfo& device, const PackedScene& scene) const;
  /// "exact", "fast", or the resolved variant's own choice of math.
  std::string_view math_name(const Variant& resolved) const {
    return fast_math ? "fast" : resolved[Axis::math].name;
  }
};

/// A tracer that is ready for a scene, on a device in a worker or on the host.
class Engine {
 public:
  /// No device means the host. Throws DriverError.
  Engine(const std::optional<Device>& device, const Method& method, const PackedScene& scene,
         double timeout = default_timeout);

  Tracer& tracer() { return *tracer_; }
  const Variant& variant() const { return variant_; }
  std::string device_name() const { return worker_ ? worker_->device().info.name : "host"; }
  /// "exact", "fast", or the variant's own choice of math.
  const std::string& math_name() const { return math_name_; }
  /// Null on the host.
  Worker* worker() { return worker_.get(); }

 private:
  Variant variant_;
  std::string math_name_;
  std::unique_ptr<Worker> worker_;
  std::unique_ptr<Tracer> tracer_;
};

}  // namespace smallptcl::inline render
