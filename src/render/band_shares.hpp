#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "image/film.hpp"

namespace smallptcl::inline render {

/// Some of one band's samples.
struct BandShare {
  Batch batch;
  std::size_t band = 0;
};

/// Work for as many queues as there are bands, the longest first. A band that would take the time
/// of several, such as the ground under an empty sky, is shared among them by its samples.
/// `seconds` is what one sample of each band took before; if it is empty, each band is one share.
std::vector<BandShare> share_bands(std::span<const Batch> bands, std::span<const double> seconds);

}  // namespace smallptcl::inline render
