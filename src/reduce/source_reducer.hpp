#pragma once

#include <condition_variable>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include "reduce/edit_queue.hpp"
#include "reduce/external_tools.hpp"
#include "reduce/interestingness.hpp"

namespace smallptcl::inline reduce {

/// Shrinks a probe's kernel and steps, with several trials at once.
class SourceReducer {
 public:
  struct Listener {
    std::function<bool()> goes_on;
    /// These two are called from one thread at a time.
    std::function<void()> on_trial;
    std::function<void(Reproducer)> on_smaller;
  };

  /// Candidates must fail as `fault` did.
  SourceReducer(Probe start, const Result& fault, const ReduceSettings& settings,
                Listener listener);

  /// Says why it stopped, given that time was left.
  std::string reduce();

  /// The best kernel so far, laid out for a reader.
  std::string tidy_source() const;

 private:
  using Lock = std::unique_lock<std::mutex>;

  /// Keeps a candidate that counts, unless it is larger than the best. Lets go of the lock while
  /// the drivers work.
  EditQueue::Answer try_draft(const KernelDraft& draft, Lock& lock);
  /// Until no edit is worth a trial.
  void make_edits();
  /// The same again for as long as that saves much.
  void make_all_edits();

  const ReduceSettings& settings_;
  Listener listener_;
  ExternalTools tools_;
  std::string pragmas_;

  std::mutex mutex_;  ///< for the rest
  std::condition_variable trial_ended_;
  std::vector<std::unique_ptr<InterestingnessTest>> idle_tests_;
  const Probe start_;  ///< whose memory the steps name
  KernelDraft best_;
  std::optional<Baseline> baseline_;
  std::string objection_;                             ///< to the last candidate
  std::map<std::string, EditQueue::Answer> answers_;  ///< by the candidate's hash
};

}  // namespace smallptcl::inline reduce
