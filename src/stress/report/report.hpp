// The reports of a stress run.
#pragma once

#include <string>
#include <vector>

#include "report/saved.hpp"
#include "stress/stress.hpp"

namespace smallptcl::inline stress {

struct StressReport {
  const StressSettings& settings;
  const DeviceList& listing;
  const std::vector<StressRecord>& records;
  bool interrupted = false;
  std::string gap;  ///< of merged or unfinished reports: what is missing from them
  bool finished = true;

  ExitStatus status() const {
    const ExitStatus own = status_of(listing, records);
    return own == ExitStatus::good && !gap.empty() ? ExitStatus::nothing_tested : own;
  }
};

/// Of a run that goes on. It names the round that each device is in.
StressReport unfinished_report(const StressSettings& settings, const DeviceList& listing,
                               const std::vector<StressRecord>& records);

/// Safe for a terminal.
std::string stress_summary(const StressReport& report);
Json stress_values(const StressReport& report);  ///< for JSON
std::string stress_html(const StressReport& report);

/// What a report refers to.
struct SavedStress {
  StressSettings settings;
  DeviceList listing;
  std::vector<StressRecord> records;
  bool interrupted = false;
};

/// The reverse of stress_values(), as far as reports show a run. Throws bad_input.
SavedStress read_stress(const SavedReport& report);

/// Fills in the fault's commands for a POSIX shell: one that runs its round again on the same
/// device and, if a job fails by itself, one that diagnoses that.
void add_commands(const StressTarget& target, StressFault& fault, const HangTimeouts& timeouts);

/// Saves a fault in a new folder under `parent`, and returns that folder. Throws bad_input.
std::string save_evidence(const std::string& parent, const Device& device, const StressFault& fault,
                          const ProgramSource& source);

// Words that the reports share. They are plain text, and may hold a driver's.

/// One sentence on the whole run.
std::string stress_outcome(const StressReport& report);
/// What was checked, how quickly, and in how much memory.
std::vector<std::string> work_lines(const StressRecord& record);
/// What struck, when and where.
std::string fault_headline(const StressFault& fault);
/// What the reruns showed, and what was set aside.
std::string fault_finding(const StressFault& fault);
std::string warning_headline(const StressWarning& warning);
/// Such as "12.3 G".
std::string with_prefix(std::uint64_t count);

}  // namespace smallptcl::inline stress
