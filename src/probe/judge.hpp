#pragma once

#include <span>
#include <string>
#include <string_view>

#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// How the memory `name` departs from what is expected of it, in one line; empty if it does not.
/// `contents` has `guard` bytes before and after the memory itself, which must still be poison.
std::string judge_memory(std::string_view name, std::span<const Expected> expected,
                         std::string_view contents, std::size_t guard);

/// The same for what the kernels printed.
std::string judge_output(const std::vector<std::string>& expected, std::string_view printed);

/// How the contents that run_steps() gave depart from the probe's, in one line; empty if they do
/// not.
std::string faults_in(const Probe& probe, const std::vector<std::string>& contents);

}  // namespace smallptcl::inline probe
