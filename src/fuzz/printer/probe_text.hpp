#pragma once

#include <string>

#include "fuzz/generator/generate.hpp"

namespace smallptcl::fuzz {

/// A program as a probe's file has it. The parts of several with the same options and different
/// suffixes can be joined into one file.
struct ProbeText {
  std::string options;  ///< the directive, if there is need of one
  std::string launch;   ///< the other directives
  std::string source;
  std::map<std::string, std::uint32_t> outputs;  ///< the variables, by their buffers' names

  std::string whole() const { return options + launch + source; }
};

ProbeText probe_text(const Generated& generated, const std::string& suffix = {});

}  // namespace smallptcl::fuzz
