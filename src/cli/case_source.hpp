#pragma once

#include <memory>
#include <vector>

#include "campaign/case.hpp"
#include "cli/options.hpp"

namespace smallptcl {

/// A family of cases that `verify` runs after the tracer's, with any options of its own.
class CaseSource {
 public:
  virtual ~CaseSource() = default;
  virtual void declare(Options&) {}
  /// Loads no driver. Throws bad_input.
  virtual std::vector<Case> cases() const = 0;
};

inline std::vector<std::unique_ptr<CaseSource>>& case_sources() {
  static std::vector<std::unique_ptr<CaseSource>> sources;
  return sources;
}

/// A source's file ends with `const bool registered = register_case_source<Mine>()`.
template <class Concrete>
bool register_case_source() {
  case_sources().push_back(std::make_unique<Concrete>());
  return true;
}

}  // namespace smallptcl
