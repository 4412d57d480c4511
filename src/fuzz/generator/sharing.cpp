// Work-items that work together: barriers, exchanges, atomics and collective functions.
#include "fuzz/generator/generator.hpp"

namespace smallptcl::fuzz {
namespace {

bool takes_atomics(const Type& type) { return type == int_type || type == uint_type; }

}  // namespace

Node Generator::barrier(Space space) {
  callable_.has_barrier = true;
  const std::uint64_t fence = space == Space::global ? global_fence : local_fence;
  return statement(Kind::barrier, {}, random_.one_in(5) ? local_fence | global_fence : fence);
}

/// An array in which each work-item now has an element of its own, by its index in the context.
std::optional<std::size_t> Generator::find_shared() {
  std::vector<std::size_t> found;
  for (std::size_t i = 0; i < context_.visible.size(); ++i) {
    if (context_.visible[i].phase == Phase::own_element) found.push_back(i);
  }
  return found.empty() ? std::nullopt : std::optional(random_.pick(found));
}

/// Between two barriers, a shared array is only read, or only changed by atomics.
void Generator::add_exchange(Node& block) {
  if (!context_.uniform) return add_assignment(block);
  const std::optional<std::size_t> index = find_shared();
  if (!index || random_.one_in(3)) return block.children.push_back(barrier(Space::local));
  const Place own = root_of(Visible(context_.visible[*index]));
  const Type type = own.node.type;
  if (!random_.one_in(3)) block.children.push_back(assign("", {own.node, expression(type)}));
  block.children.push_back(barrier(own.space));

  const bool atomics =
      takes_atomics(type) && own.space == Space::local && sometimes(Feature::atomics, 2);
  context_.visible[*index].phase = atomics ? Phase::atomics : Phase::read_all;
  context_.visible[*index].atomic =
      static_cast<Atomic>(random_.below(static_cast<int>(Atomic::xchg)));
  const std::size_t expressions = context_.expressions.size();
  const Node other = root_of(Visible(context_.visible[*index])).node;
  if (atomics) {
    const Node pointer = address_of(other, own.space);
    block.children.push_back(
        statement(Kind::evaluate, {atomic(context_.visible[*index].atomic, pointer)}));
  } else if (const auto to = type.is_number() ? find_number(Use::write) : std::nullopt) {
    const Node value = fit(to->node.type, other);
    block.children.push_back(assign(random_.one_in(2) ? "" : "+", {to->node, value}));
  } else {
    add_declaration(block, other);
  }
  add_statements(block, random_.below(3));
  context_.expressions.resize(std::min(expressions, context_.expressions.size()));
  context_.visible[*index].phase = Phase::own_element;
  block.children.push_back(barrier(own.space));
}

void Generator::add_atomic(Node& block) {
  for (const Visible& each : std::vector(context_.visible)) {
    if (each.phase != Phase::atomics || random_.one_in(4)) continue;
    const Variable variable = program_.variables[each.variable];
    const Place place =
        variable.space != Space::global
            ? root_of(each)
            : Place{element_of(name(each.variable), index_below(variable.type.extents[0])),
                    Space::global};
    return block.children.push_back(
        statement(Kind::evaluate, {atomic(each.atomic, address_of(place.node, place.space))}));
  }
  // On a work-item's own element, any atomic has a known result.
  const auto own = find_place(Use::write, [](const Place& each) {
    return (each.space == Space::local || each.space == Space::global) && each.addressable &&
           takes_atomics(each.node.type);
  });
  if (!own) return add_assignment(block);
  const Node pointer = address_of(own->node, own->space);
  add_declaration(block, atomic(static_cast<Atomic>(random_.below(atomic_names.size())), pointer));
}

/// A new variable; none where not all work-items come.
std::optional<Node> Generator::operand_of_all(Node& block, const Type& type) {
  if (!context_.uniform) {
    add_assignment(block);
    return std::nullopt;
  }
  callable_.has_barrier = true;
  return add_declaration(block, expression(type));
}

void Generator::add_collective(Node& block, Collective which) {
  const Type drawn = integer_type().promoted();
  const Type type = sums(which) ? drawn.as_unsigned() : drawn;
  const std::optional<Node> operand = operand_of_all(block, type);
  if (!operand) return;
  const Node result = add_declaration(block, make(Kind::collective, type, {*operand}, which));
  if (const auto to = find_number(Use::write))
    block.children.push_back(
        assign(to->node.type.is_integer() ? "^" : "", {to->node, fit(to->node.type, result)}));
}

void Generator::add_work_group_function(Node& block) {
  add_collective(block,
                 static_cast<Collective>(random_.below(static_cast<int>(first_of_sub_groups))));
}

void Generator::add_sub_group_function(Node& block) {
  for (const Visible& each : std::vector(context_.visible)) {
    const Type type = program_.variables[each.variable].type.element();
    const bool reducible = each.atomic == Atomic::min || each.atomic == Atomic::max ||
                           (each.atomic <= Atomic::sub && type == uint_type);
    if (each.phase != Phase::atomics || !program_.variables[each.variable].is_output() ||
        !reducible || random_.one_in(3))
      continue;
    const Node total = element_of(name(each.variable), literal(int_type, random_.below(4)));
    if (const std::optional<Node> operand = operand_of_all(block, type)) {
      const Node pointer = address_of(total, Space::global);
      block.children.push_back(
          make(Kind::sub_group_atomic, type, {pointer, *operand}, each.atomic));
    }
    return;
  }
  add_collective(block, static_cast<Collective>(
                            random_.between(static_cast<int>(first_of_sub_groups),
                                            static_cast<int>(Collective::kept_unless_all))));
}

}  // namespace smallptcl::fuzz
