#pragma once

#include <optional>
#include <set>
#include <string>

#include "reduce/reduce.hpp"

namespace smallptcl::inline reduce {

/// Says whether a changed kernel still shows the fault, and nothing of its own making.
class InterestingnessTest {
 public:
  InterestingnessTest(Verdict fault, const ReduceSettings& settings);

  /// The candidate, expecting what Oclgrind computes, if Oclgrind has no complaint, the faulty
  /// driver fails as it did at first, and the witness agrees with Oclgrind.
  std::optional<Reproducer> judge(Probe candidate);

  /// Why the last candidate did not count. May quote a driver.
  const std::string& objection() const { return objection_; }

 private:
  /// Oclgrind goes first: a kernel that strays or never ends must not reach a real device.
  bool learn_expected(Probe& candidate);

  Verdict fault_;
  Replayer oclgrind_, faulty_, witness_;
  std::optional<std::set<std::string>> paddings_;  ///< the compiler's remarks on the first kernel
  std::string objection_;
};

}  // namespace smallptcl::inline reduce
