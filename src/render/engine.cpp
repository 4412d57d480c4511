#include "render/engine.hpp"

#include "render/worker/remote_tracer.hpp"

namespace smallptcl::inline render {

OracleSettings oracle_for(const Variant& variant) {
  return {.rounded_math = variant.is("math=rounded"),
          .trail = variant.exact() && variant.is("trail=on"),
          .route = variant.is("walls=room")};
}

Variant Method::resolve(const DeviceInfo& device, const PackedScene& scene) const {
  const Variant named = parse_variant(variant, device, traits_of(scene));
  if (!fast_math) return named;
  if (!named.is("math=exact")) {
    throw bad_input("--math fast contradicts the math in variant '{}'", variant);
  }
  return named.with("math=native");
}

Engine::Engine(const std::optional<Device>& device, const Method& method, const PackedScene& scene,
               double timeout)
    : variant_(method.resolve(device ? device->info : DeviceInfo{}, scene)),
      math_name_(method.math_name(variant_)) {
  if (device) {
    worker_ = std::make_unique<Worker>(*device);
    const auto load = [&] {
      tracer_ = std::make_unique<RemoteTracer>(*worker_, make_job(scene, variant_),
                                               TracerOptions{{timeout, true}});
    };
    try {
      load();
    } catch (const DriverError& error) {
      if (!method.fast_math || error.verdict() != Verdict::unsupported) throw;
      // Where native functions are too coarse, these are the quickest whose accuracy is promised.
      variant_ = variant_.with("math=relaxed");
      load();
    }
    return;
  }
  if (!variant_.exact() && !method.fast_math) {
    throw bad_input("the host has no math={}; that needs an OpenCL device", math_name_);
  }
  // The processor's own divide and root are the host's native math.
  OracleSettings settings = oracle_for(variant_);
  settings.rounded_math = settings.rounded_math || method.fast_math;
  tracer_ = std::make_unique<Oracle>(scene, settings);
}

}  // namespace smallptcl::inline render
