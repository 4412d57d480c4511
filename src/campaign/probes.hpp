#pragma once

#include <map>
#include <string>
#include <vector>

#include "campaign/case.hpp"
#include "program/probe/probe.hpp"

namespace smallptcl {

/// The built-in probes and the .cl files directly inside `folders`, by their cases' names, which
/// are "probe/" and the file's name without its extension. Throws bad_input.
std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders);

/// The case that builds, runs and judges a probe. Running it throws bad_input if the driver's
/// compiler shows that a user's probe launches a kernel with the wrong number of arguments.
Case probe_case(const std::string& name, Probe probe);

/// How the contents that run_probe() gave depart from the probe's, in one line; empty if they do
/// not.
std::string faults_in(const Probe& probe, const std::vector<std::string>& contents);

}  // namespace smallptcl
