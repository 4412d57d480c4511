#pragma once

#include <string_view>

namespace smallptcl::inline util {

/// Names the tracer's bits. Raise it with any change that alters a digest: digests of different
/// tracer versions say nothing about a driver.
inline constexpr int tracer_version = 2;

std::string_view program_version();

}  // namespace smallptcl::inline util
