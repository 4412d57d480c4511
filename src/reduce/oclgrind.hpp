// Oclgrind as the judge of whether a kernel is legal.
#pragma once

#include "probe/worker/requests.hpp"

namespace smallptcl::inline reduce {

inline bool is_oclgrind(const Device& device) { return device.info.platform == "Oclgrind"; }

/// The probe with that build option for each program.
Probe with_option(Probe probe, std::string_view option);

struct CheckedRun {
  Result result;
  std::string output;  ///< what Oclgrind printed during the run, or before it gave up
};

class OclgrindChecker {
 public:
  /// Each has those before it. `strict` also counts a race in which all write the same value, and
  /// has the compiler warn of padding and of unset variables.
  enum class Checks { accesses_and_races, unset_values, strict };

  OclgrindChecker(const Device& oclgrind, Checks checks);

  /// Runs it unoptimised. Oclgrind tells only of its first complaint.
  CheckedRun run(const Probe& probe, double build_seconds, double run_seconds);

 private:
  Worker worker_;
  bool strict_;
};

}  // namespace smallptcl::inline reduce
