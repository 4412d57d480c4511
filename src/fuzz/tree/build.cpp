#include "fuzz/tree/build.hpp"

namespace smallptcl::fuzz {

Node literal(Type type, std::int64_t number) {
  const ValueType scalar = type.scalar;
  Node lane = make(Kind::constant, {scalar}, {},
                   scalar.real() ? bits_of_real(static_cast<long double>(number), scalar)
                                 : static_cast<std::uint64_t>(number) & scalar.all_bits());
  return type.width == 1 ? lane : make(Kind::construct, type, {std::move(lane)});
}

Node cast(Type type, Node value) {
  if (value.type == type) return value;
  if (value.kind == Kind::constant) {
    const Lane lane = convert(value.value, value.type.scalar, type.scalar, 0);
    if (lane.defined) return make(Kind::constant, type, {}, lane.bits);
  }
  return make(Kind::convert, type, {std::move(value)});
}

Node reinterpret(Type type, Node value) {
  return value.type == type ? value : make(Kind::reinterpret, type, {std::move(value)});
}

Node applied(const Operator& op, Nodes operands) {
  const Type first = op.is_builtin() ? operands[0].type : operands[0].type.promoted();
  for (unsigned i = 0; i < op.arity; ++i)
    operands[i] = cast(op.operand_type(first, i), std::move(operands[i]));
  return {Kind::apply, op.result_type(first), 0, std::move(operands), &op};
}

Node applied(std::string_view name, Nodes operands) {
  const Operator& op = operator_named(name, operands.size());
  return applied(op, std::move(operands));
}

Node element_of(Node array, Node index) {
  const Type type = array.type.element();
  return make(Kind::index, type, {std::move(array), std::move(index)});
}

Node address_of(Node place, Space space, bool read_only) {
  const Type type = place.type.pointer_into(space, read_only);
  return make(Kind::address, type, {std::move(place)});
}

Node conditional(Nodes condition_and_values) {
  Nodes& nodes = condition_and_values;
  const Type type = nodes[1].type.is_number() ? nodes[1].type.promoted() : nodes[1].type;
  for (const int i : {1, 2}) nodes[i] = cast(type, std::move(nodes[i]));
  return make(Kind::conditional, type, std::move(nodes));
}

Node assign(std::string_view op, Nodes place_and_value) {
  Node node = statement(Kind::assign, std::move(place_and_value));
  if (!op.empty()) node.op = &operator_named(op, 2);
  node[1] = cast(op.empty() ? node[0].type : node[0].type.promoted(), std::move(node[1]));
  return node;
}

Node if_then(Nodes condition_and_blocks) {
  condition_and_blocks.resize(3);
  return statement(Kind::if_, std::move(condition_and_blocks));
}

}  // namespace smallptcl::fuzz
