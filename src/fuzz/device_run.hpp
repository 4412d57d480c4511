#pragma once

#include <atomic>

#include "fuzz/findings.hpp"
#include "fuzz/triage/known_defects.hpp"
#include "util/stopwatch.hpp"
#include "worker/worker.hpp"

namespace smallptcl::fuzz {

/// What the workers on one device share.
class DeviceRun {
 public:
  DeviceRun(const FuzzSettings& chosen, const Folder& shared_folder, const Device& own);

  const FuzzSettings& settings;
  const Folder& folder;
  const Device& device;
  const std::string identity;  ///< by which a later run knows the device
  const Recipe recipe;
  const KnownDefects known_defects;
  Findings findings;
  Schedule schedule;
  Stopwatch clock;
  std::mutex confirming, reducing_duplicate;  ///< for the investigators

  std::atomic<std::uint64_t> programs = 0;  ///< that gave a verdict, tracers among them
  std::atomic<std::uint64_t> tracers = 0;
  std::atomic<std::uint64_t> steered_away = 0;  ///< not run, for their likeness to a finding
  std::atomic<std::uint64_t> unsupported = 0;
  std::atomic<std::uint64_t> unconfirmed = 0;  ///< timeouts and errors that did not come again
  std::atomic<std::uint64_t> abandoned = 0;    ///< batches with a failure that was not followed up
  std::atomic<std::uint64_t> fixed = 0;        ///< findings of earlier runs that now pass
  std::atomic<std::uint64_t> host_microseconds = 0, worker_microseconds = 0;

  /// Whether no further program is to begin.
  bool is_over() const;
  /// Ends the device's run before its time. The first reason stands.
  void stop(const std::string& reason);
  std::string stop_reason() const;
  /// False if the kernel may only have waited behind one that had hung.
  bool note_gpu_hang();
  /// For a timeout or an error that did not come again.
  void note_unconfirmed(const std::string& detail);
  std::string last_unconfirmed() const;
  bool is_gpu() const { return device.info.kind == DeviceKind::gpu; }

  std::string name_for(std::uint64_t number) const;
  std::string replay_command(std::uint64_t number, std::uint64_t count) const;
  void save_progress() const;
  /// All that decides the programs; with the shard, the run.
  std::string recipe_key() const;
  std::string progress_key() const;

 private:
  std::string digest() const;

  mutable std::mutex mutex_;
  std::string stop_reason_, last_unconfirmed_;
  int gpu_hangs_ = 0;
  Stopwatch since_hang_;
};

}  // namespace smallptcl::fuzz
