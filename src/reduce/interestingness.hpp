#pragma once

#include <optional>
#include <set>
#include <string>

#include "reduce/oclgrind.hpp"
#include "reduce/reduce.hpp"

namespace smallptcl::inline reduce {

/// What is known of the kernel that a candidate was made from.
struct Baseline {
  std::set<std::string> paddings;                   ///< the compiler's remarks
  double oclgrind_seconds = 0, faulty_seconds = 0;  ///< of the runs
};

struct CandidateOutcome {
  std::optional<Reproducer> reproducer;  ///< if it counts, expecting what Oclgrind computes
  Baseline baseline;                     ///< for what is then made from it
  bool hid_the_fault = false;            ///< it is legal, but fails otherwise or not at all
  std::string objection;                 ///< why it does not count; may quote a driver
};

/// Says whether a changed kernel still shows the fault, and nothing of its own making. Each has
/// its own workers, for one thread.
class InterestingnessTest {
 public:
  InterestingnessTest(const Result& fault, const ReduceSettings& settings);

  /// It counts if Oclgrind has no complaint, the faulty driver fails as it did at first, and the
  /// witness agrees with Oclgrind. The first kernel has no baseline.
  CandidateOutcome judge(Probe candidate, const std::optional<Baseline>& baseline);

 private:
  /// Oclgrind goes first: a kernel that strays or never ends must not reach a real device.
  void learn_expected(Probe& candidate, const std::optional<Baseline>& baseline,
                      CandidateOutcome& outcome);

  const Result& fault_;
  double timeout_;
  OclgrindChecker oclgrind_;
  Worker faulty_;
  Replayer witness_;
};

}  // namespace smallptcl::inline reduce
