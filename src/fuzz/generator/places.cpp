// Variables, and the ways to their parts.
#include <bit>

#include "fuzz/generator/generator.hpp"

namespace smallptcl::fuzz {

std::uint32_t Generator::add_variable(const Type& type, std::string_view stem) {
  if (stem.empty()) stem = type.width > 1 ? "v" : "x";
  if (stem.size() == 1 && type.record >= 0) stem = "s";
  if (stem.size() == 1 && type.is_array()) stem = "list";
  program_.variables.push_back({type.pointer ? "p" : stem, type});
  return static_cast<std::uint32_t>(program_.variables.size() - 1);
}

Node Generator::name(std::uint32_t variable) const {
  return make(Kind::variable, program_.variables[variable].type, {}, variable);
}

/// No statement that is written later changes a `fixed` variable, unless it is given its name.
Node Generator::declare(Node value, std::string_view stem, bool fixed) {
  const std::uint32_t variable = add_variable(value.type, stem);
  context_.visible.push_back({variable, !fixed});
  return statement(Kind::declare, {std::move(value)}, variable);
}

/// Gives the new variable.
Node Generator::add_declaration(Node& block, Node value, std::string_view stem, bool fixed) {
  block.children.push_back(declare(std::move(value), stem, fixed));
  return name(context_.visible.back().variable);
}

Generator::Place Generator::root_of(const Visible& visible) {
  const Variable variable = program_.variables[visible.variable];
  Place place{name(visible.variable), variable.space, visible.writable, !variable.is_volatile};
  if (variable.type.pointer)
    place = {std::move(place.node), variable.type.space, !variable.type.to_const};
  if (visible.phase == Phase::unshared) {
    if (variable.type.pointer)
      place.node = element_of(std::move(place.node), index_below(visible.elements));
    return place;
  }
  const bool local = place.space == Space::local;
  Node index = name(local ? local_id_ : id_);
  if (visible.phase != Phase::own_element) {
    const std::uint32_t size = program_.geometry.group_size();
    const auto neighbour = [&] {
      const Node distance = literal(uint_type, random_.between(1, 4));
      return below(applied(random_.pick({"+", "^"}), {name(local_id_), distance}), size);
    };
    const Node other = random_.one_in(2) ? index_below(size) : neighbour();
    index = local ? other : applied("+", {applied("-", {name(id_), name(local_id_)}), other});
    place.writable = false;
  }
  place.node = element_of(std::move(place.node), std::move(index));
  return place;
}

void Generator::descend(Place& place) {
  const Type type = place.node.type;
  if (type.is_array()) {
    place.node = element_of(std::move(place.node), index_below(type.extents[0]));
    return;
  }
  const Record& record = program_.records[type.record];
  const std::uint32_t member = random_.below(record.members.size());
  place.node = make(Kind::member, record.members[member].type, {std::move(place.node)}, member);
  place.addressable = place.addressable && !record.is_union;
}

std::optional<Generator::Place> Generator::find_place(
    Use use, const std::function<bool(const Place&)>& wanted) {
  for (int tries = 0; tries < 10 && !context_.visible.empty(); ++tries) {
    const std::size_t count = context_.visible.size();
    const std::size_t reach = random_.one_in(3) ? std::min<std::size_t>(count, 3) : count;
    const Visible visible = context_.visible[count - 1 - random_.below(reach)];
    if (visible.phase == Phase::atomics || (only_uniform_ && !visible.uniform)) continue;
    if (use == Use::write && !visible.writable) continue;
    Place place = root_of(visible);
    while (use == Use::read || place.writable) {
      if (wanted(place)) return place;
      if (place.node.type.is_number()) break;
      descend(place);
    }
  }
  return std::nullopt;
}

std::optional<Generator::Place> Generator::find_number(Use use) {
  return find_place(use, [](const Place& place) { return place.node.type.is_number(); });
}

std::optional<Node> Generator::pointer_to(const Type& pointer) {
  const auto place = find_place(pointer.to_const ? Use::read : Use::write, [&](const Place& each) {
    const bool reached = each.space == pointer.space ||
                         (pointer.space == Space::generic && each.space != Space::constant);
    return each.addressable && reached && each.node.type == pointer.element();
  });
  if (!place) return std::nullopt;
  return make(Kind::address, pointer, {place->node});
}

/// Into an array of scalars, with room for that many after it.
std::optional<Node> Generator::vector_pointer(Use use, unsigned width) {
  const auto array = find_place(use, [&](const Place& each) {
    const Type& type = each.node.type;
    return each.addressable && type.extents[0] >= width && type.element().is_scalar();
  });
  if (!array) return std::nullopt;
  const Node first = element_of(array->node, index_below(array->node.type.extents[0] - width + 1));
  return address_of(first, array->space, use == Use::read);
}

Node Generator::below(const Node& value, std::uint32_t count) {
  if (std::has_single_bit(count) && !random_.one_in(4))
    return applied("&", {value, literal(value.type, count - 1)});
  return applied("%", {cast(value.type.promoted().as_unsigned(), value), literal(int_type, count)});
}

Node Generator::index_below(std::uint32_t count) {
  if (count == 1) return literal(int_type, 0);
  for (std::size_t i = context_.visible.size(); i-- > 0;) {
    const Visible& each = context_.visible[i];
    const bool fits = each.bound > 0 && each.bound <= count && (each.uniform || !only_uniform_);
    if (fits && !random_.one_in(3)) return name(each.variable);
  }
  if (index_depth_ > 1 || random_.one_in(2)) return literal(int_type, random_.below(count));
  ++index_depth_;
  const Type type = integer_type();
  const Node index = expression(type, random_.one_in(4) ? 1 : 0);
  --index_depth_;
  return below(index, count);
}

}  // namespace smallptcl::fuzz
