// Edits of declarations, types and the launch, which reach all over a program.
#include <algorithm>
#include <utility>

#include "fuzz/reducer/edits.hpp"
#include "fuzz/tree/build.hpp"

namespace smallptcl::fuzz {
namespace {

/// Children first, so that `visit` may change a node's own.
void visit_below(Node& node, const std::function<void(Node&)>& visit) {
  for (Node& part : node.children) visit_below(part, visit);
  visit(node);
}

void visit_all(Program& program, const std::function<void(Node&)>& visit) {
  for (Function& function : program.functions) visit_below(function.body, visit);
  for (Variable& variable : program.variables) {
    for (Node& initial : variable.initial) visit_below(initial, visit);
  }
}

void drop_parameter(Program& program, std::size_t function, int parameter) {
  std::vector<std::uint32_t>& parameters = program.functions[function].parameters;
  parameters.erase(parameters.begin() + parameter);
  visit_all(program, [&](Node& node) {
    if (node.kind == Kind::call && node.value == function)
      node.children.erase(node.children.begin() + parameter);
  });
}

void drop_result(Program& program, std::size_t function) {
  const auto calls = [&](const Node& node) {
    return node.kind == Kind::call && node.value == function;
  };
  bool used = false;
  visit_all(program, [&](Node& node) {
    used = used || (node.kind != Kind::evaluate && std::ranges::any_of(node.children, calls));
  });
  if (used) return;
  program.functions[function].returns = false;
  visit_below(program.functions[function].body, [](Node& node) {
    if (node.kind == Kind::return_) node.children.clear();
  });
}

void drop_member(Program& program, std::size_t record, std::size_t member) {
  Record& own = program.records[record];
  if (std::ranges::count(own.members, false, &Member::dropped) == 1) return;
  own.members[member].dropped = true;
  visit_all(program, [&](Node& node) {
    if (node.kind != Kind::construct || !node.type.is_record() ||
        node.type.record != static_cast<int>(record))
      return;
    if (own.is_union && node.value == member) node.children.clear();
    if (!own.is_union && member < node.children.size()) node[member] = literal(int_type, 0);
  });
}

void make_struct(Program& program, std::size_t record) {
  if (!std::exchange(program.records[record].is_union, false)) return;
  visit_all(program, [&](Node& node) {
    if (node.kind != Kind::construct || !node.type.is_record() ||
        node.type.record != static_cast<int>(record))
      return;
    if (!node.children.empty())
      node.children.insert(node.children.begin(), std::exchange(node.value, 0),
                           literal(int_type, 0));
  });
}

/// Makes a node whose types have changed agree with them again, where that is plain.
void refit(Node& node, const Type& before) {
  Type& type = node.type;
  if (node.kind == Kind::constant) {
    node.value = convert(node.value, before.scalar, type.scalar,
                         type.is_integer() && !before.is_integer() ? Conversion::saturated : 0)
                     .bits;
  } else if (node.kind == Kind::swizzle) {
    std::uint64_t lanes = 0;
    for (unsigned i = 0; i < type.width; ++i)
      lanes |= std::uint64_t{node.lane(i) % node[0].type.width} << 4 * i;
    node.value = lanes;
    if (node[0].type.width == 1)
      node = type.width == 1 ? Node(node[0]) : make(Kind::construct, type, {node[0]});
  } else if (node.kind == Kind::construct && type.is_array()) {
    node.children.resize(std::min<std::size_t>(node.children.size(), type.extents[0]));
  } else if (node.kind == Kind::construct && type.is_number() && type.width != before.width) {
    const bool scalars =
        std::ranges::all_of(node.children, [](const Node& each) { return each.type.width == 1; });
    node.children.resize(scalars && node.children.size() > 1 ? type.width : 1);
    if (node[0].type == type) node = Node(node[0]);
  } else if (node.kind == Kind::apply && node[0].type.is_number()) {
    Nodes operands;
    for (Node& each : node.children) operands.push_back(std::move(each));
    node = cast(type, applied(*node.op, std::move(operands)));
  } else if ((node.kind == Kind::convert || node.kind == Kind::reinterpret) &&
             node[0].type == type) {
    node = Node(node[0]);
  }
}

Edit retype(const std::function<void(Type&)>& change) {
  return [change](Program& program) {
    for (Variable& variable : program.variables) change(variable.type);
    for (Function& function : program.functions) change(function.result);
    for (Record& record : program.records) {
      for (Member& member : record.members) change(member.type);
    }
    visit_all(program, [&](Node& node) {
      const Type before = node.type;
      if (node.is_statement()) return;
      change(node.type);
      refit(node, before);
    });
  };
}

std::vector<Type> types_in(const Program& program) {
  std::vector<Type> types;
  const Uses uses(program);
  const auto add = [&](const Type& type) {
    if (std::ranges::count(types, type) == 0) types.push_back(type);
  };
  for (std::size_t i = 0; i < uses.functions.size(); ++i) {
    if (uses.functions[i])
      walk(program.functions[i].body, [&](const Node& node) { add(node.type); });
  }
  for (std::size_t i = 0; i < uses.records.size(); ++i) {
    for (const Member& member : program.records[i].members) {
      if (uses.records[i] && !member.dropped) add(member.type);
    }
  }
  return types;
}

}  // namespace

std::vector<Edit> declaration_edits(const Program& program) {
  const Uses uses(program);
  std::vector<Edit> edits{[](Program& own) { own.options.standard = {}; },
                          [](Program& own) { own.options.rounded_divide = false; },
                          [](Program& own) { own.options.unoptimised = false; },
                          [](Program& own) { own.options.spirv = false; },
                          [](Program& own) { own.geometry.required = false; }};
  for (std::size_t i = 0; i + 1 < uses.functions.size(); ++i) {
    if (!uses.functions[i]) continue;
    for (int n = 0; n < std::ssize(program.functions[i].parameters); ++n)
      edits.emplace_back([=](Program& own) { drop_parameter(own, i, n); });
    edits.emplace_back([=](Program& own) { drop_result(own, i); });
    edits.emplace_back([=](Program& own) { own.functions[i].inlining = Inlining::plain; });
  }
  for (std::size_t i = 0; i < uses.records.size(); ++i) {
    for (std::size_t n = 0; uses.records[i] && n < program.records[i].members.size(); ++n)
      edits.emplace_back([=](Program& own) { drop_member(own, i, n); });
    edits.emplace_back([=](Program& own) { make_struct(own, i); });
  }
  for (std::size_t i = 0; i < uses.variables.size(); ++i) {
    if (!uses.variables[i]) continue;
    edits.emplace_back([=](Program& own) {
      Variable& variable = own.variables[i];
      variable.is_volatile = variable.is_restrict = false;
      if (variable.space == Space::local) variable.role = Variable::Role::fixed;
      variable.scope = AtomicScope::none;
    });
  }
  return edits;
}

std::vector<Edit> type_edits(const Program& program) {
  std::vector<Edit> edits;
  for (const Type& type : types_in(program)) {
    if (type.record >= 0) continue;
    for (const std::uint8_t width : {1, 2, 4}) {
      if (width >= type.width) break;
      edits.push_back(
          retype([=](Type& own) { own.width = own.width == type.width ? width : own.width; }));
    }
    if (type.scalar != uint_type.scalar && type.scalar != int_type.scalar) {
      const ValueType plain = type.is_signed() ? int_type.scalar : uint_type.scalar;
      edits.push_back(retype([=](Type& own) {
        if (own.record < 0 && own.scalar == type.scalar) own.scalar = plain;
      }));
    }
  }
  return edits;
}

std::vector<Edit> array_edits(const Program& program) {
  std::vector<Edit> edits;
  const Uses uses(program);
  for (std::size_t i = 0; i < uses.variables.size(); ++i) {
    const Variable& variable = program.variables[i];
    if (!uses.variables[i]) continue;
    if (variable.initial.size() > 1)
      edits.emplace_back([=](Program& own) {
        own.variables[i].initial.resize(own.variables[i].initial.size() / 2);
      });
    if (variable.role == Variable::Role::automatic || variable.type.extents[0] < 2) continue;
    edits.emplace_back([=](Program& own) {
      Type& type = own.variables[i].type;
      type.extents[0] = (type.extents[0] + 1) / 2;
      visit_all(own, [&](Node& node) {
        if (node.kind == Kind::variable && node.value == i) node.type = type;
      });
    });
  }
  for (const Type& type : types_in(program)) {
    if (type.extents[0] < 2) continue;
    edits.push_back(retype([=](Type& own) {
      if (own == type) own.extents[0] = (own.extents[0] + 1) / 2;
    }));
  }
  return edits;
}

std::vector<Edit> launch_edits(const Program& program) {
  const auto flat = [](Program& own) {
    own.geometry = {.local = {own.geometry.group_size(), 1, 1},
                    .groups = {own.geometry.group_count(), 1, 1},
                    .required = own.geometry.required};
    visit_all(own, [&](Node& node) {
      const std::string_view stem =
          node.kind == Kind::declare ? own.variables[node.value].stem : "";
      if (stem == "id" || stem == "lid")
        node[0] = make(Kind::work_item, node[0].type, {literal(int_type, 0)},
                       stem == "id" ? WorkItem::global_id : WorkItem::local_id);
    });
  };
  std::vector<Edit> edits{flat, [](Program& own) { own.geometry.groups = {1, 1, 1}; }};
  for (unsigned i = 0; i < program.geometry.dimensions; ++i) {
    for (const std::uint32_t size : {1, 2, 4, 8, 16, 32})
      edits.emplace_back(
          [=](Program& own) { own.geometry.local[i] = std::min(own.geometry.local[i], size); });
  }
  return edits;
}

}  // namespace smallptcl::fuzz
