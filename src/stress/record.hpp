// What a stress run is asked for, and what it finds.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "stress/plan.hpp"
#include "stress/trends.hpp"
#include "stress/worker/run_round.hpp"
#include "worker/device_list.hpp"
#include "worker/result.hpp"

namespace smallptcl::inline stress {

struct StressSettings {
  double seconds = 0;
  bool mixed = true;  ///< every exercise, or compute alone
  bool keep_going = false;
  std::uint32_t seed = 0;
  std::string variant;              ///< the only one to use; empty for the usual few
  std::string scene;                ///< the only one to use; empty for the usual few
  std::optional<RoundPlan> replay;  ///< the only round to run
  HangTimeouts timeouts;
};

enum class Recurrence { unknown, intermittent, repeatable };
std::string_view to_string(Recurrence recurrence);

struct StressFault {
  double seconds = 0;        ///< into the run
  Result result;             ///< without its films, once the evidence is saved
  RoundPlan round;           ///< in which it struck
  std::size_t job = 0;       ///< of the round; the one that was wrong, if there is a film
  bool device_lost = false;  ///< an api-error after which the device refused all work
  RoundPlan replay;          ///< the least that is known to bring it back, or else the same

  Recurrence recurrence = Recurrence::unknown;
  std::uint32_t reruns = 0, failed_reruns = 0;
  bool device_gone = false;  ///< a fresh worker could not use it either
  std::string set_aside;     ///< such as "variant baseline"; empty if nothing was

  std::string command;    ///< that replays it
  std::string evidence;   ///< the folder; empty if it could not be saved
  std::string diagnosis;  ///< the command that hands it to `diagnose`

  /// "mismatch", "hang", "crash", "lost-device", "api-error" or "build-error".
  std::string_view kind() const;
};

struct StressWarning {
  double seconds = 0;
  std::string kind;  ///< "throttling", "leak", "memory" or "evidence"
  std::string message;
};

struct ExerciseCount {
  std::uint64_t rounds = 0, films = 0;
};

/// One device's run so far.
struct StressRecord {
  Device device;
  std::uint64_t memory_share = 0;  ///< bytes for the memory exercise
  std::uint64_t memory_filled = 0;
  double seconds = 0;
  bool running = true;
  std::string round;    ///< the last one that was begun, as --replay takes it
  Lack untested;        ///< why it cannot be stressed
  std::string cut_off;  ///< why the run says nothing for sure, though no fault was found

  std::uint64_t paths = 0, films = 0;  ///< found right
  std::uint64_t seeds = 0;             ///< different jobs among them
  std::array<ExerciseCount, exercise_names.size()> exercises{};
  Series rate;    ///< of the compute exercise, in Msamples/s
  Series memory;  ///< the worker's resident bytes between rounds

  std::uint64_t fault_count = 0;
  std::vector<StressFault> faults;  ///< the first few
  std::vector<StressWarning> warnings;

  /// Over the whole run, in Msamples/s.
  double mean_rate() const { return static_cast<double>(paths) / 1e6 / seconds; }
  /// The median of `rate` from halfway through its time, when the jobs have grown to full size.
  std::optional<double> settled_rate() const;
  /// The first fault's; else `pass`, but only if something was checked.
  Verdict verdict() const;
};

/// A pass needs work from every device, and no driver that failed to list its devices.
ExitStatus status_of(const DeviceList& listing, const std::vector<StressRecord>& records);

}  // namespace smallptcl::inline stress
