#pragma once

#include "fuzz/probe_runner.hpp"

namespace smallptcl::fuzz {

/// Takes a failure to a saved and reduced finding, or to a duplicate of one.
class Investigator {
 public:
  Investigator(DeviceRun& run, ProbeRunner& runner) : run_(run), runner_(runner) {}

  /// May throw WorkAbandoned and GpuHang, and what has been saved by then stays.
  void investigate(const Subject& subject, const Result& result);

  void save_hang(const Subject& subject, const GpuHang& hang);

 private:
  Finding describe(const Subject& subject, const Result& result) const;
  bool confirm(Finding& finding, bool first_time);
  /// Whether it is confirmed, and like no other.
  bool save(Finding& finding);
  Finding reduce(const Subject& subject, const Result& result, const Finding& finding, bool saved);

  DeviceRun& run_;
  ProbeRunner& runner_;
  double seconds_on_duplicates_ = 0;
};

/// The probe's buffers that hold a wrong value.
std::vector<std::string> wrong_buffers(const Probe& probe, const Result& result);

}  // namespace smallptcl::fuzz
