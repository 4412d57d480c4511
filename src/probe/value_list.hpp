// Lists of values in a probe's directives, such as `uint 1 2 0*6 float 0.5`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "probe/directive.hpp"
#include "probe/probe.hpp"

namespace smallptcl::inline probe {

/// A probe while its directives are being read.
struct ProbeDraft {
  Probe probe;
  const ParseOptions& options;
  bool reads_files = false;
  std::optional<std::uint32_t> last_command;  ///< among the steps
  std::map<std::string, std::uint32_t, std::less<>> memory_index;
  std::size_t bytes_left = max_probe_memory_bytes;
  std::size_t expected_left = max_probe_expected;

  /// Takes the name of a buffer or image that is already declared, and gives its index.
  std::uint32_t take_memory(Directive& directive) const;
  /// Counts against the limit on memory.
  void spend(const Directive& directive, std::uint64_t bytes);
};

struct ValueList {
  std::string bytes;  ///< each value at a multiple of its size; poison in gaps and for `?`
  std::vector<Expected> expected;
};

enum class ListUse {
  contents,  ///< to the end of the directive, or to a step's `after` or `queue`
  argument,  ///< up to a comma or a closing bracket
  expected   ///< to the end; fills `expected`, and leaves all of `bytes` as poison
};

/// Reads at least one value. Throws bad_input.
ValueList read_values(Directive& directive, ListUse use, ProbeDraft& draft);

}  // namespace smallptcl::inline probe
