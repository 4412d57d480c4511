#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/locate.hpp"
#include "diagnose/reference.hpp"
#include "diagnose/resemblance.hpp"
#include "diagnose/workarounds.hpp"
#include "verify/case.hpp"

namespace smallptcl::inline diagnose {

struct Diagnosis;

struct DiagnoseSettings {
  double timeout = 120;  ///< for each build and each run
  double budget = 45;    ///< seconds from the start, after which only the likeliest cures are tried
  Effort effort = Effort::normal;
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
  /// Hears of a reproducer, and again before each further step.
  std::function<void(const Diagnosis&)> on_finding = [](const Diagnosis&) {};
  std::vector<std::string> variables_to_try;  ///< as NAME=VALUE
  std::optional<Reference> reference;         ///< if the case's expected values are from one
};

/// Nothing beyond the result is filled in unless that is a fault.
struct Diagnosis {
  std::string name;
  Device device;
  Result result;  ///< as `verify` has it
  Reproducer reproducer;
  std::optional<TracedTile> tile;  ///< that the reproducer was made from
  std::string substitution;        ///< why it is of another variant than the case's, if it is
  std::optional<Place> place;
  std::optional<FirstWrongValue> wrong_value;
  std::vector<Workaround> workarounds;
  std::vector<Resemblance> resemblances;
  std::optional<Reference> reference;

  bool reproduced() const { return is_fault(reproducer.result.verdict); }
};

/// Whether such a failure leaves the device to other workers, as a crash or a hang may not.
inline bool is_contained(Verdict verdict) {
  return verdict == Verdict::fail || verdict == Verdict::build_error;
}

Diagnosis diagnose_case(const Case& test, const Device& device, const DiagnoseSettings& settings);

}  // namespace smallptcl::inline diagnose
