#pragma once

#include <algorithm>
#include <cstdint>

#include "image/film.hpp"

namespace smallptcl::inline compare {

/// A picture, never empty, cut into square cells, numbered row by row. The last row and column may
/// be smaller.
struct Grid {
  std::uint32_t width, height, side;

  std::uint32_t columns() const { return (width - 1) / side + 1; }
  std::uint32_t rows() const { return (height - 1) / side + 1; }
  std::size_t cells() const { return std::size_t{columns()} * rows(); }
  std::size_t cell_at(std::size_t x, std::size_t y) const {
    return y / side * columns() + x / side;
  }
  std::size_t cell_of(std::size_t pixel) const { return cell_at(pixel % width, pixel / width); }

  /// The square of `span` by `span` cells that starts at `cell`, as far as the picture goes.
  Region region(std::size_t cell, std::uint32_t span = 1) const {
    const auto x = static_cast<std::uint32_t>(cell % columns()) * side;
    const auto y = static_cast<std::uint32_t>(cell / columns()) * side;
    return {x, y, std::min(span * side, width - x), std::min(span * side, height - y)};
  }

  /// The area with `margin` more pixels on each side, as far as the picture goes.
  Region grown(const Region& area, std::uint32_t margin) const {
    const std::uint32_t x = area.x - std::min(area.x, margin);
    const std::uint32_t y = area.y - std::min(area.y, margin);
    return {x, y, std::min(area.x + area.width + margin, width) - x,
            std::min(area.y + area.height + margin, height) - y};
  }

  /// Calls `visit` with the index in the picture of each pixel of `area`.
  template <class Visit>
  void for_each_pixel(const Region& area, Visit visit) const {
    for (std::size_t y = area.y; y < area.y + area.height; ++y) {
      for (std::size_t x = area.x; x < area.x + area.width; ++x) visit(y * width + x);
    }
  }

  /// The same for each other pixel that is at most `reach` from `pixel`, across and down.
  template <class Visit>
  void for_each_neighbour(std::size_t pixel, std::uint32_t reach, Visit visit) const {
    for_each_pixel(grown(Grid{width, height, 1}.region(pixel), reach), [&](std::size_t other) {
      if (other != pixel) visit(other);
    });
  }

  /// Calls `visit` with the index of each cell that `area` covers; it must start on a cell.
  template <class Visit>
  void for_each_cell(const Region& area, Visit visit) const {
    for (std::uint32_t y = area.y; y < area.y + area.height; y += side) {
      for (std::uint32_t x = area.x; x < area.x + area.width; x += side) visit(cell_at(x, y));
    }
  }
};

}  // namespace smallptcl::inline compare
