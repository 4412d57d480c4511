// A tracer's launches written down as a probe, which needs no logic of ours to run.
#pragma once

#include "probe/worker/requests.hpp"
#include "tracer/job.hpp"

namespace smallptcl::inline diagnose {

/// One filling of the film on one device.
struct TracedTile {
  DeviceInfo device;
  Job job;
  Batch batch;
  std::size_t group_limit = layout::MAX_GROUP;  ///< what the kernels allow

  /// The same with another scene or variant, and the source that goes with them.
  TracedTile with(const PackedScene& scene, const Variant& variant) const;
};

/// The tile in as many parts as the tracer would cut its batch into.
std::vector<TracedTile> tiles_of(const TracedTile& whole);

/// The commands that the tracer's own Launcher issues for a tile, with the oracle's film and counts
/// as the expected values. The launcher is steered by those counts, so the probe is right for a
/// sound device, and up to its first wrong count it is what a faulty one ran.
///
/// An inexact variant is held only to the film's totals, and cannot be a wavefront, whose launches
/// depend on where each path ends.
Probe record(const TracedTile& tile);

/// The film that a recording must leave, and the one that it left.
Film expected_film(const TracedTile& tile);
Film actual_film(const TracedTile& tile, const Result& result);

/// Which of a launch's arguments is the Frame.
inline constexpr std::size_t frame_argument = 1;

/// Such as "8x6 pixels from (0, 0) of an image of 8x6, samples 0 to 1, depth limit 64, 9 spheres".
std::string describe(const TracedTile& tile);

}  // namespace smallptcl::inline diagnose
