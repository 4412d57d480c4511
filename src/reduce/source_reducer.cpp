#include "reduce/source_reducer.hpp"

#ifdef __linux__

#include <algorithm>
#include <atomic>
#include <chrono>
#include <set>
#include <utility>

#include "util/hash.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

using Answer = EditQueue::Answer;

/// Why the probe's source cannot be reduced; empty if it can.
std::string obstacle_to(const Probe& probe) {
  for (const ProbeMemory& memory : probe.memory) {
    if (!std::ranges::all_of(memory.expected, &Expected::exact)) {
      return "sound drivers may differ in this kernel's results";
    }
  }
  const bool single = probe.programs.size() == 1 && probe.programs[0].units.size() == 1;
  return single ? "" : "the source has several programs or units";
}

/// A driver that does fma in software takes many times as long over each trial that has it.
Tokens unfused(const Tokens& tokens) {
  std::vector<Splice> splices;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at] != "fma") continue;
    const std::vector<Span> operands = pieces(tokens, {at + 2, skip(tokens, at + 1) - 1}, ",");
    if (operands.size() != 3) continue;
    splices.push_back({{at, at + 1}});
    splices.push_back({{operands[0].end, operands[1].first}, {"*"}});
    splices.push_back({{operands[1].end, operands[2].first}, {"+"}});
  }
  return spliced(tokens, splices);
}

}  // namespace

SourceReducer::SourceReducer(Probe start, const Result& fault, const ReduceSettings& settings,
                             Listener listener)
    : settings_(settings), listener_(std::move(listener)), start_(std::move(start)) {
  while (idle_tests_.size() < settings.jobs)
    idle_tests_.push_back(std::make_unique<InterestingnessTest>(fault, settings));
}

std::string SourceReducer::reduce() {
  const std::string refusal = "the source was left as it is, since ";
  if (const std::string cause = obstacle_to(start_); !cause.empty()) return refusal + cause;
  const std::optional<std::string> plain = tools_.preprocessed(start_.programs[0].units[0]);
  if (!plain) return refusal + "cpp refuses it";

  // No reducer may take these away: with contraction, sound drivers differ.
  KernelDraft whole{{}, start_.steps};
  std::set<std::string> pragmas{"#pragma OPENCL FP_CONTRACT OFF"};
  for (const std::string& token : tokenize(*plain)) {
    if (token.starts_with("#pragma OPENCL")) {
      pragmas.insert(token);
    } else {
      whole.tokens.push_back(token);
    }
  }
  pragmas_ = join({pragmas.begin(), pragmas.end()}, "\n") + "\n";
  best_ = whole;
  const auto counts = [&](const Tokens& tokens) {
    Lock lock(mutex_);
    return try_draft({tokens, best_.steps}, lock) == Answer::kept_the_fault;
  };
  if (!counts(whole.tokens)) return refusal + objection_;
  if (!counts(pruned(unfused(whole.tokens)))) counts(pruned(whole.tokens));

  // Each makes way for the other, and the large edits are far quicker.
  make_all_edits();
  while (listener_.goes_on()) {
    const std::size_t before = best_.size();
    const auto cvise_goes_on = [&] {
      const Lock lock(mutex_);
      return listener_.goes_on() && 10 * best_.size() > 9 * before;
    };
    const bool ended = tools_.run_cvise(
        to_source(best_.tokens), settings_.jobs,
        [&](const std::string& text) { return counts(tokenize(text)); }, cvise_goes_on);
    const bool broke = !ended && cvise_goes_on();
    make_all_edits();
    if (ended) return "C-Vise found nothing more to remove";
    if (broke) return "C-Vise stopped with an error";
  }
  return {};
}

void SourceReducer::make_all_edits() {
  // What was refused may be possible once other things have gone.
  for (std::size_t before = SIZE_MAX; best_.size() < before - before / 50 && listener_.goes_on();) {
    before = best_.size();
    make_edits();
  }
}

std::string SourceReducer::tidy_source() const {
  return pragmas_ + tools_.formatted(to_source(best_.tokens));
}

void SourceReducer::make_edits() {
  EditQueue queue(settings_.jobs);
  std::size_t offered_size = 0;
  std::size_t under_way = 0;
  std::atomic<bool> failed = false;
  const auto work = [&](std::size_t) {
    Lock lock(mutex_);
    while (listener_.goes_on() && !failed) {
      if (std::exchange(offered_size, best_.size()) != best_.size()) queue.start_from(best_);
      if (const std::optional<EditQueue::Proposal> proposal = queue.next()) {
        ++under_way;
        queue.answer(*proposal, try_draft(proposal->draft, lock));
        --under_way;
      } else if (under_way > 0) {
        trial_ended_.wait_for(lock, std::chrono::seconds(1));
      } else {
        return;
      }
    }
  };
  parallel_for(settings_.jobs, settings_.jobs, work, &failed);
}

Answer SourceReducer::try_draft(const KernelDraft& draft, Lock& lock) {
  const auto idle = [](const ProbeStep& step) {
    return step.kind == ProbeStep::Kind::launch && step.arguments.empty();
  };
  // Oclgrind lets a kernel pass an unset struct about, which an optimiser may take as unreachable.
  if (std::ranges::any_of(draft.steps, idle) ||
      !std::ranges::includes(unset_variables(best_.tokens), unset_variables(draft.tokens)))
    return Answer::illegal;
  Probe candidate = start_;
  candidate.text.clear();
  candidate.steps = draft.steps;
  candidate.programs[0].units[0] = pragmas_ + to_source(draft.tokens);
  drop_unused_memory(candidate);
  const std::string hash = Hash().add(to_text(candidate)).hex();
  const auto known = answers_.find(hash);
  if (known != answers_.end() &&
      (known->second != Answer::kept_the_fault || draft.size() >= best_.size()))
    return known->second;

  listener_.on_trial();
  std::unique_ptr<InterestingnessTest> test = std::move(idle_tests_.back());
  idle_tests_.pop_back();
  const std::optional<Baseline> baseline = baseline_;
  lock.unlock();
  CandidateOutcome outcome = test->judge(std::move(candidate), baseline);
  lock.lock();
  idle_tests_.push_back(std::move(test));
  trial_ended_.notify_all();

  objection_ = outcome.objection;
  if (!outcome.reproducer)
    return answers_[hash] = outcome.hid_the_fault ? Answer::hid_the_fault : Answer::illegal;
  if (draft.size() < best_.size() || !baseline_) {
    best_ = draft;
    baseline_ = outcome.baseline;
    listener_.on_smaller(std::move(*outcome.reproducer));
  }
  return answers_[hash] = Answer::kept_the_fault;
}

}  // namespace smallptcl::inline reduce

#endif
