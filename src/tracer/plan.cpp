#include "tracer/plan.hpp"

#include <algorithm>
#include <bit>

#include "util/error.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline tracer {
namespace {

/// Loop iterations that one work-item is given in a launch. Some CPU drivers silently cut a
/// work-item off at 65,535, and a display driver resets the GPU after a launch of seconds.
constexpr std::uint64_t iteration_budget = 60'000;

/// A bound on the loop iterations of one bounce. In a large tree it is a generous average instead.
std::uint64_t bounce_cost(const Job& job) {
  const layout::Frame& frame = job.scene.frame;
  std::uint64_t ray = frame.sphere_end;
  if (job.variant.is("search=tree")) {
    ray = frame.loose_end + std::min(4 * (frame.sphere_end - frame.loose_end), 1024U);
  }
  constexpr std::uint64_t loop_exits = 3;
  if (job.variant.is("walls=room")) ray += frame.room_end + 1;
  std::uint64_t cost =
      (ray + loop_exits) * (frame.light_count > 0 ? 2 : 1) + 2 * job.variant.lanes() + 1;
  constexpr std::uint64_t loops_over_streams = 9;
  if (const std::uint64_t streams = job.variant.interleaved(); streams > 1) {
    cost = (cost + loops_over_streams) * streams + loops_over_streams;
  }
  return cost;
}

std::uint32_t slots_per_item(const Variant& variant) {
  return variant.lanes() * variant.interleaved();
}

std::uint32_t at_least_one(std::uint64_t value) {
  return static_cast<std::uint32_t>(std::clamp<std::uint64_t>(value, 1, 1U << 31));
}

}  // namespace

LaunchLimits limits_for(const Job& job, const DeviceInfo& device) {
  const Variant& variant = job.variant;
  const bool gpu = device.kind == DeviceKind::gpu;
  const bool unbounded = variant.is("batch=long");
  const bool ragged = variant.is("batch=ragged");
  const std::uint64_t cost = bounce_cost(job);
  // On a GPU the clock, or else the number of work-items, keeps a launch short.
  const std::uint64_t budget = gpu ? 64 * iteration_budget : iteration_budget;
  const std::uint64_t room =
      std::min(device.max_allocation, device.global_memory / 4 / variant.queues());

  LaunchLimits limits{.tile_rows = ragged ? 7 : max_image_side, .samples = max_samples};
  limits.state_bytes = layout::STATE_BYTES * slots_per_item(variant);
  if (variant.is("math=double")) limits.state_bytes *= 2;

  // A CPU's buffers are the host's memory, and it needs no large tile to be kept busy.
  constexpr std::uint64_t guards = 3 * layout::GUARD_TALLIES;
  const std::uint64_t wanted = gpu && variant.is("output=buffer") ? 1U << 20 : 1U << 18;
  limits.tile_pixels =
      at_least_one(std::min(wanted, std::max(room / sizeof(Tally), guards) - guards));

  if (variant.streams()) {
    // With fewer work-items, a CPU's cores wait for each other at the end of every launch.
    std::uint64_t per_unit = gpu ? 8192 : 256;
    if (!gpu && variant.lanes() > 1) per_unit = variant.interleaved() > 1 ? 128 : 32;
    limits.items =
        at_least_one(std::min(device.compute_units * per_unit, room / limits.state_bytes));
    // In a tree, one bounce's time says too little about the next for the clock to go by.
    const std::uint64_t stream_budget = variant.is("search=tree") ? iteration_budget : budget;
    limits.bounces =
        at_least_one(unbounded ? ~0U : std::min(stream_budget / cost, ragged ? 37 : stream_budget));
  } else if (variant.is("loop=wavefront")) {
    // A GPU traces a sample sooner than its film is fetched, so each tile is given many.
    const std::uint64_t paths = gpu ? std::uint64_t{device.compute_units} << 16 : 1U << 18;
    limits.items = at_least_one(std::min(paths, room / limits.state_bytes));
    const std::uint32_t pixels = gpu ? std::max(limits.items / 32, max_image_side) : limits.items;
    limits.tile_pixels = std::min({limits.tile_pixels, limits.items, pixels});
  } else if (unbounded) {
    limits.items = at_least_one(~0U);
  } else {
    const std::uint64_t depth = std::max(job.scene.frame.depth_limit, usual_depth);
    const std::uint32_t per_item = at_least_one(budget / (cost * depth));
    limits.samples = ragged ? std::min(per_item, 2U) : per_item * items_per_pixel(variant);
    const std::uint64_t tests = std::uint64_t{device.compute_units} << (gpu ? 23 : 20);
    limits.items = std::bit_floor(at_least_one(
        std::max<std::uint64_t>(tests * usual_depth / (cost * depth * per_item), 1024)));
  }
  return limits;
}

