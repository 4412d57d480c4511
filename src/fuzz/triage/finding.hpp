#pragma once

#include <string>
#include <vector>

#include "fuzz/triage/constructs.hpp"
#include "util/error.hpp"

namespace smallptcl::fuzz {

/// A failure, which stands for all that seem to have its cause.
struct Finding {
  std::string name;                    ///< of its file, without ".cl"
  std::string device;                  ///< its platform, name and driver version
  std::string replay;                  ///< the command that runs its program as it was generated
  std::uint64_t first = 0, count = 1;  ///< the programs that it came from
  std::string run;  ///< the seed, shard and features that found it; no other run changes its files
  std::string probe;  ///< the file's text, without its opening comment

  Verdict verdict = Verdict::fail;
  std::string detail, log;
  std::string site;                 ///< see site_of()
  std::vector<std::string> frames;  ///< of a crash
  Constructs constructs;
  std::vector<std::string> cures;  ///< options or variables with which it passes
  bool intermittent = false;
  bool hung_gpu = false;  ///< so it is never run again
  bool reduced = false;   ///< as far as it will be
  bool minimal = false;   ///< no edit of the reducer's keeps the failure

  std::string known_defect, resemblance;  ///< such as "D1", and why it seems so
  std::uint64_t duplicates = 0;
  double found_after = 0, reduce_seconds = 0;

  /// Lines of OpenCL C.
  std::size_t lines() const;
};

/// Whole sentences on what happened, and on what is known of it. They may quote a driver.
std::vector<std::string> account_of(const Finding& finding);

/// Whether two reduced findings, or two with a site, seem to have one cause.
bool are_alike(const Finding& one, const Finding& other);

/// Whether a failure may well turn out to be like `known`, once it is reduced.
bool may_become(const Finding& unreduced, const Finding& known);

/// What is needed of a program for it to fail like the finding.
Constructs triggers_of(const Finding& finding);

}  // namespace smallptcl::fuzz
