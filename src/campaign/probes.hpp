#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/case.hpp"
#include "program/probe.hpp"

namespace smallptcl {

/// The built-in probes and the .cl files directly inside `folders`, by their cases' names, which
/// are "probe/" and the file's name without its extension. Throws bad_input.
std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders);

/// Builds, runs and judges a probe, as Case::run does. Throws bad_input if the driver's compiler
/// shows that a user's probe launches a kernel with the wrong number of arguments.
void check_probe(const Probe& probe, Rig& rig, Finding& finding);

}  // namespace smallptcl
