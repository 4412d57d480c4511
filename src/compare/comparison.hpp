#pragma once

#include <string>
#include <vector>

#include "image/image.hpp"
#include "util/error.hpp"

namespace smallptcl::inline compare {

/// What two saved images, called A and B, show of each other.
struct Comparison {
  Verdict verdict = Verdict::inconclusive;  ///< pass, fail (they differ) or inconclusive
  std::string summary;                      ///< one line
  std::vector<std::string> remarks;         ///< figures, and what cannot be concluded
  Image map;                                ///< where they differ
};

/// Compares bits first: the pixels, and the recorded digests of one tracer version. Where bits
/// differ it fails if `bitwise` is set or the notes say that both are the same exact render, and
/// otherwise asks compare_pictures(). Throws bad_input if the sizes differ.
Comparison compare_images(Image first, Image second, bool bitwise);

}  // namespace smallptcl::inline compare
