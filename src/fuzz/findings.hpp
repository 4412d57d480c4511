#pragma once

#include <mutex>

#include "fuzz/folder.hpp"

namespace smallptcl::fuzz {

/// One device's findings, no two alike, kept in step with the folder. For any thread.
class Findings {
 public:
  Findings(const Folder& folder, unsigned kept_duplicates)
      : folder_(folder), kept_duplicates_(kept_duplicates) {}

  /// Takes in one that an earlier run saved.
  void restore(Finding finding);

  /// Saves a finding, in place of an earlier form of it. If it is like another, it becomes that
  /// one's duplicate instead, and the answer is false.
  bool put(Finding finding);

  /// Counts it as a duplicate if it is like another, and not so much smaller that it should be put.
  bool fold(const Finding& finding);

  /// Whether that program has hung the GPU, in a run whose key begins with `recipe`.
  bool has_hung(const std::string& recipe, std::uint64_t number) const;

  std::optional<Finding> named(const std::string& name) const;

  /// The finding that an unreduced failure would most likely turn out to be like.
  std::optional<Finding> likely_original(const Finding& unreduced) const;
  void count_duplicate(const std::string& name, const Finding& unreduced);

  /// The share of such programs that should be run, so that no known failure takes much of the
  /// time.
  double share_to_run(const Constructs& constructs) const;
  void note_run(const Constructs& constructs);

  std::vector<Finding> all() const;

 private:
  struct Group {
    Finding finding;
    Constructs triggers = triggers_of(finding);  ///< that its duplicates have too
    double exposed = 0;                          ///< this run's programs that had the triggers
    double hit = 0;                              ///< its duplicates in this run
  };

  bool fold_locked(const Finding& finding, bool confirmed);
  void count(Group& group, const Finding& duplicate);

  const Folder& folder_;
  unsigned kept_duplicates_;
  mutable std::mutex mutex_;
  std::vector<Group> groups_;
};

}  // namespace smallptcl::fuzz
