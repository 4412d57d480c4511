#pragma once

#include <string>

#include "probe/probe.hpp"

namespace smallptcl::inline diagnose {

/// templates/diagnose/repro.c with the probe's inputs, steps and expected values in it. It prefers
/// the device of that name, and gives each build and the run `seconds`.
std::string host_program(const Probe& probe, const std::string& device_name, double seconds);

}  // namespace smallptcl::inline diagnose
