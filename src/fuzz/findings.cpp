#include "fuzz/findings.hpp"

#include <algorithm>

namespace smallptcl::fuzz {

namespace {

/// Whether it should stand for the group in the other's place.
bool is_better(const Finding& finding, const Finding& other) {
  return finding.run == other.run && finding.minimal && other.reduced && !other.minimal &&
         !finding.intermittent && finding.lines() < other.lines();
}

}  // namespace

void Findings::restore(Finding finding) {
  const std::lock_guard lock(mutex_);
  groups_.push_back({std::move(finding)});
}

void Findings::count(Group& group, const Finding& duplicate) {
  std::erase_if(group.triggers,
                [&](const std::string& each) { return !duplicate.constructs.contains(each); });
  group.finding.duplicates += 1 + duplicate.duplicates;
  ++group.hit;
  folder_.save_duplicate(duplicate, group.finding.name, kept_duplicates_);
  if (group.finding.run == duplicate.run) folder_.save_record(group.finding);
}

bool Findings::fold_locked(const Finding& finding, bool confirmed) {
  const auto original = std::ranges::find_if(groups_, [&](const Group& each) {
    return each.finding.name != finding.name && are_alike(each.finding, finding);
  });
  if (original == groups_.end()) return false;

  Finding duplicate = finding;
  if (is_better(finding, original->finding)) {
    if (!confirmed) return false;
    std::swap(duplicate, original->finding);
    std::swap(duplicate.name, original->finding.name);
    std::swap(duplicate.duplicates, original->finding.duplicates);
    std::swap(duplicate.found_after, original->finding.found_after);
    folder_.save(original->finding);
    original->triggers = triggers_of(finding);
  }
  count(*original, duplicate);
  return true;
}

bool Findings::fold(const Finding& finding) {
  const std::lock_guard lock(mutex_);
  return fold_locked(finding, false);
}

bool Findings::put(Finding finding) {
  const std::lock_guard lock(mutex_);
  auto own = std::ranges::find_if(
      groups_, [&](const Group& each) { return each.finding.name == finding.name; });
  if (own != groups_.end()) finding.duplicates = own->finding.duplicates;
  if (fold_locked(finding, true)) {
    if (own == groups_.end()) return false;
    folder_.remove(finding);
    groups_.erase(own);
    return false;
  }
  folder_.save(finding);
  if (own == groups_.end()) own = groups_.emplace(own);
  own->finding = std::move(finding);
  // A reduction that ran out of time tells less than the duplicates that came meanwhile.
  if (own->finding.minimal || own->hit == 0) *own = {own->finding};
  return true;
}

bool Findings::has_hung(const std::string& recipe, std::uint64_t number) const {
  const std::lock_guard lock(mutex_);
  return std::ranges::any_of(groups_, [&](const Group& each) {
    const Finding& own = each.finding;
    return own.hung_gpu && own.run.starts_with(recipe) && number - own.first < own.count;
  });
}

std::optional<Finding> Findings::named(const std::string& name) const {
  const std::lock_guard lock(mutex_);
  for (const Group& group : groups_) {
    if (group.finding.name == name) return group.finding;
  }
  return std::nullopt;
}

std::optional<Finding> Findings::likely_original(const Finding& unreduced) const {
  const std::lock_guard lock(mutex_);
  const Finding* best = nullptr;
  for (const Group& group : groups_) {
    if (may_become(unreduced, group.finding) &&
        (best == nullptr || group.finding.duplicates > best->duplicates))
      best = &group.finding;
  }
  return best != nullptr ? std::optional(*best) : std::nullopt;
}

void Findings::count_duplicate(const std::string& name, const Finding& unreduced) {
  const std::lock_guard lock(mutex_);
  for (Group& group : groups_) {
    if (group.finding.name == name) count(group, unreduced);
  }
}

double Findings::share_to_run(const Constructs& constructs) const {
  // A failure costs as much time as some dozens of programs.
  constexpr double affordable_rate = 0.005, least_share = 1.0 / 16;
  const std::lock_guard lock(mutex_);
  double share = 1;
  for (const Group& group : groups_) {
    if (group.finding.reduced && group.hit >= 3 && !group.triggers.empty() &&
        std::ranges::includes(constructs, group.triggers))
      share = std::min(share, affordable_rate * group.exposed / group.hit);
  }
  return std::max(share, least_share);
}

void Findings::note_run(const Constructs& constructs) {
  const std::lock_guard lock(mutex_);
  for (Group& group : groups_) {
    if (std::ranges::includes(constructs, group.triggers)) ++group.exposed;
  }
}

std::vector<Finding> Findings::all() const {
  const std::lock_guard lock(mutex_);
  std::vector<Finding> findings(groups_.size());
  std::ranges::transform(groups_, findings.begin(), &Group::finding);
  return findings;
}

}  // namespace smallptcl::fuzz
