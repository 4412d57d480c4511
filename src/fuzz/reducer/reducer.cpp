#include "fuzz/reducer/reducer.hpp"

#include <algorithm>
#include <set>

#include "fuzz/printer/probe_text.hpp"
#include "fuzz/reducer/edits.hpp"
#include "fuzz/tree/build.hpp"
#include "fuzz/tree/well_formed.hpp"
#include "util/hash.hpp"

namespace smallptcl::fuzz {
namespace {

using Filter = std::function<bool(const Node&)>;

std::optional<Generated> if_legal(Program program) {
  flatten(program);
  if (!is_well_formed(program)) return std::nullopt;
  Outcome outcome = interpret(program);
  if (!outcome.violations.empty() || !outcome.changes_an_output()) return std::nullopt;
  return Generated{std::move(program), std::move(outcome)};
}

void collect(Node& node, int depth, const Filter& wanted, std::vector<Node*>& found) {
  for (Node& part : node.children) {
    if (node.is_sequence() && depth == 0 && wanted(part)) found.push_back(&part);
    if (part.is_statement() && (depth > 0 || !node.is_sequence()))
      collect(part, node.is_sequence() ? depth - 1 : depth, wanted, found);
  }
}

std::vector<Node*> statements_at(Program& program, int depth, const Filter& wanted) {
  const Uses uses(program);
  std::vector<Node*> found;
  for (std::size_t i = program.functions.size(); i-- > 0;) {
    Function& function = program.functions[i];
    const auto removable = [&](const Node& node) {
      return wanted(node) && !(function.returns && &node == &function.body.children.back());
    };
    if (uses.functions[i]) collect(function.body, depth, removable, found);
  }
  return found;
}

/// Delta debugging, from the outermost statements inward. `accept` may replace `program`.
void remove_statements(Program& program, const Filter& wanted,
                       const std::function<bool(Program)>& accept) {
  for (int depth = 0; depth < 8; ++depth) {
    for (std::size_t chunk = (statements_at(program, depth, wanted).size() + 2) / 3; chunk > 0;
         chunk /= 2) {
      for (std::size_t end = SIZE_MAX; end > 0;) {
        Program fewer = program;
        const std::vector<Node*> statements = statements_at(fewer, depth, wanted);
        end = std::min(end, statements.size());
        const std::size_t first = end - std::min(end, chunk);
        for (; end > first; --end) *statements[end - 1] = block();
        accept(std::move(fewer));
      }
    }
  }
}

std::size_t weight_of(const Program& program) {
  const Uses uses(program);
  std::size_t weight = 0;
  for (std::size_t i = 0; i < uses.functions.size(); ++i)
    weight += uses.functions[i] ? weight_of(program, program.functions[i].body) : 0;
  return weight;
}

bool is_not_declaration(const Node& node) { return node.kind != Kind::declare; }

class Reducer {
 public:
  Reducer(Generated failing, const std::string& wrong_buffer, const StillFails& still_fails,
          const std::function<bool()>& spent)
      : best_(std::move(failing)), still_fails_(still_fails), spent_(spent) {
    is_new(probe_text(best_), wrong_buffer);
  }

  Generated run() {
    remove_what_never_runs();
    slice(is_not_declaration);
    // A barrier or a jump that changes no value is often what brings a fault on.
    slice([](const Node& node) {
      return is_not_declaration(node) &&
             !contains(node, [](const Node& each) { return each.kind >= Kind::break_; });
    });
    // At first each edit also removes what it leaves unused, unless the failure needs such code.
    bool tidy = attempt(remove_unused) || !changes(remove_unused);
    remove_statements(best_.program, is_not_declaration, [&](Program fewer) {
      if (tidy) remove_unused(fewer);
      return accept(std::move(fewer));
    });
    for (std::size_t before = SIZE_MAX; before != accepted_ && !spent_();) {
      before = tidy ? SIZE_MAX : accepted_;
      replace_nodes(true, tidy);
      apply_each(launch_edits);
      apply_together(declaration_edits);
      replace_nodes(false, tidy);
      remove_statements(
          best_.program, [](const Node&) { return true; },
          [&](Program fewer) { return accept(std::move(fewer)); });
      apply_each(variable_edits);
      apply_each(type_edits);
      apply_together(array_edits);
      tidy = false;
    }
    return std::move(best_);
  }

 private:
  using Edits = std::vector<Edit> (*)(const Program&);

  bool is_new(const ProbeText& text, const std::string& wrong_buffer = {}) {
    if (text.outputs.contains(wrong_buffer)) wrong_output_ = text.outputs.at(wrong_buffer);
    return tried_.insert(Hash().add(text.whole()).hex()).second;
  }

