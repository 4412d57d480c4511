#pragma once

#include <string_view>
#include <vector>

#include "diagnose/kernel_text.hpp"

namespace smallptcl::inline diagnose {

/// How a memory is read.
struct MemoryLayout {
  Pointee element;
  bool normalised = false;  ///< an image's integers, which the driver rounds from floats
};

/// By the image's format, or the parameters that the buffer is passed to.
MemoryLayout layout_of(const Probe& probe, std::size_t memory, const KernelText& kernel);

/// What a sound driver may leave where another left `bytes`. A real may be off by `tolerance` times
/// its own size or the median of its memory, whichever is larger, and any NaN stands for another.
/// With a tolerance, integers of one or two bytes may be off by one. In memory of an unknown type,
/// a word counts as a float if it looks like one of moderate size.
std::vector<Expected> values_near(std::string_view bytes, const MemoryLayout& layout,
                                  double tolerance);

}  // namespace smallptcl::inline diagnose
