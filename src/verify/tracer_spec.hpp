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
  std::string scene = "cornell";     ///< built in, or a file
  std::uint32_t seed = 0;
  LightSampling lights = LightSampling::automatic;  ///< `automatic` leaves it to the scene
  std::optional<Workload> picture;
  std::uint32_t depth = 0;  ///< 0 leaves it to the scene

  /// Such as "tracer/search=tree+scene=spheres".
  std::string name() const;
  Case to_case() const;
};

/// A scene's path as one word of a case's name or a round's, with %XX for each byte that has a
/// meaning there; and the reverse.
std::string escaped_scene(std::string_view path);
std::string unescaped_scene(std::string_view word);

/// The reverse of Workload::name(), up to `largest` in each number. Throws bad_input.
Workload parse_workload(const std::string& text, const Workload& largest = {2048, 2048, 4096});

/// The reverse of name(), for any legal variant whether it is listed or not. Throws bad_input.
TracerSpec parse_tracer_spec(std::string_view name);

/// The default kernel on every scene, the baseline on several, and each single change from it.
/// `full` adds the pairwise set and more seeds.
std::vector<TracerSpec> tracer_specs(bool full);

}  // namespace smallptcl::inline verify
