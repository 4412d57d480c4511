#include "scene/room.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include "scene/pack.hpp"

namespace smallptcl::inline scene {
namespace {

/// Of the room's farthest coordinate. Rounding moves a wall by under 2^-19 of that.
constexpr double margin_share = 0x1p-15;

/// The two walls that face each other along one axis.
struct Span {
  std::optional<std::uint32_t> low_wall, high_wall;
  double centre = 0, half = 0;  ///< of the planes that touch those walls from outside
};

/// The axis along which a wall's centre lies farthest.
std::size_t axis_of(const Sphere& wall) {
  const std::array sizes{std::abs(wall.centre.x), std::abs(wall.centre.y), std::abs(wall.centre.z)};
  return static_cast<std::size_t>(std::ranges::max_element(sizes) - sizes.begin());
}

/// The most by which a wall curves in from its face of the outer box. None if the box is so large,
/// or so far to one side, that the wall is nothing like a face.
std::optional<double> bulge_of(const Sphere& wall, const std::array<Span, 3>& spans) {
  const std::size_t own = axis_of(wall);
  double aside_squared = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const double aside = std::abs(spans[axis].centre - wall.centre[axis]) + spans[axis].half;
    if (axis != own) aside_squared += aside * aside;
  }
  const double radius_squared = wall.radius * wall.radius;
  if (16 * aside_squared > radius_squared || 8 * spans[own].half > wall.radius) return {};
  return aside_squared / (wall.radius + std::sqrt(radius_squared - aside_squared));
}

}  // namespace

void fit_room(std::span<const Sphere> walls, layout::Frame& frame) {
  if (walls.size() != 6) return;
  std::array<Span, 3> spans;
  for (std::uint32_t i = 0; i < walls.size(); ++i) {
    const std::size_t axis = axis_of(walls[i]);
    (walls[i].centre[axis] > 0 ? spans[axis].low_wall : spans[axis].high_wall) = i;
  }

  layout::Frame fitted = frame;
  double farthest = 0;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    Span& span = spans[axis];
    if (!span.low_wall || !span.high_wall) return;
    fitted.room_low[axis] = *span.low_wall;
    fitted.room_high[axis] = *span.high_wall;
    const double low = walls[*span.low_wall].centre[axis] - walls[*span.low_wall].radius;
    const double high = walls[*span.high_wall].centre[axis] + walls[*span.high_wall].radius;
    span.centre = (low + high) / 2;
    span.half = (high - low) / 2;
    farthest = std::max({farthest, std::abs(low), std::abs(high)});
  }

  const double margin = farthest * margin_share;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<double> low = bulge_of(walls[fitted.room_low[axis]], spans);
    const std::optional<double> high = bulge_of(walls[fitted.room_high[axis]], spans);
    if (!low || !high) return;
    const double inner = spans[axis].half - std::max(*low, *high) - 2 * margin;
    if (inner <= std::abs(spans[axis].half) / 2) return;
    fitted.room_centre[axis] = narrow(spans[axis].centre);
    fitted.room_outer[axis] = narrow(spans[axis].half);
    fitted.room_inner[axis] = narrow(inner);
  }
  fitted.room_end = frame.wall_end;
  fitted.room_margin = narrow(margin);
  if (fitted.room_margin > 0) frame = fitted;
}

}  // namespace smallptcl::inline scene
