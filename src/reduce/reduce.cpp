#include "reduce/reduce.hpp"

#include <algorithm>
#include <set>

#include "reduce/edits.hpp"
#include "reduce/external_tools.hpp"
#include "reduce/interestingness.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {

#ifdef __linux__
namespace {

/// Renumbers the memory, without that which no step uses.
void drop_unused_memory(Probe& probe) {
  std::vector<ProbeMemory> used;
  const auto renumber = [&](std::uint32_t& number) {
    const ProbeMemory& memory = probe.memory[number];
    number = static_cast<std::uint32_t>(std::ranges::find(used, memory.name, &ProbeMemory::name) -
                                        used.begin());
    if (number == used.size()) used.push_back(memory);
  };
  for (ProbeStep& step : probe.steps) {
    if (step.has_target()) renumber(step.target);
    if (step.kind == ProbeStep::Kind::copy) renumber(step.source);
    for (ProbeArgument& argument : step.arguments) {
      if (argument.names_memory()) renumber(argument.number);
    }
  }
  probe.memory = std::move(used);
}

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

class Reducer {
 public:
  Reducer(const Reproducer& first, const ReduceSettings& settings)
      : first_(first),
        settings_(settings),
        faulty_(settings.faulty, settings.timeout),
        test_(first.result.verdict, settings),
        state_{.lines_before = kernel_lines(first.probe)} {}

  Reduction reduce() {
    if (settings_.cut_inputs) settings_.cut_inputs(std::bind_front(&Reducer::try_inputs, this));
    const std::string ending = goes_on() ? cut_source() : "";
    state_.ending = goes_on() ? ending : (interrupted() ? "interrupted" : "the time ran out");
    finish();
    state_.seconds = watch_.seconds();
    return state_;
  }

 private:
  bool goes_on() const { return !interrupted() && watch_.seconds() < settings_.budget; }

  const Probe& best() const { return (state_.best ? *state_.best : first_).probe; }

  void keep(Reproducer reproducer) {
    state_.best = std::move(reproducer);
    state_.seconds = watch_.seconds();
    settings_.on_progress(state_);
  }

  bool try_inputs(const std::function<Probe()>& probe, const std::string& inputs,
                  const std::function<bool(const Result&)>& plainly) {
    if (!goes_on()) return false;
    ++state_.trials;
    Reproducer smaller{probe()};
    smaller.result = faulty_.run(smaller.probe);
    if (smaller.result.verdict != first_.result.verdict || !plainly(smaller.result)) return false;
    state_.inputs = inputs;
    keep(std::move(smaller));
    return true;
  }

  /// Says why it stopped, given that time was left.
  std::string cut_source() {
    const std::string refusal = "the source was left as it is, since ";
    if (const std::string cause = obstacle_to(best()); !cause.empty()) return refusal + cause;
    const std::optional<std::string> plain = tools_.preprocessed(best().programs[0].units[0]);
    if (!plain) return refusal + "cpp refuses it";
    // No reducer may take these away: with contraction, sound drivers differ.
    Tokens tokens;
    std::set<std::string> pragmas{"#pragma OPENCL FP_CONTRACT OFF"};
    for (const std::string& token : tokenize(*plain)) {
      if (token.starts_with("#pragma OPENCL")) {
        pragmas.insert(token);
      } else {
        tokens.push_back(token);
      }
    }
    pragmas_ = join({pragmas.begin(), pragmas.end()}, "\n") + "\n";
    tokens_ = tokens;
    if (!counts(tokens, best().steps)) return refusal + test_.objection();
    if (!counts(pruned(unfused(tokens)), best().steps)) counts(pruned(tokens), best().steps);

    // What was refused may be possible once other things have gone.
    for (std::size_t before = 0; before != tokens_.size() && goes_on();) {
      before = tokens_.size();
      std::set<std::string> tried;
      while (make_best_edit(tried)) continue;
      if (tokens_.size() * 10 > before * 9) break;
    }
    const auto judge = [&](const std::string& text) {
      return counts(tokenize(text), best().steps);
    };
    if (!goes_on()) return {};
    return tools_.run_cvise(to_source(tokens_), judge, [&] { return goes_on(); })
               ? "C-Vise found nothing more to remove"
               : "C-Vise stopped with an error";
  }

