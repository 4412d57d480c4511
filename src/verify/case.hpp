#pragma once

#include <array>
#include <optional>
#include <string>
#include <variant>

#include "interop/worker/sharing_test.hpp"
#include "probe/probe.hpp"
#include "scene/scene.hpp"
#include "tracer/source.hpp"
#include "worker/result.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline verify {

/// A picture to trace.
struct Workload {
  std::uint32_t width = 0, height = 0, samples = 0;

  double paths() const { return static_cast<double>(width) * height * samples; }
  /// Such as "8x6x3".
  std::string name() const { return fmt::format("{}x{}x{}", width, height, samples); }
};

/// Pictures of a scene, which are held to the oracle's.
struct TracerCase {
  Scene scene;
  std::string variant;  ///< as parse_variant() reads it; `default` depends on the device
  std::uint32_t seed = 0;
  std::optional<Workload> picture;  ///< in place of the larger ones that the effort would choose
  KernelFiles files;
};

/// One check of a device. It holds all that running it takes, so a listed, a generated and a user's
/// case are run and diagnosed alike.
struct Case {
  std::string name;  ///< "tracer/...", "probe/..." or "interop/..."
  std::variant<TracerCase, Probe, Route> what;
};

/// How much a tracer case traces.
enum class Effort { low, normal, high };

inline constexpr std::array<std::string_view, 3> effort_names{"low", "normal", "high"};

struct CaseSettings {
  double timeout = default_timeout;  ///< for each build and each run
  Effort effort = Effort::normal;
  std::size_t case_count = 1;  ///< over all devices; statistical judgements share their risk
};

/// Runs a case once. Throws HostError, and bad_input for a slip in a user's probe.
Result run_case(const Case& test, Worker& worker, const CaseSettings& settings);

}  // namespace smallptcl::inline verify
