// Ways to make a kernel smaller. They need not keep its meaning, or even keep it legal.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "probe/probe.hpp"
#include "reduce/tokens.hpp"

namespace smallptcl::inline reduce {

struct Splice {
  Span span;
  Tokens replacement;
};

struct Edit {
  /// The same for as long as the tokens that it concerns are, so that it is tried only once.
  std::string key;
  std::vector<Splice> splices;  ///< in order; one that overlaps an earlier one is left out
  std::function<void(ProbeStep&)> change_step = [](ProbeStep&) {};
  Span dropped_steps;
};

/// What a reduction works on.
struct KernelDraft {
  Tokens tokens;
  std::vector<ProbeStep> steps;

  /// In tokens, with more for each that ends a line and for each step.
  std::size_t size() const;
};

/// The draft after the edit, and without all that this leaves unused.
KernelDraft edited(const KernelDraft& draft, const Edit& edit);

Tokens spliced(const Tokens& tokens, const std::vector<Splice>& splices);

/// All of the kinds below.
std::vector<Edit> edits_of(const KernelDraft& draft);

/// Drop statements, unwrap branches and loops, and cut expressions down.
void add_statement_edits(const Tokens& tokens, std::vector<Edit>& edits);

/// Inline functions, variables, types and constants, and drop parameters that nothing uses.
void add_declaration_edits(const Tokens& tokens, std::vector<Edit>& edits);

/// Put what is assigned in place of what reads it, and make one statement of two that choose.
void add_assignment_edits(const Tokens& tokens, std::vector<Edit>& edits);

/// Drop the members of structs. Those that the steps pass by value become constants.
void add_member_edits(const Tokens& tokens, const std::vector<ProbeStep>& steps,
                      std::vector<Edit>& edits);

/// Those of the struct that a typedef calls `type`, in order.
Tokens member_names(const Tokens& tokens, const std::string& type);

/// Drop launches and transfers, unless the host's events hold them together.
void add_step_edits(const std::vector<ProbeStep>& steps, std::vector<Edit>& edits);

/// Renumbers the memory, without that which no step uses.
void drop_unused_memory(Probe& probe);

}  // namespace smallptcl::inline reduce
