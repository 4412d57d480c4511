// Functions of a whole work-group, and of its sub-groups. They order no memory.
#include <algorithm>

#include "fuzz/interpreter/machine.hpp"

namespace smallptcl::fuzz {
namespace {

/// `values` has each work-item's operand, by its linear id.
std::uint64_t result_of(Collective which, ValueType type, std::span<const std::uint64_t> values,
                        std::size_t item) {
  if (which >= first_of_sub_groups) return values[item];
  if (which == Collective::broadcast_last) return values.back();
  if (which == Collective::all) return std::ranges::count(values, 0U) == 0 ? 1 : 0;
  if (which == Collective::any) return std::ranges::max(values) != 0 ? 1 : 0;
  const auto number = static_cast<std::size_t>(which);
  const std::uint64_t least = type.is_signed() ? type.top_bit() : 0;
  const Operator& op = operator_named(std::array{"+", "min", "max"}.at(number / 3), 2);
  std::uint64_t sum =
      std::array<std::uint64_t, 3>{0, (least - 1) & type.all_bits(), least}.at(number / 3);
  for (const std::uint64_t each :
       values.first(std::array{values.size(), item + 1, item}.at(number % 3)))
    sum = op(type, {sum, each}).bits;
  return sum;
}

}  // namespace

/// A sub-group may be the whole group, so its functions ask the same.
void Machine::require_everyone(const Node& node, Items active) {
  if (active != everyone_ || divergent_switch_) note_violation(node, Violation::divergent_barrier);
}

void Machine::declare_collective(const Node& declaration, Items active) {
  const Node& node = declaration[0];
  require_everyone(node, active);
  std::vector<std::uint64_t> values(program_.geometry.group_size());
  for_each(active, [&] { values[memory_.item] = scalar(node[0]); });
  for_each(active, [&] {
    memory_.renew(declaration.value);
    encode({result_of(static_cast<Collective>(node.value), node.type.scalar, values, memory_.item)},
           node.type, memory_.cells(memory_.address_of(declaration.value)));
  });
}

/// Whatever the sub-groups are, the result is that of an atomic by each work-item.
void Machine::execute_sub_group_atomic(const Node& node, Items active) {
  require_everyone(node, active);
  for_each(active, [&] { evaluate_atomic(node, false); });
}

}  // namespace smallptcl::fuzz