  /// Tries edits, those that save most first, until one counts. Each trial costs compilations, and
  /// one such edit with all that it leaves unused does the work of many of C-Vise's.
  bool make_best_edit(std::set<std::string>& tried) {
    std::vector<Edit> edits;
    add_declaration_edits(tokens_, edits);
    add_member_edits(tokens_, best().steps, edits);
    add_statement_edits(tokens_, edits);
    std::vector<std::pair<std::size_t, const Edit*>> ranked;
    for (const Edit& edit : edits) {
      if (tried.contains(edit.key) || !goes_on()) continue;
      const std::size_t size = pruned(spliced(tokens_, edit.splices)).size();
      if (size < tokens_.size()) ranked.emplace_back(size, &edit);
    }
    std::ranges::sort(ranked);
    for (const auto& [size, edit] : ranked) {
      if (!goes_on()) break;
      std::vector<ProbeStep> steps = best().steps;
      for (ProbeStep& step : steps) edit->change_step(step);
      if (counts(pruned(spliced(tokens_, edit->splices)), steps)) return true;
      tried.insert(edit->key);
    }
    return false;
  }

  /// Keeps a candidate that counts, unless it is larger than the best.
  bool counts(const Tokens& tokens, const std::vector<ProbeStep>& steps) {
    Probe candidate = best();
    candidate.text.clear();
    candidate.steps = steps;
    std::string& source = candidate.programs[0].units[0];
    source = pragmas_ + to_source(tokens);
    const auto [known, fresh] = verdicts_.emplace(Hash().add(source).hex(), false);
    const auto idle = [](const ProbeStep& step) {
      return step.kind == ProbeStep::Kind::launch && step.arguments.empty();
    };
    if (!fresh || std::ranges::any_of(steps, idle)) return known->second;
    // Oclgrind lets a kernel pass an unset struct about, which an optimiser may take as
    // unreachable.
    if (!std::ranges::includes(unset_variables(tokens_), unset_variables(tokens))) return false;
    ++state_.trials;
    drop_unused_memory(candidate);
    std::optional<Reproducer> smaller = test_.judge(std::move(candidate));
    known->second = smaller.has_value();
    if (smaller && tokens.size() <= tokens_.size()) {
      tokens_ = tokens;
      state_.source_changed = true;
      keep(std::move(*smaller));
    }
    return known->second;
  }

  /// Lays the kernel out, and has it fail once more in a process that has seen no other.
  void finish() {
    if (!state_.best) return;
    Reproducer& last = *state_.best;
    if (state_.source_changed) {
      last.probe.programs[0].units[0] = pragmas_ + tools_.formatted(to_source(tokens_));
    }
    faulty_.worker.stop();
    last.result = faulty_.run(last.probe);
    last.binaries = probe_binaries(faulty_.worker, last.probe, faulty_.deadline);
    if (!is_fault(last.result.verdict)) state_.ending += "; the result did not fail again";
  }

  const Reproducer& first_;
  const ReduceSettings& settings_;
  Stopwatch watch_;
  ExternalTools tools_;
  Replayer faulty_;
  InterestingnessTest test_;
  Reduction state_;
  std::string pragmas_;
  Tokens tokens_;                         ///< of the best, once its source has changed
  std::map<std::string, bool> verdicts_;  ///< by the source's hash
};

}  // namespace

void require_reduction_tools() {
  for (const char* program : {"cvise", "cpp"}) {
    if (is_installed(program)) continue;
    throw Error(ExitStatus::nothing_tested,
                fmt::format("--reduce needs {0}; on Debian and Ubuntu, install {0}", program));
  }
}

Reduction reduce_reproducer(const Reproducer& first, const ReduceSettings& settings) {
  return Reducer(first, settings).reduce();
}
#else
void require_reduction_tools() { throw Error(ExitStatus::nothing_tested, "--reduce needs Linux"); }

Reduction reduce_reproducer(const Reproducer&, const ReduceSettings&) {
  require_reduction_tools();
  return {};
}
#endif

std::size_t kernel_lines(const Probe& probe) {
  std::size_t lines = 0;
  for (const ProgramSource& program : probe.programs) {
    for (const std::string& unit : program.units) {
      for (const std::string& line : split(unit, '\n')) lines += trim(line).empty() ? 0 : 1;
    }
  }
  return lines;
}

}  // namespace smallptcl::inline reduce
