#include "fuzz/generator/repair.hpp"

#include <algorithm>

#include "fuzz/tree/build.hpp"

namespace smallptcl::fuzz {
namespace {

Node unsigned_form(Node value) {
  const Type type = value.type.as_unsigned();
  if (value.kind == Kind::reinterpret && value[0].type == type) return std::move(value[0]);
  return type.width == 1 ? cast(type, std::move(value)) : reinterpret(type, std::move(value));
}

Node repaired_operator(Node node) {
  const Operator& op = *node.op;
  const Type type = node.type;
  if (type.scalar.real()) return std::move(node[0]);
  if (op.family == Operator::Family::division) {
    const bool tried = node[1].op == &operator_named("|", 2) || node[1].kind == Kind::constant;
    if (tried) return applied("^", {std::move(node[0]), std::move(node[1])});
    return applied(op, {std::move(node[0]), applied("|", {std::move(node[1]), literal(type, 1)})});
  }
  if (op.name == "clamp") {
    return applied(
        op, {node[0], applied("min", {node[1], node[2]}), applied("max", {node[1], node[2]})});
  }
  if (op.name.ends_with("24")) return applied("*", {std::move(node[0]), std::move(node[1])});
  // Unsigned arithmetic gives the bits that the interpreter went on with.
  Nodes operands;
  for (Node& operand : node.children) operands.push_back(unsigned_form(std::move(operand)));
  return reinterpret(type, applied(op, std::move(operands)));
}

Node repaired_conversion(Node node) {
  if (node.type.scalar.real()) return literal(node.type, 3);
  if (!node[0].type.scalar.real())
    return reinterpret(node.type, cast(node.type.as_unsigned(), std::move(node[0])));
  node.value |= Conversion::saturated | Conversion::by_function;
  return node;
}

Node repaired_statement(Node node, Violation violation) {
  if (node.kind != Kind::assign || violation != Violation::arithmetic || node.op == nullptr)
    return block();
  const bool integer = node[0].type.is_integer() && node.op->name != "^";
  return assign(integer ? "^" : "", {std::move(node[0]), std::move(node[1])});
}

/// `as_place` says that the parent needs memory, and not only a value.
bool repair_node(Node& node, bool as_place, const Outcome& outcome) {
  const bool has_place = node.kind == Kind::assign || node.kind == Kind::address ||
                         node.kind == Kind::increment || node.kind == Kind::index ||
                         node.kind == Kind::member || (node.kind == Kind::swizzle && as_place);
  bool sound = true;
  for (std::size_t i = 0; i < node.children.size(); ++i)
    sound = repair_node(node[i], has_place && i == 0, outcome) && sound;
  const auto found = outcome.violations.find(&node);
  const bool emptied =
      node.kind == Kind::evaluate && node[0].kind != Kind::call && node[0].kind != Kind::atomic;
  if (sound && !emptied && found == outcome.violations.end()) return true;

  const Violation violation = sound && !emptied ? found->second : Violation::unset;
  if (node.kind == Kind::declare || node.kind == Kind::return_) return false;
  if (node.is_statement()) {
    if (node.is_sequence() && !sound) return false;
    node = repaired_statement(std::move(node), violation);
  } else if (violation == Violation::bounds && node.kind == Kind::index &&
             node[0].type.is_array()) {
    node[1] = applied(
        "%", {cast(uint_type, std::move(node[1])), literal(uint_type, node[0].type.extents[0])});
  } else if (as_place || node.type.pointer) {
    return false;
  } else if (violation == Violation::arithmetic && node.kind == Kind::apply) {
    node = repaired_operator(std::move(node));
  } else if (violation == Violation::conversion) {
    node = repaired_conversion(std::move(node));
  } else {
    node = node.type.is_number() ? literal(node.type, 3) : make(Kind::construct, node.type);
  }
  return true;
}

}  // namespace

bool repair(Program& program, const Outcome& outcome) {
  if (!std::ranges::all_of(program.functions,
                           [&](Function& each) { return repair_node(each.body, false, outcome); }))
    return false;
  for (Function& function : program.functions) {
    walk(function.body, [](Node& node) {
      if (!node.is_sequence()) return;
      std::erase_if(node.children, [](const Node& each) {
        return each.kind == Kind::block && each.children.empty();
      });
    });
  }
  return true;
}

}  // namespace smallptcl::fuzz
