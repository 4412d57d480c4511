#include "reduce/edit_queue.hpp"

#include <algorithm>
#include <iterator>

#include "util/parallel.hpp"

namespace smallptcl::inline reduce {
namespace {

constexpr std::size_t phrase_length = 4;
/// At first, the best edit is taken to be one that removes this share of the kernel.
constexpr double first_share = 0.2;
/// An optimiser's fault may go with any change at all.
constexpr double chance_at_best = 0.9;
constexpr double least_chance_to_try = 0.01;

EditQueue::Phrases phrases_of(const Tokens& tokens) {
  std::vector<std::uint64_t> hashes(tokens.size());
  std::ranges::transform(tokens, hashes.begin(), std::hash<std::string>());
  EditQueue::Phrases phrases;
  for (std::size_t end = phrase_length; end <= hashes.size(); ++end) {
    std::uint64_t phrase = 0;
    for (std::size_t at = end - phrase_length; at < end; ++at)
      phrase = phrase * 1'000'003 + hashes[at];
    phrases.push_back(phrase);
  }
  std::ranges::sort(phrases);
  phrases.erase(std::unique(phrases.begin(), phrases.end()), phrases.end());
  return phrases;
}

bool overlap(const EditQueue::Phrases& one, const EditQueue::Phrases& other) {
  return std::ranges::any_of(
      one, [&](std::uint64_t phrase) { return std::ranges::binary_search(other, phrase); });
}

}  // namespace

void EditQueue::start_from(const KernelDraft& draft) {
  draft_ = draft;
  phrases_ = phrases_of(draft.tokens);
  std::erase_if(
      needed_, [&](const auto& each) { return !std::ranges::binary_search(phrases_, each.first); });
  const double at_first =
      std::min(1 / (first_share * static_cast<double>(phrases_.size() + 1)), 0.1);
  for (const std::uint64_t phrase : phrases_) needed_.try_emplace(phrase, at_first);

  edits_ = edits_of(draft);
  std::unordered_map<std::string, int> twins;
  for (Edit& edit : edits_) edit.key += std::to_string(twins[edit.key]++);

  // An edit saves more once it takes the last use of something, so estimates do not last.
  if (estimated_at_ == 0 || 4 * draft.size() < 3 * estimated_at_) {
    estimates_.clear();
    estimated_at_ = draft.size();
  }
  std::vector<std::pair<const Edit*, Estimate*>> unknown;
  for (const Edit& edit : edits_) {
    if (tried_.contains(edit.key)) continue;
    const auto [entry, fresh] = estimates_.try_emplace(edit.key);
    if (fresh) unknown.emplace_back(&edit, &entry->second);
  }
  parallel_for(unknown.size(), threads_, [&](std::size_t i) {
    *unknown[i].second = estimate_for(edited(draft_, *unknown[i].first));
  });
}

EditQueue::Estimate EditQueue::estimate_for(const KernelDraft& smaller) const {
  if (smaller.size() >= draft_.size()) return {};
  Estimate estimate{draft_.size() - smaller.size()};
  std::ranges::set_difference(phrases_, phrases_of(smaller.tokens),
                              std::back_inserter(estimate.lost));
  return estimate;
}

double EditQueue::chance_of_keeping(const Phrases& lost) const {
  double chance = chance_at_best;
  for (std::size_t i = 0; i < lost.size() && chance >= least_chance_to_try; ++i) {
    if (const auto found = needed_.find(lost[i]); found != needed_.end())
      chance *= 1 - found->second;
  }
  return chance;
}

double EditQueue::worth_of(const Estimate& estimate) const {
  const double chance = chance_of_keeping(estimate.lost);
  const auto clashes = [&](const auto& other) { return overlap(estimate.lost, other.second); };
  if (chance < least_chance_to_try || std::ranges::any_of(under_way_, clashes)) return 0;
  return chance * static_cast<double>(estimate.saving);
}

std::optional<EditQueue::Proposal> EditQueue::next() {
  std::multimap<double, const Edit*, std::greater<>> ranked;
  for (const Edit& edit : edits_) {
    if (tried_.contains(edit.key) || under_way_.contains(edit.key)) continue;
    if (const double worth = worth_of(estimates_[edit.key]); worth > 0)
      ranked.emplace(worth, &edit);
  }
  while (!ranked.empty()) {
    const auto [promised, edit] = *ranked.begin();
    ranked.erase(ranked.begin());
    KernelDraft smaller = edited(draft_, *edit);
    const Estimate& estimate = estimates_[edit->key] = estimate_for(smaller);
    const double worth = worth_of(estimate);
    if (worth >= promised) {
      under_way_[edit->key] = estimate.lost;
      return Proposal{edit->key, std::move(smaller), estimate.lost};
    }
    if (worth > 0) ranked.emplace(worth, edit);
  }
  return std::nullopt;
}

void EditQueue::answer(const Proposal& proposal, Answer answer) {
  under_way_.erase(proposal.key);
  if (answer != Answer::kept_the_fault) tried_.insert(proposal.key);
  if (answer == Answer::illegal) return;
  const double chance_of_hiding = 1 - chance_of_keeping(proposal.lost);
  for (const std::uint64_t phrase : proposal.lost) {
    const auto found = needed_.find(phrase);
    if (found == needed_.end()) continue;
    // By Bayes' rule. An edit that another has overtaken is thus soon tried again.
    found->second = answer == Answer::kept_the_fault ? 0 : found->second / chance_of_hiding;
  }
}

}  // namespace smallptcl::inline reduce
