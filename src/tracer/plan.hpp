// How a job is cut into tiles and launches. Pure arithmetic, with no call to a driver.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "opencl/capabilities.hpp"
#include "tracer/job.hpp"

namespace smallptcl::inline tracer {

/// The most that one launch, or one filling of the film, may take on.
struct LaunchLimits {
  std::uint32_t tile_pixels = 0;
  std::uint32_t tile_rows = 0;
  std::uint32_t items = 0;      ///< work-items in a launch
  std::uint32_t bounces = 0;    ///< by one lane of a regenerating loop in a launch
  std::uint32_t samples = 0;    ///< per pixel, before the film is read
  std::size_t state_bytes = 0;  ///< what one work-item keeps between launches
};

LaunchLimits limits_for(const Job& job, const DeviceInfo& device);

/// Cuts a batch into a band of rows for each of the variant's queues.
std::vector<Batch> cut_into_bands(const Variant& variant, const Batch& batch);

/// Cuts a batch into parts of whole rows and some of the samples, each within the limits.
/// Throws DriverError (unsupported) if not even one row fits.
std::vector<Batch> cut_into_tiles(const Job& job, const LaunchLimits& limits, const Batch& batch);

/// A tile as kernels are told of it, before any work-item is dealt its part.
layout::Work work_on(const Batch& tile);

/// Sets work.item_end and work.slots for the kernel run_streams, so that all slots have nearly as
/// many pixels. Returns the most steps that one launch may take.
std::uint32_t deal_slots(const Variant& variant, const LaunchLimits& limits, layout::Work& work);

/// The launches of the kernel sum_pixels for a tile.
std::vector<layout::Work> pixel_launches(const Variant& variant, const LaunchLimits& limits,
                                         layout::Work work);

/// The arguments of clEnqueueNDRangeKernel.
struct LaunchShape {
  std::uint32_t dimensions = 1;
  std::array<std::size_t, 2> offset{0, 0}, global{1, 1};
  std::array<std::size_t, 2> local{0, 0};  ///< zeros leave it to the driver
};

/// The variant's work-group size for a kernel that allows `most`; 0 leaves it to the driver.
std::size_t group_for(const Variant& variant, std::size_t most);

/// A shape that has at least `items` work-items, in groups of group_for()'s size.
LaunchShape shape_for(const Variant& variant, std::size_t group, std::uint32_t items);

/// Work-items for each pixel in the kernel sum_pixels.
std::uint32_t items_per_pixel(const Variant& variant);

inline std::uint64_t divide_up(std::uint64_t a, std::uint64_t b) { return (a + b - 1) / b; }

}  // namespace smallptcl::inline tracer
