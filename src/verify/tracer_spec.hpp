#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "verify/case.hpp"

namespace smallptcl::inline verify {

/// What a tracer case traces, and how. Its name spells all of it.
struct TracerSpec {
  std::string variant = "baseline";  ///< as parse_variant() reads it
  std::string scene = "cornell";     ///< built in
  std::uint32_t seed = 0;
  LightSampling lights = LightSampling::automatic;  ///< `automatic` leaves it to the scene
  std::optional<Workload> picture;

  /// Such as "tracer/search=tree+scene=spheres".
  std::string name() const;
  Case to_case() const;
};

/// The reverse of Workload::name(). Throws bad_input.
Workload parse_workload(const std::string& text);

/// The reverse of name(), for any legal variant whether it is listed or not. Throws bad_input.
TracerSpec parse_tracer_spec(std::string_view name);

/// The default kernel on every scene, the baseline on several, and each single change from it.
/// `full` adds the pairwise set and more seeds.
std::vector<TracerSpec> tracer_specs(bool full);

}  // namespace smallptcl::inline verify
