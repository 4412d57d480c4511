#include "reduce/edits.hpp"

#include <algorithm>
#include <set>

namespace smallptcl::inline reduce {
namespace {

/// Whatever waited for the step waits for what that waited for.
void drop_step(std::vector<ProbeStep>& steps, std::uint32_t index) {
  const std::vector<std::uint32_t> inherited = steps[index].after;
  steps.erase(steps.begin() + index);
  for (ProbeStep& step : steps) {
    std::set<std::uint32_t> after;
    for (const std::uint32_t earlier : step.after) {
      if (earlier == index) {
        after.insert(inherited.begin(), inherited.end());
      } else {
        after.insert(earlier < index ? earlier : earlier - 1);
      }
    }
    step.after.assign(after.begin(), after.end());
  }
}

}  // namespace

std::size_t KernelDraft::size() const {
  const auto lines = std::ranges::count_if(
      tokens, [](const std::string& token) { return token[0] == ';' || token[0] == '}'; });
  return tokens.size() + 6 * static_cast<std::size_t>(lines) + 30 * steps.size();
}

KernelDraft edited(const KernelDraft& draft, const Edit& edit) {
  KernelDraft result{pruned(spliced(draft.tokens, edit.splices)), draft.steps};
  for (ProbeStep& step : result.steps) edit.change_step(step);
  for (std::size_t end = edit.dropped_steps.end; end > edit.dropped_steps.first; --end)
    drop_step(result.steps, static_cast<std::uint32_t>(end - 1));
  return result;
}

Tokens spliced(const Tokens& tokens, const std::vector<Splice>& splices) {
  Tokens result;
  result.reserve(tokens.size());
  std::size_t done = 0;
  for (const auto& [span, replacement] : splices) {
    if (span.first < done) continue;
    result.insert(result.end(), tokens.data() + done, tokens.data() + span.first);
    result.insert(result.end(), replacement.begin(), replacement.end());
    done = span.end;
  }
  result.insert(result.end(), tokens.data() + done, tokens.data() + tokens.size());
  return result;
}

std::vector<Edit> edits_of(const KernelDraft& draft) {
  std::vector<Edit> edits;
  add_step_edits(draft.steps, edits);
  add_declaration_edits(draft.tokens, edits);
  add_member_edits(draft.tokens, draft.steps, edits);
  add_assignment_edits(draft.tokens, edits);
  add_statement_edits(draft.tokens, edits);
  return edits;
}

}  // namespace smallptcl::inline reduce
