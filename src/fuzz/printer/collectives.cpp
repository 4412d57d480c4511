// What work-items do together: atomics, and the functions of work-groups and sub-groups.
#include <fmt/format.h>

#include "fuzz/printer/printer.hpp"

namespace smallptcl::fuzz {

/// `operand` stands in for the node's own.
std::string Printer::atomic(const Node& node, const std::string& operand) {
  const std::string name(atomic_names.at(node.value));
  const Variable* const array = array_behind(program_, node[0]);
  if (array == nullptr || array->scope == AtomicScope::none)
    return name + (operand.empty() ? listed(node)
                                   : fmt::format("({}, {})", expression(node[0]).text, operand));
  const bool wide = array->scope == AtomicScope::device;
  newer_.insert(wide ? Feature::device_atomics : Feature::c11_atomics);
  const auto which = static_cast<Atomic>(node.value);
  const bool by_one = which == Atomic::inc || which == Atomic::dec;
  return fmt::format(
      "atomic_fetch_{}_explicit({}, ({})({}), {})",
      by_one ? (which == Atomic::inc ? "add" : "sub") : name.substr(name.find('_') + 1),
      expression(node[0]).text, type_name(node.type),
      by_one ? "1" : (operand.empty() ? expression(node[1]).text : operand),
      wide ? "memory_order_acq_rel, memory_scope_device"
           : "memory_order_relaxed, memory_scope_work_group");
}

std::string Printer::collective(const Node& node) {
  constexpr std::array forms{
      "work_group_reduce_add({0})",
      "work_group_scan_inclusive_add({0})",
      "work_group_scan_exclusive_add({0})",
      "work_group_reduce_min({0})",
      "work_group_scan_inclusive_min({0})",
      "work_group_scan_exclusive_min({0})",
      "work_group_reduce_max({0})",
      "work_group_scan_inclusive_max({0})",
      "work_group_scan_exclusive_max({0})",
      "work_group_any({0} != 0) != 0",
      "work_group_all({0} != 0) != 0",
      "work_group_broadcast({0}{1})",
      "sub_group_scan_inclusive_add({0}) - sub_group_scan_exclusive_add({0})",
      "{0} + sub_group_reduce_add({0}) - sub_group_broadcast(sub_group_scan_inclusive_add({0}), "
      "get_sub_group_size() - 1)",
      "max(min({0}, sub_group_reduce_max({0})), sub_group_scan_inclusive_min({0}))",
      "sub_group_any({0} != 0) ? {0} : 0",
      "sub_group_all({0} == 0) ? 0 : {0}"};
  newer_.insert(static_cast<Collective>(node.value) < first_of_sub_groups ? Feature::work_groups
                                                                          : Feature::sub_groups);
  std::string last;
  for (unsigned i = 0; i < program_.geometry.dimensions; ++i)
    last += fmt::format(", {}", program_.geometry.local.at(i) - 1);
  return fmt::format(fmt::runtime(forms.at(node.value)), expression(node[0]).text, last);
}

void Printer::print_sub_group_atomic(const Node& node) {
  newer_.insert(Feature::sub_groups);
  const auto which = static_cast<Atomic>(node.value);
  line("{");
  line(fmt::format("  const {} part = sub_group_reduce_{}({});", type_name(node.type),
                   which <= Atomic::sub ? "add" : (which == Atomic::min ? "min" : "max"),
                   expression(node[1]).text));
  line(fmt::format("  if (get_sub_group_local_id() == 0) {};", atomic(node, "part")));
  line("}");
}

}  // namespace smallptcl::fuzz
