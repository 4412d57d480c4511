// Edits of statements and expressions.
#include <algorithm>

#include "fuzz/reducer/edits.hpp"
#include "fuzz/tree/build.hpp"

namespace smallptcl::fuzz {
namespace {

bool has_effect(const Node& node) {
  return contains(node, [](const Node& each) {
    return each.kind == Kind::call || each.kind == Kind::increment || each.kind == Kind::atomic;
  });
}

std::vector<unsigned> count_uses(Program& program) {
  std::vector<unsigned> uses(program.variables.size());
  for (const Node* node : nodes_of(program)) {
    if (node->kind == Kind::variable) ++uses[node->value];
  }
  return uses;
}

Node without_breaks(Node sequence) {
  std::erase_if(sequence.children, [](const Node& each) { return each.kind == Kind::break_; });
  sequence.kind = Kind::block;
  return sequence;
}

std::vector<Node> simpler_statements(const Node& node) {
  std::vector<Node> found;
  const auto changed = [&](const auto& change) { change(found.emplace_back(node)); };
  if (node.kind == Kind::if_) {
    found = {node[1], node[2]};
    if (node[1].children.empty()) found.push_back(if_then({applied("!", {node[0]}), node[2]}));
  } else if (node.kind == Kind::loop) {
    found = {block({node[0], without_breaks(node[3])}),
             block({node[0], if_then({node[1], without_breaks(node[3])})})};
    changed([](Node& own) { own.value = static_cast<std::uint64_t>(LoopForm::for_); });
  } else if (node.kind == Kind::switch_) {
    for (std::size_t i = 1; i < node.children.size(); ++i) found.push_back(without_breaks(node[i]));
    for (std::size_t i = 1; i < node.children.size(); ++i)
      changed([&](Node& own) { own.children.erase(own.children.begin() + static_cast<int>(i)); });
  } else if (node.kind == Kind::label_after || node.kind == Kind::label_before) {
    changed([](Node& own) { own.kind = Kind::block; });
  } else if (node.kind == Kind::assign && node.op != nullptr) {
    found.push_back(assign("", {node[0], node[1]}));
  } else if (node.kind == Kind::sub_group_atomic) {
    found.push_back(
        statement(Kind::evaluate, {make(Kind::atomic, node.type, {node[0], node[1]}, node.value)}));
  } else if (node.kind == Kind::barrier) {
    changed([](Node& own) { own.value = local_fence; });
  }
  if (node.kind == Kind::assign || node.kind == Kind::declare) {
    for (const Node& part : node.children) {
      walk(part, [&](const Node& each) {
        if (each.kind == Kind::call || each.kind == Kind::atomic)
          found.push_back(statement(Kind::evaluate, {each}));
      });
    }
  }
  if (node.kind == Kind::assign && node[0].kind == Kind::swizzle && node[1].type.width == 1)
    found.push_back(assign(
        "", {node[0][0], make(Kind::construct, node[0][0].type, {cast(node[0].type, node[1])})}));
  return found;
}

Node constant_of(const Type& type, const Lanes& value) {
  const auto lane = [&](unsigned i) {
    return make(Kind::constant, type.with_width(1), {}, value[i]);
  };
  return type.width == 1 ? lane(0) : make(Kind::construct, type, {lane(0)});
}

void add_descendants(const Type& type, const Node& node, int levels, std::vector<Node>& found) {
  for (const Node& part : node.children) {
    const bool castable =
        type.is_number() && part.type.is_number() && part.type.width == type.width;
    if (part.kind == Kind::constant) continue;
    if (part.type == type) {
      found.push_back(part);
    } else if (castable && levels > 1 && !node.is_place()) {
      found.push_back(cast(type, part));
    }
    if (part.type != type && levels > 1) add_descendants(type, part, levels - 1, found);
  }
}

}  // namespace

std::vector<Node*> nodes_of(Program& program) {
  const Uses uses(program);
  std::vector<Node*> nodes;
  for (std::size_t i = program.functions.size(); i-- > 0;) {
    if (uses.functions[i])
      walk(program.functions[i].body, [&](Node& node) { nodes.push_back(&node); });
  }
  return nodes;
}

std::size_t weight_of(const Program& program, const Node& node) {
  std::size_t weight = node.kind == Kind::block ? 0 : (node.is_statement() ? 20 : 6);
  if (node.kind == Kind::constant) weight = node.value < 10 || node.type.scalar.real() ? 1 : 2;
  if (node.kind == Kind::variable) weight = program.variables[node.value].stem == "id" ? 3 : 10;
  if (node.kind == Kind::convert || node.kind == Kind::barrier) weight += node.value;
  if (node.kind == Kind::loop && static_cast<LoopForm>(node.value) >= LoopForm::do_) ++weight;
  if (node.kind == Kind::assign && node.op != nullptr) weight += 7;
  if (node.kind == Kind::loop || node.kind == Kind::call || node.kind == Kind::sub_group_atomic ||
      node.kind == Kind::collective)
    weight += 40;
  if (node.op != nullptr && node.op->is_builtin()) weight += 14;
  for (const Node& part : node.children) weight += weight_of(program, part);
  return weight;
}

std::vector<Node> replacements_for(const Program& program, const Node& node,
                                   const Coverage& coverage) {
  const Type& type = node.type;
  std::vector<Node> found;
  if (node.is_statement()) {
    found = simpler_statements(node);
  } else if (type.is_number()) {
    const auto seen = coverage.first_values.find(&node);
    if (node.kind != Kind::constant)
      found.push_back(seen != coverage.first_values.end() ? constant_of(type, seen->second)
                                                          : literal(type, 1));
    add_descendants(type, node, 3, found);
    const auto id = std::ranges::find(program.variables, "id", &Variable::stem);
    const Node own = make(Kind::variable, id->type, {}, id - program.variables.begin());
    if (type.width == 1) found.push_back(cast(type, own));
    if (node.kind == Kind::constant) found.push_back(literal(type, 1));
    if (node.kind == Kind::convert) found.push_back(make(Kind::convert, type, {node[0]}));
  } else {
    if (!type.pointer) found.push_back(make(Kind::construct, type));
    add_descendants(type, node, 3, found);
  }
  const std::size_t weight = weight_of(program, node);
  std::erase_if(found, [&](const Node& each) { return weight_of(program, each) >= weight; });
  return found;
}

void flatten(Program& program) {
  for (Function& function : program.functions) {
    walk(function.body, [](Node& node) {
      std::vector<Node>& all = node.children;
      for (auto each = all.begin(); node.is_sequence() && each != all.end();) {
        if (each->kind != Kind::block) {
          ++each;
          continue;
        }
        std::vector<Node> inner = std::move(each->children);
        each = all.insert(all.erase(each), std::move_iterator(inner.begin()),
                          std::move_iterator(inner.end()));
      }
    });
  }
}

void remove_unused(Program& program) {
  for (bool changed = true; changed;) {
    changed = false;
    const std::vector<unsigned> uses = count_uses(program);
    const auto idle = [&](const Node& node) {
      if (node.kind == Kind::declare) return uses[node.value] == 0 && !has_effect(node);
      const bool controls =
          node.kind == Kind::if_ || node.kind == Kind::switch_ || node.kind == Kind::loop;
      return controls && !has_effect(node) &&
             std::ranges::all_of(node.children, [&](const Node& part) {
               return !part.is_sequence() || part.children.empty();
             });
    };
    const Uses used(program);
    for (std::size_t i = 0; i < program.functions.size(); ++i) {
      walk(program.functions[i].body, [&](Node& node) {
        if (used.functions[i] && node.is_sequence())
          changed |= std::erase_if(node.children, idle) > 0;
      });
    }
  }
}

std::vector<Edit> variable_edits(const Program& program) {
  std::vector<Edit> edits;
  const Uses uses(program);
  for (std::size_t variable = 0; variable < uses.variables.size(); ++variable) {
    if (!uses.variables[variable] || program.variables[variable].stem == "id") continue;
    const auto is = [variable](Kind kind, const Node& node) {
      return node.kind == kind && node.value == variable;
    };
    edits.emplace_back([=](Program& own) {
      const std::vector<Node*> nodes = nodes_of(own);
      const auto declared =
          std::ranges::find_if(nodes, [&](const Node* each) { return is(Kind::declare, *each); });
      if (declared == nodes.end() || (*declared)->children.empty()) return;
      const Node value = (**declared)[0];
      if (count_uses(own)[variable] > 1 && weight_of(own, value) > 16) return;
      for (Node* each : nodes) {
        if (is(Kind::variable, *each)) *each = value;
      }
      **declared = block();
    });
    edits.emplace_back([=](Program& own) {
      for (Node* sequence : nodes_of(own)) {
        const auto declared = std::ranges::find_if(
            sequence->children, [&](const Node& each) { return is(Kind::declare, each); });
        const auto assigned = std::ranges::find_if(sequence->children, [&](const Node& each) {
          return each.kind == Kind::assign && each.op == nullptr && is(Kind::variable, each[0]);
        });
        if (!sequence->is_sequence() || declared >= assigned ||
            assigned == sequence->children.end())
          continue;
        *assigned = statement(Kind::declare, {(*assigned)[1]}, variable);
        *declared = block();
        return;
      }
    });
  }
  return edits;
}

}  // namespace smallptcl::fuzz
