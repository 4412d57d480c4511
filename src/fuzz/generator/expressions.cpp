#include <algorithm>
#include <numeric>
#include <utility>

#include "fuzz/generator/generator.hpp"

namespace smallptcl::fuzz {

using Family = Operator::Family;

Node Generator::expression(const Type& type, unsigned depth) {
  if (!type.is_number()) return aggregate(type, depth);
  if (depth == 0) return leaf(type);
  std::vector<Node>& earlier = context_.expressions;
  if (!earlier.empty() && !only_uniform_ && random_.one_in(7)) {
    const Node& again =
        earlier[earlier.size() - 1 - random_.below(std::min<std::size_t>(earlier.size(), 6))];
    return fit(type, again);
  }
  Node node = compound(type, depth - 1);
  if (depth <= 2 && random_.one_in(3)) earlier.push_back(node);
  return node;
}

Node Generator::uniform_expression(const Type& type, unsigned depth) {
  const bool before = std::exchange(only_uniform_, true);
  Node node = expression(type, depth);
  only_uniform_ = before;
  return node;
}

Node Generator::aggregate(const Type& type, unsigned depth) {
  if (type.is_record() && depth > 0 && random_.one_in(6))
    return conditional({condition(0), aggregate(type, 0), aggregate(type, 0)});
  if (type.is_record() && !random_.one_in(4)) {
    const auto same =
        find_place(Use::read, [&](const Place& each) { return each.node.type == type; });
    if (same) return same->node;
  }
  return construct(type, [&](const Type& part) {
    if (!part.is_number() && random_.one_in(2)) return constant(part);
    return random_.one_in(3) ? constant(part) : expression(part, depth > 1 ? 1 : 0);
  });
}

Node Generator::compound(const Type& type, unsigned depth) {
  if (sometimes(Feature::idioms, 5)) return idiom(type, depth);
  if (sometimes(Feature::conversions, 6)) return conversion(type, depth);
  if (random_.one_in(12)) {
    return cast(type, conditional({condition(depth), expression(type, depth),
                                   expression(type, random_.below(depth + 1))}));
  }
  if (random_.one_in(12)) {
    const Type other = number_type();
    return fit(type, operation(other, depth));
  }
  if (type.width > 1 && random_.one_in(6)) return vector_of_parts(type, depth);
  if (type.width > 1 && sometimes(Feature::arrays, 8)) {
    if (const auto pointer = vector_pointer(Use::read, type.width)) {
      return cast(type, make(Kind::load_vector, {pointer->type.scalar, type.width},
                             {literal(int_type, 0), *pointer}));
    }
  }
  if (!only_uniform_ && sometimes(Feature::functions, 10)) {
    if (auto result = call(false)) return fit(type, std::move(*result));
  }
  if (!only_uniform_ && sometimes(Feature::side_effects, 12)) {
    const auto place = find_number(Use::write);
    if (place && place->node.type.is_integer() && place->node.type.width == 1)
      return fit(type, make(Kind::increment, place->node.type, {place->node}, random_.below(2)));
  }
  return operation(type, depth);
}

Node Generator::leaf(const Type& type) {
  if (random_.one_in(8)) return constant(type);
  if (random_.one_in(24)) {
    const unsigned dimension = random_.below(random_.one_in(8) ? 3 : program_.geometry.dimensions);
    return fit(type, work_item(static_cast<WorkItem>(random_.between(only_uniform_ ? 2 : 0, 6)),
                               dimension));
  }
  int misfits = 0;
  const auto place = find_place(Use::read, [&](const Place& each) {
    return each.node.type == type || (each.node.type.is_number() && ++misfits > 1);
  });
  return place ? fit(type, place->node) : constant(type);
}

Node Generator::work_item(WorkItem query, unsigned dimension) {
  const Type type = sometimes(Feature::long_integers, 3)
                        ? Type{{ValueType::Kind::unsigned_integer, 8}}
                        : uint_type;
  return make(Kind::work_item, type, {literal(int_type, dimension)}, query);
}

const Operator& Generator::choose_operator(const Type& type) {
  const bool inexact_division =
      type.scalar == float_type.scalar && !program_.options.rounded_divide;
  const bool related = random_.one_in(3);
  for (int tries = 0;; ++tries) {
    const Operator& op = operators()[random_.weighted(operator_weights_)];
    const Type operand = op.is_builtin() ? type : type.promoted();
    if (!op.accepts(operand) || (related && tries < 8 && op.family != family_)) continue;
    if (inexact_division && (op.name == "/" || op.name == "sqrt")) continue;
    // OpenCL C 3.0 deprecates any() of a scalar.
    if (op.shape == Operator::Shape::any && type.width == 1) continue;
    if (!has(Feature::long_integers) && op.result_type(operand).scalar.size > type.scalar.size &&
        type.scalar.size == 4)
      continue;
    return op;
  }
}

Node Generator::operation(const Type& type, unsigned depth) {
  const Operator& op = choose_operator(type);
  const Family outer = std::exchange(family_, op.family);
  Nodes operands;
  for (unsigned i = 0; i < op.arity; ++i) {
    const Type own = op.operand_type(type, i);
    if (i > 0 && own == type && random_.one_in(16)) {
      operands.push_back(operands[0]);
    } else if (i > 0 && op.family == Family::shift && !random_.one_in(3)) {
      operands.push_back(literal(own, random_.below(8 * own.scalar.size)));
    } else if (op.arity > 1 && random_.one_in(i > 0 ? 3 : 16)) {
      operands.push_back(constant(own));
    } else {
      operands.push_back(expression(own, i == 0 ? depth : random_.below(depth + 1)));
    }
    if (i < 2 && op.name.ends_with("24") && random_.one_in(2))
      operands[i] = applied(">>", {operands[i], literal(type, random_.between(8, 20))});
  }
  family_ = outer;
  return fit(type, applied(op, std::move(operands)));
}

Node Generator::conversion(const Type& type, unsigned depth) {
  const Type from =
      (random_.one_in(2) ? number_type() : fresh_scalar_type()).with_width(type.width);
  Node value = expression(from, depth);
  if (from.scalar.size == type.scalar.size && !type.scalar.real() && random_.one_in(3))
    return reinterpret(type, std::move(value));
  std::uint64_t how = Conversion::by_function;
  if (!type.scalar.real() && !random_.one_in(3)) how |= Conversion::saturated;
  if (type.scalar.real() || from.scalar.real()) how |= random_.below(Conversion::rtn + 1);
  return make(Kind::convert, type, {std::move(value)}, how);
}

Node Generator::vector_of_parts(const Type& type, unsigned depth) {
  if (random_.one_in(2)) return swizzle(expression(type, depth), type.width);
  Node node = make(Kind::construct, type);
  for (unsigned left = type.width; left > 0;) {
    const unsigned width = random_.pick({1U, 1U, 2U, 2U, 3U, 4U, 8U});
    if (width > left || width == type.width || (type.width > 4 && left > 3 && width == 1)) continue;
    node.children.push_back(expression(type.with_width(width), random_.one_in(3) ? depth : 0));
    left -= width;
  }
  return node;
}

Node Generator::swizzle(Node vector, unsigned width, bool distinct) {
  const unsigned whole = vector.type.width;
  std::vector<std::uint64_t> lanes(whole);
  std::iota(lanes.begin(), lanes.end(), 0);
  for (unsigned i = 1; i < whole; ++i) std::swap(lanes[i], lanes[random_.below(i + 1)]);
  const unsigned form = 2 * width == whole ? random_.below(6) : 5;
  std::uint64_t packed = 0;
  for (std::uint64_t i = 0; i < width; ++i) {
    const std::array<std::uint64_t, 4> halves{i, i + width, 2 * i, 2 * i + 1};
    packed |= (form < 4 ? halves[form] : lanes[distinct ? i : random_.below(whole)]) << 4 * i;
  }
  const Type type = vector.type.with_width(width);
  return make(Kind::swizzle, type, {std::move(vector)}, packed);
}

Node Generator::fit(const Type& type, Node value) {
  if (value.type.width == type.width) return cast(type, std::move(value));
  if (value.type.width > 1) return cast(type, swizzle(std::move(value), type.width));
  return make(Kind::construct, type, {cast(type.with_width(1), std::move(value))});
}

Node Generator::condition(unsigned depth) {
  if (depth > 0 && random_.one_in(6)) {
    Nodes both{condition(depth - 1), condition(depth - 1)};
    return applied(random_.pick({"&&", "||"}), std::move(both));
  }
  if (random_.one_in(4)) {
    const Type type = integer_type();
    const std::uint32_t range = random_.between(2, 4);
    Node low = below(expression(type, depth), range);
    if (random_.one_in(2)) return low;
    const Node other = literal(int_type, random_.below(2));
    return applied(random_.pick({"==", "!="}), {low, other});
  }
  const Type type = number_type();
  const char* const relation = random_.pick({"<", "<", ">", ">", "<=", ">=", "==", "!="});
  Node test = applied(relation, {expression(type, depth),
                                 random_.one_in(2) ? constant(type) : expression(type, 0)});
  if (type.width == 1) return test;
  return random_.one_in(3) ? swizzle(test, 1) : applied(random_.pick({"any", "all"}), {test});
}

/// Arguments often name one place twice, by value and by address.
std::optional<Node> Generator::call(bool as_statement) {
  if (callables_.empty()) return std::nullopt;
  const std::uint32_t index = random_.below(callables_.size());
  const Callable callee = callables_[index];
  const Function& function = program_.functions[index];
  if (callee.cost * context_.rounds > 300 * size_) return std::nullopt;
  if (callee.has_barrier && !(as_statement && context_.uniform)) return std::nullopt;
  if (!as_statement && !(function.returns && function.result.is_number())) return std::nullopt;

  Node node = make(Kind::call, function.result, {}, index);
  node.children.resize(function.parameters.size());
  std::vector<Node> places;
  for (const bool pointers : {true, false}) {
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      const Variable parameter = program_.variables[function.parameters[i]];
      const Type& type = parameter.type;
      if (type.pointer != pointers) continue;
      const auto again = std::ranges::find(places, pointers ? type.element() : type, &Node::type);
      if (!pointers) {
        node[i] = again != places.end() && random_.one_in(2) ? *again
                                                             : expression(type, random_.below(2));
        continue;
      }
      auto pointer = pointer_to(type);
      if (!pointer) return std::nullopt;
      // A function that exchanges through a local array gets all of it.
      if (parameter.stem == "shared" && (*pointer)[0].kind != Kind::index) return std::nullopt;
      if (parameter.stem == "shared")
        (*pointer)[0] = element_of((*pointer)[0][0], literal(int_type, 0));
      places.push_back((*pointer)[0]);
      node[i] = std::move(*pointer);
    }
  }
  callable_.cost += callee.cost * context_.rounds;
  callable_.has_barrier = callable_.has_barrier || callee.has_barrier;
  return node;
}

Node Generator::atomic(Atomic which, Node pointer) {
  const Type type = pointer.type.element();
  Node node = make(Kind::atomic, type, {std::move(pointer)}, which);
  if (which == Atomic::cmpxchg) node.children.push_back(expression(type, 0));
  if (which != Atomic::inc && which != Atomic::dec) node.children.push_back(expression(type));
  return node;
}

}  // namespace smallptcl::fuzz
