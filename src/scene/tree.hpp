#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "scene/layout.hpp"
#include "scene/scene.hpp"

namespace smallptcl::inline scene {

/// A bounding volume hierarchy in the layout that kernels/axes/search/tree.cl walks.
struct Tree {
  std::vector<Row> nodes;
  std::uint32_t root = 0;
  std::vector<std::uint32_t> order;  ///< the balls as the leaves expect to find them
};

/// Builds the same tree on every host. Leaves number their balls from `first_index`.
Tree build_tree(std::span<const Sphere> balls, std::uint32_t first_index);

}  // namespace smallptcl::inline scene
