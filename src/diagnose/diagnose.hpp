#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "diagnose/locate.hpp"
#include "diagnose/workarounds.hpp"
#include "verify/case.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline diagnose {

/// A tracer case or a probe.
struct Suspect {
  std::string name;
  std::optional<Probe> probe;  ///< none for a tracer case
  TracerSpec spec;
};

/// Throws bad_input if the name is neither a tracer case's nor a probe's.
Suspect find_suspect(const std::string& name, const std::vector<std::string>& probe_folders);

/// A probe, and what the faulty driver made of it.
struct Reproducer {
  Probe probe;
  Outcome outcome;
  std::vector<std::string> binaries;  ///< one for each program, if the driver gave them
};

struct DiagnoseSettings {
  double timeout = 120;  ///< for each build and each run
  double budget = 45;    ///< seconds from the start, after which only the likeliest cures are tried
  Effort effort = Effort::normal;
  std::function<void(const std::string&)> on_progress = [](const std::string&) {};
};

/// Nothing beyond the finding is filled in unless that is a fault.
struct Diagnosis {
  std::string name;
  Device device;
  Finding finding;  ///< as `verify` has it
  Reproducer reproducer;
  std::optional<TracedTile> tile;  ///< that the reproducer was made from
  std::string substitution;        ///< why it is of another variant than the case's, if it is
  std::optional<Place> place;
  std::optional<FirstWrongValue> wrong_value;
  std::vector<Workaround> workarounds;

  bool reproduced() const { return is_fault(reproducer.outcome.verdict); }
};

Diagnosis diagnose_case(const Suspect& suspect, const Device& device,
                        const DiagnoseSettings& settings);

}  // namespace smallptcl::inline diagnose
