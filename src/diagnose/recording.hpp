// A tracer's launches written out as a probe, which needs no logic of ours to run.
#pragma once

#include <string>
#include <vector>

#include "probe/replayer.hpp"
#include "tracer/job.hpp"

namespace smallptcl::inline diagnose {

/// One filling of the film on one device.
struct TracedTile {
  DeviceInfo device;
  PackedScene scene;
  Variant variant;
  Batch batch;
  std::size_t group_limit = layout::MAX_GROUP;  ///< what the kernels allow
};

/// The trial in as many parts as the tracer would cut its batch into.
std::vector<TracedTile> tiles_of(const TracedTile& tile);

/// The launches that DeviceTracer makes for a tile, and the oracle's film as the expected values.
/// An inexact variant is held only to the film's totals, and cannot be a wavefront, whose launches
/// depend on where each path ends.
Probe probe_of(const TracedTile& tile);

/// The film that a probe_of() must leave, and the one that it left.
Film expected_film(const TracedTile& tile);
Film actual_film(const TracedTile& tile, const Outcome& outcome);

/// Which of a launch's arguments is the Frame.
inline constexpr std::size_t frame_argument = 1;

/// Such as "8x6 pixels from (0, 0) of an image of 8x6, samples 0 to 1, depth limit 64, 9 spheres".
std::string describe(const TracedTile& tile);

template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

}  // namespace smallptcl::inline diagnose