std::vector<Batch> cut_into_bands(const Variant& variant, const Batch& batch) {
  const std::uint32_t rows = batch.region.height;
  const std::uint32_t count = std::clamp(rows, 1U, variant.queues());
  std::vector<Batch> bands(count, batch);
  for (std::uint32_t band = 0; band < count; ++band) {
    bands[band].region.y += rows * band / count;
    bands[band].region.height = rows * (band + 1) / count - rows * band / count;
  }
  return bands;
}

std::vector<Batch> cut_into_tiles(const Job& job, const LaunchLimits& limits, const Batch& batch) {
  const Region& region = batch.region;
  const std::uint32_t most_rows = std::min(limits.tile_pixels / region.width, limits.tile_rows);
  if (most_rows == 0) {
    throw DriverError(Verdict::unsupported, "the device cannot allocate one row of the image");
  }
  // Tiles of nearly equal height leave no small one at the end.
  const std::uint32_t rows =
      at_least_one(divide_up(region.height, divide_up(region.height, most_rows)));
  std::vector<Batch> tiles;
  for (std::uint32_t top = 0; top < region.height; top += rows) {
    const Region tile{region.x, region.y + top, region.width, std::min(rows, region.height - top)};
    const std::uint32_t samples = job.variant.is("loop=wavefront")
                                      ? at_least_one(limits.items / tile.pixels())
                                      : limits.samples;
    for (std::uint32_t done = 0; done < batch.samples; done += samples) {
      tiles.push_back({tile, batch.first_sample + done, std::min(samples, batch.samples - done)});
    }
  }
  return tiles;
}

layout::Work work_on(const Batch& tile) {
  const Region& region = tile.region;
  const auto pixels = static_cast<std::uint32_t>(region.pixels());
  return {region.x, region.y, region.width, pixels, tile.first_sample, tile.samples};
}

std::uint32_t deal_slots(const Variant& variant, const LaunchLimits& limits, layout::Work& work) {
  const std::uint32_t per_item = slots_per_item(variant);
  const std::uint64_t pixels_per_slot =
      divide_up(work.pixels, std::uint64_t{limits.items} * per_item);
  work.item_end = static_cast<std::uint32_t>(divide_up(work.pixels, pixels_per_slot * per_item));
  work.slots = work.item_end * per_item;
  // A launch's count of finished paths must fit 32 bits.
  return std::min(limits.bounces, ~0U / work.slots);
}

std::vector<layout::Work> pixel_launches(const Variant& variant, const LaunchLimits& limits,
                                         layout::Work work) {
  const std::uint32_t sharers = items_per_pixel(variant);
  const std::uint32_t items = work.pixels * sharers;
  const std::uint32_t stride = std::max(limits.items / sharers, 1U) * sharers;
  std::vector<layout::Work> launches;
  for (; work.first_item < items; work.first_item = work.item_end) {
    work.item_end = work.first_item + std::min(stride, items - work.first_item);
    launches.push_back(work);
  }
  return launches;
}

std::size_t group_for(const Variant& variant, std::size_t most) {
  if (!variant.is("group=fitted")) {
    return parse_number<std::size_t>(variant[Axis::group].name).value_or(0);
  }
  // Those who share a pixel must lie side by side in one group, in two dimensions too.
  const std::size_t least = variant.shares_within_group() ? layout::SHARERS * layout::SHARERS : 1;
  return std::clamp<std::size_t>(std::bit_floor(most), least, 64);
}

LaunchShape shape_for(const Variant& variant, std::size_t group, std::uint32_t items) {
  LaunchShape shape;
  if (variant.is("grid=1d") || variant.is("grid=1d-offset")) {
    shape.local = {group, group == 0 ? 0U : 1U};
    shape.global[0] = group == 0 ? items : divide_up(items, group) * group;
  } else {
    shape.dimensions = 2;
    const std::size_t side =
        std::has_single_bit(group) ? std::size_t{1} << std::bit_width(group) / 2 : group;
    if (group != 0) shape.local = {side, group / side};
    const std::size_t local_rows = std::max<std::size_t>(shape.local[1], 1);
    shape.global[0] = group == 0 ? 24 : 3 * side;
    shape.global[1] = divide_up(items, shape.global[0] * local_rows) * local_rows;
  }
  if (variant.is("grid=1d-offset") || variant.is("grid=2d-offset"))
    shape.offset = {100'003, shape.dimensions == 2 ? 11U : 0U};
  return shape;
}

std::uint32_t items_per_pixel(const Variant& variant) {
  return variant.is("sums=private") ? 1 : layout::SHARERS;
}

}  // namespace smallptcl::inline tracer
