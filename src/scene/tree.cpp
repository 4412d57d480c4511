#include "scene/tree.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <limits>

namespace smallptcl::inline scene {
namespace {

constexpr double box_margin = 0x1p-17;  // see BOX_MARGIN in kernels/axes/search/tree.cl
constexpr std::size_t leaf_size = 4;
constexpr std::size_t bin_count = 16;
constexpr double infinity = std::numeric_limits<double>::infinity();

struct Box {
  Vec3 low{infinity, infinity, infinity};
  Vec3 high{-infinity, -infinity, -infinity};

  void grow(const Box& other) {
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y),
           std::min(low.z, other.low.z)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y),
            std::max(high.z, other.high.z)};
  }
  double half_area() const {
    const Vec3 size = high - low;
    return size.x * size.y + size.y * size.z + size.z * size.x;
  }
};

struct Item {
  Box box;
  Vec3 centre;
  std::uint32_t ball = 0;
};

/// Slices the range of the centres along one axis.
struct Binning {
  std::size_t axis = 0;
  double start = 0, extent = 0;

  std::size_t operator()(const Item& item) const {
    const double place = (item.centre[axis] - start) / extent * bin_count;
    return std::min(static_cast<std::size_t>(place), bin_count - 1);
  }
};

struct Cut {
  Binning binning;
  std::size_t bin = 0;  ///< the first of the upper side
  double cost = infinity;
};

/// The cut along one axis with the least sum of area times count.
Cut cheapest_cut(std::span<const Item> items, const Binning& binning) {
  std::array<Box, bin_count> boxes;
  std::array<double, bin_count> counts{};
  for (const Item& item : items) {
    const std::size_t bin = binning(item);
    boxes[bin].grow(item.box);
    ++counts[bin];
  }
  // The first and last bins are never empty, so no side is.
  std::array<double, bin_count> upper_cost{};
  Box side;
  double count = 0;
  for (std::size_t bin = bin_count - 1; bin > 0; --bin) {
    side.grow(boxes[bin]);
    count += counts[bin];
    upper_cost[bin] = side.half_area() * count;
  }
  Cut best{binning};
  side = {};
  count = 0;
  for (std::size_t bin = 1; bin < bin_count; ++bin) {
    side.grow(boxes[bin - 1]);
    count += counts[bin - 1];
    const double cost = side.half_area() * count + upper_cost[bin];
    if (cost < best.cost) best = {binning, bin, cost};
  }
  return best;
}

/// Moves the lower child's items to the front and returns their number. Only stable algorithms
/// are used, since others order equal items differently from one library to the next.
std::size_t divide(std::span<Item> items, std::size_t depth) {
  Box centres;
  for (const Item& item : items) centres.grow({item.centre, item.centre});
  Cut best;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const Binning binning{axis, centres.low[axis], centres.high[axis] - centres.low[axis]};
    if (binning.extent == 0) continue;
    const Cut cut = cheapest_cut(items, binning);
    if (cut.cost < best.cost) best = cut;
  }
  // Halving from here on is what keeps the tree within the kernel's stack.
  const bool must_halve = depth + std::bit_width(items.size()) >= layout::TREE_DEPTH;
  if (must_halve || best.cost == infinity) {
    std::ranges::stable_sort(items, {},
                             [&](const Item& item) { return item.centre[best.binning.axis]; });
    return items.size() / 2;
  }
  const auto upper = std::stable_partition(
      items.begin(), items.end(), [&](const Item& item) { return best.binning(item) < best.bin; });
  return static_cast<std::size_t>(upper - items.begin());
}

Row corner(Vec3 point, std::uint32_t link) {
  return {static_cast<float>(point.x), static_cast<float>(point.y), static_cast<float>(point.z),
          static_cast<float>(link)};
}

/// Returns the link to the subtree of `items`, whose first sphere has index `first`.
std::uint32_t build(std::span<Item> items, std::size_t first, std::size_t depth,
                    std::vector<Row>& nodes) {
  if (items.size() <= leaf_size) {
    return static_cast<std::uint32_t>(first << layout::LINK_SHIFT | items.size());
  }
  const std::size_t node = nodes.size();
  nodes.resize(node + 4);
  const std::size_t middle = divide(items, depth);
  for (const std::size_t child : {0U, 1U}) {
    const std::span<Item> part = child == 0 ? items.first(middle) : items.subspan(middle);
    Box box;
    for (const Item& item : part) box.grow(item.box);
    const std::uint32_t link = build(part, first + child * middle, depth + 1, nodes);
    nodes[node + 2 * child] = corner(box.low, link);
    nodes[node + 2 * child + 1] = corner(box.high, 0);
  }
  return static_cast<std::uint32_t>(node / 4 << layout::LINK_SHIFT);
}

}  // namespace

Tree build_tree(std::span<const Sphere> balls, std::uint32_t first_index) {
  std::vector<Item> items;
  for (const Sphere& ball : balls) {
    const Vec3 centre = ball.centre;
    const double size = std::abs(centre.x) + std::abs(centre.y) + std::abs(centre.z) + ball.radius;
    const Vec3 reach = Vec3{1, 1, 1} * (ball.radius + size * box_margin);
    const auto index = static_cast<std::uint32_t>(items.size());
    items.push_back({{centre - reach, centre + reach}, centre, index});
  }
  Tree tree;
  tree.root = build(items, first_index, 0, tree.nodes);
  for (const Item& item : items) tree.order.push_back(item.ball);
  return tree;
}

}  // namespace smallptcl::inline scene
