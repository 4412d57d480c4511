#include "fuzz/tree/tree.hpp"

#include <algorithm>

namespace smallptcl::fuzz {

bool Node::is_sequence() const {
  using enum Kind;
  return kind == block || kind == case_ || kind == default_ || kind == label_after ||
         kind == label_before;
}

bool Node::is_place() const {
  return kind == Kind::variable || kind == Kind::index || kind == Kind::member;
}

bool contains(const Node& node, const std::function<bool(const Node&)>& wanted) {
  return wanted(node) || std::ranges::any_of(node.children, [&](const Node& child) {
           return contains(child, wanted);
         });
}

const Variable* array_behind(const Program& program, const Node& pointer) {
  const bool plain = pointer.kind == Kind::address && pointer[0].kind == Kind::index &&
                     pointer[0][0].kind == Kind::variable && pointer[0][0].type.is_array();
  return plain ? &program.variables[pointer[0][0].value] : nullptr;
}

Uses::Uses(const Program& program)
    : records(program.records.size()),
      variables(program.variables.size()),
      functions(program.functions.size()) {
  const auto use = [&](const Type& type) {
    if (type.record >= 0) records[static_cast<std::uint8_t>(type.record)] = true;
  };
  functions.back() = true;
  for (std::size_t i = functions.size(); i-- > 0;) {
    if (!functions[i]) continue;
    for (const std::uint32_t parameter : program.functions[i].parameters)
      variables[parameter] = true;
    walk(program.functions[i].body, [&](const Node& node) {
      if (node.kind == Kind::variable || node.kind == Kind::declare) variables[node.value] = true;
      if (node.kind == Kind::call) functions[node.value] = true;
      use(node.type);
    });
  }
  for (std::size_t i = 0; i < variables.size(); ++i) {
    if (variables[i]) use(program.variables[i].type);
  }
  for (std::size_t i = records.size(); i-- > 0;) {
    for (const Member& member : program.records[i].members) {
      if (records[i] && !member.dropped) use(member.type);
    }
  }
}

}  // namespace smallptcl::fuzz
