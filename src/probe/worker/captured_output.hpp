#pragma once

#include <cstdio>
#include <string>

namespace smallptcl::inline probe {

/// For as long as it lives, standard output goes to it. That is where drivers let kernels print.
class CapturedOutput {
 public:
  /// Throws HostError.
  CapturedOutput();
  CapturedOutput(const CapturedOutput&) = delete;
  CapturedOutput& operator=(const CapturedOutput&) = delete;
  ~CapturedOutput();

  /// Up to the limit on a probe's file.
  std::string text();

 private:
  std::FILE* file_;
  int original_ = -1;
};

}  // namespace smallptcl::inline probe
