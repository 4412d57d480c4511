#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "reduce/edits.hpp"

namespace smallptcl::inline reduce {

/// Chooses the edit that is expected to save most, since each trial costs compilations.
///
/// Every phrase of four tokens has a chance that the fault needs it. An edit keeps the fault if it
/// removes no needed phrase, and one that hides the fault raises the chances of all that it
/// removed. So the many edits that would remove the same needed code are not tried one by one.
class EditQueue {
 public:
  using Phrases = std::vector<std::uint64_t>;  ///< their hashes, sorted

  struct Proposal {
    std::string key;
    KernelDraft draft;
    Phrases lost;
  };

  enum class Answer { kept_the_fault, hid_the_fault, illegal };

  explicit EditQueue(unsigned threads) : threads_(threads) {}

  /// Offers the edits of this draft from now on.
  void start_from(const KernelDraft& draft);

  /// None if no edit is worth a trial, until an answer comes or the draft changes.
  std::optional<Proposal> next();

  /// Each proposal gets one.
  void answer(const Proposal& proposal, Answer answer);

 private:
  struct Estimate {
    std::size_t saving = 0;
    Phrases lost;
  };

  Estimate estimate_for(const KernelDraft& smaller) const;
  double chance_of_keeping(const Phrases& lost) const;
  double worth_of(const Estimate& estimate) const;

  unsigned threads_;
  KernelDraft draft_;
  Phrases phrases_;
  std::vector<Edit> edits_;
  std::unordered_map<std::string, Estimate> estimates_;  ///< by key; may be of an earlier draft
  std::size_t estimated_at_ = 0;                         ///< the size of the earliest of those
  std::unordered_map<std::uint64_t, double> needed_;     ///< the chance for each phrase
  std::set<std::string> tried_;
  std::map<std::string, Phrases> under_way_;
};

}  // namespace smallptcl::inline reduce