  bool accept(Program program) {
    if (spent_()) return false;
    std::optional<Generated> legal = if_legal(std::move(program));
    if (!legal) return false;
    const ProbeText text = probe_text(*legal);
    const std::optional<std::string> wrong = is_new(text) ? still_fails_(*legal) : std::nullopt;
    if (!wrong) return false;
    is_new(text, *wrong);
    best_ = std::move(*legal);
    ++accepted_;
    return true;
  }

  /// No program grows, so that the edits come to an end.
  bool attempt(const Edit& edit) {
    Program program = best_.program;
    edit(program);
    return weight_of(program) <= weight_of(best_.program) && accept(std::move(program));
  }

  bool changes(const Edit& edit) {
    Program program = best_.program;
    edit(program);
    return nodes_of(program).size() != nodes_of(best_.program).size();
  }

  void remove_what_never_runs() {
    attempt([](Program& program) {
      Coverage coverage;
      interpret(program, &coverage);
      for (Function& function : program.functions) {
        walk(function.body, [&](Node& node) {
          for (Node& each : node.children) {
            if (node.is_sequence() && each.kind != Kind::return_ &&
                !coverage.statements.contains(&each))
              each = block();
          }
        });
      }
      remove_unused(program);
    });
  }

  /// The program without all that the output does not depend on.
  Program sliced(std::uint32_t output, const Filter& removable) const {
    Program program = best_.program;
    remove_statements(program, removable, [&](Program fewer) {
      std::optional<Generated> legal = spent_() ? std::nullopt : if_legal(std::move(fewer));
      const bool same = legal && legal->outcome.after[output] == best_.outcome.after.at(output);
      if (same) program = std::move(legal->program);
      return same;
    });
    remove_unused(program);
    return program;
  }

  /// Removes much with few runs on the device. A crash tells of no wrong buffer, so each is tried.
  void slice(const Filter& removable) {
    std::multimap<std::size_t, Program> by_size;
    for (const auto& output : best_.outcome.after) {
      if (wrong_output_.value_or(output.first) != output.first) continue;
      Program program = sliced(output.first, removable);
      const std::size_t size = nodes_of(program).size();
      by_size.emplace(size, std::move(program));
    }
    for (auto& each : by_size) {
      if (accept(std::move(each.second))) return;
    }
  }

  void replace_nodes(bool statements, bool tidy) {
    for (std::size_t i = 0; !spent_();) {
      Coverage coverage;
      interpret(best_.program, &coverage);
      const std::vector<Node*> nodes = nodes_of(best_.program);
      const auto replace = [&](const Node& other) {
        return attempt([&](Program& program) {
          *nodes_of(program)[i] = other;
          if (tidy) remove_unused(program);
        });
      };
      const std::size_t before = nodes.size();
      for (; i < before; ++i) {
        if (nodes[i]->is_statement() != statements || spent_()) continue;
        if (std::ranges::any_of(replacements_for(best_.program, *nodes[i], coverage), replace))
          break;
      }
      if (i >= before) return;
    }
  }

  void apply_each(Edits edits_of) {
    std::vector<Edit> edits = edits_of(best_.program);
    for (std::size_t i = 0; i < edits.size() && !spent_();) {
      if (attempt(edits[i])) {
        edits = edits_of(best_.program);
      } else {
        ++i;
      }
    }
  }

  /// Most of these are harmless, so all that are legal are first tried at once.
  void apply_together(Edits edits_of) {
    Generated all = best_;
    for (std::size_t i = 0; i < edits_of(all.program).size() && !spent_();) {
      Program program = all.program;
      edits_of(all.program)[i](program);
      std::optional<Generated> legal = if_legal(std::move(program));
      if (legal && probe_text(*legal).whole() != probe_text(all).whole()) {
        all = std::move(*legal);
      } else {
        ++i;
      }
    }
    if (!accept(std::move(all.program))) apply_each(edits_of);
  }

  Generated best_;
  const StillFails& still_fails_;
  const std::function<bool()>& spent_;
  std::optional<std::uint32_t> wrong_output_;
  std::set<std::string> tried_;
  std::size_t accepted_ = 0;
};

}  // namespace

Generated reduce_program(Generated failing, const std::string& wrong_buffer,
                         const StillFails& still_fails, const std::function<bool()>& spent) {
  return Reducer(std::move(failing), wrong_buffer, still_fails, spent).run();
}

}  // namespace smallptcl::fuzz
