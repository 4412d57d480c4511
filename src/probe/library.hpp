#pragma once

#include <map>
#include <string>
#include <vector>

#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// ParseOptions::read for a probe in a user's folder.
std::optional<std::string> read_if_there(const std::string& path);

/// Throws bad_input.
Probe load_probe(const std::string& file, bool may_expect_nothing = false);

/// The built-in probes and the .cl files directly inside `folders`, by their cases' names, which
/// are "probe/" and the file's name without its extension. Throws bad_input.
std::map<std::string, Probe> load_probes(const std::vector<std::string>& folders);

}  // namespace smallptcl::inline probe
