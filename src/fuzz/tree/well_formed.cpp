#include "fuzz/tree/well_formed.hpp"

#include <algorithm>
#include <set>

#include "fuzz/tree/operators.hpp"

namespace smallptcl::fuzz {
namespace {

class Checker {
 public:
  explicit Checker(const Program& program) : program_(program) {}

  bool function(const Function& function, bool is_kernel) {
    function_ = &function;
    in_scope_.assign(program_.variables.size(), false);
    for (std::size_t i = 0; i < in_scope_.size(); ++i) {
      const Variable& variable = program_.variables[i];
      in_scope_[i] =
          variable.at_program_scope() || (is_kernel && variable.role != Variable::Role::automatic);
    }
    for (const std::uint32_t parameter : function.parameters) in_scope_[parameter] = true;
    const std::vector<Node>& statements = function.body.children;
    const bool ends = !statements.empty() && statements.back().kind == Kind::return_;
    return (ends || !function.returns) && check(function.body);
  }

  bool check(const Node& node) {
    const auto saved = std::pair(in_loop_, in_switch_);
    const bool labels = node.kind == Kind::label_after || node.kind == Kind::label_before;
    in_loop_ = in_loop_ || node.kind == Kind::loop;
    in_switch_ = in_switch_ || node.kind == Kind::switch_;
    if (labels) labels_.insert(node.value);
    if (node.kind == Kind::atomic || node.kind == Kind::sub_group_atomic) {
      if (array_behind(program_, node[0]) != nullptr) under_atomics_.insert(&node[0][0][0]);
    }
    const bool sound = std::ranges::all_of(node.children, [&](const Node& each) {
      return (each.kind != Kind::collective || node.kind == Kind::declare) && check(each);
    });
    for (const Node& each : node.children) {
      if (each.kind == Kind::declare) in_scope_[each.value] = false;
    }
    if (labels) labels_.erase(node.value);
    std::tie(in_loop_, in_switch_) = saved;
    return sound && (node.is_statement() ? statement(node) : expression(node));
  }

 private:
  /// A pointer to the place, with the qualifiers that it would have.
  Type pointer_to(const Node& place) const {
    if (place.kind == Kind::variable) {
      const Variable& variable = program_.variables[place.value];
      return place.type.pointer_into(variable.space, variable.is_const);
    }
    const Type outer = place[0].type.pointer ? place[0].type : pointer_to(place[0]);
    return place.type.pointer_into(outer.space, outer.to_const);
  }

  bool is_volatile(const Node& place) const {
    if (place.kind == Kind::variable) return program_.variables[place.value].is_volatile;
    return !place[0].type.pointer && is_volatile(place[0]);
  }

  bool is_writable(const Node& node) const {
    if (node.kind != Kind::swizzle) return node.is_place() && !pointer_to(node).to_const;
    std::set<unsigned> lanes;
    for (unsigned i = 0; i < node.type.width; ++i) lanes.insert(node.lane(i));
    return lanes.size() == node.type.width && node[0].is_place() && is_writable(node[0]);
  }

  static bool is_index(const Node& node) { return node.type.is_integer() && node.type.width == 1; }

  static bool converts_to(Type own, const Type& pointer) {
    if (pointer.space == Space::generic && own.space != Space::constant) own.space = Space::generic;
    own.to_const = own.to_const || pointer.to_const;
    return own == pointer;
  }

  /// It is printed several times, so it has no effect of its own.
  static bool is_operand_of_all(const Node& node, bool summed) {
    return (node.kind == Kind::variable || node.kind == Kind::constant) && is_index(node) &&
           node.type.scalar.size >= 4 && !(summed && node.type.is_signed());
  }

  bool sub_group_atomic(const Node& node) const {
    const Variable* const array = array_behind(program_, node[0]);
    return array != nullptr && node[0][0][1].kind == Kind::constant && node.type == node[1].type &&
           node.type == array->type.element() &&
           is_operand_of_all(node[1], static_cast<Atomic>(node.value) <= Atomic::sub);
  }

  bool operands(const Node& node) const {
    const Operator& op = *node.op;
    for (unsigned i = 0; i < op.arity; ++i) {
      if (node[i].type != op.operand_type(node[0].type, i)) return false;
    }
    const bool inexact =
        node.type.scalar == float_type.scalar && (op.name == "/" || op.name == "sqrt");
    return op.accepts(node[0].type) && node.type == op.result_type(node[0].type) &&
           (op.shape != Operator::Shape::any || node[0].type.width > 1) &&
           (!inexact || program_.options.rounded_divide);
  }

  bool parts(const Node& node) const {
    const Type& type = node.type;
    unsigned lanes = 0;
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      Type wanted = type.is_array() ? type.element() : type.with_width(node[i].type.width);
      if (type.is_record()) {
        const Record& record = program_.records[type.record];
        const Member& member = record.members[record.is_union ? node.value : i];
        if (member.dropped && !record.is_union) continue;
        if (member.dropped) return false;
        wanted = member.type;
      }
      if (node[i].type != wanted || (wanted.is_array() && node[i].kind != Kind::construct))
        return false;
      lanes += wanted.width;
    }
    if (type.is_array()) return node.children.size() <= type.extents[0];
    return type.is_record() || (type.width > 1 && (lanes == 1 || lanes == type.width));
  }

  bool expression(const Node& node) const {
    const Type& type = node.type;
    switch (node.kind) {
      case Kind::constant:
        return type.is_scalar() &&
               (type.is_integer() || is_within_contract(node.value, type.scalar));
      case Kind::variable:
        return in_scope_[node.value] && type == program_.variables[node.value].type &&
               (program_.variables[node.value].scope == AtomicScope::none ||
                under_atomics_.contains(&node));
      case Kind::collective:
        return is_operand_of_all(node[0], sums(static_cast<Collective>(node.value))) &&
               type == node[0].type;
      case Kind::work_item:
        return is_index(node) && type.scalar.size >= 4 && node[0].kind == Kind::constant;
      case Kind::apply:
        return operands(node);
      case Kind::reinterpret:
        return type.width == node[0].type.width && type.scalar.size == node[0].type.scalar.size;
      case Kind::convert:
        return type.width == node[0].type.width &&
               (type.is_integer() || (node.value & Conversion::saturated) == 0);
      case Kind::swizzle:
        for (unsigned i = 0; i < type.width; ++i) {
          if (node.lane(i) >= node[0].type.width) return false;
        }
        return node[0].type.width > 1 && type.scalar == node[0].type.scalar;
      case Kind::construct:
        return parts(node);
      case Kind::conditional:
        return is_index(node[0]) && node[1].type == type && node[2].type == type &&
               (!type.is_number() || type == type.promoted());
      case Kind::index:
        return (node[0].type.pointer || node[0].is_place()) && type == node[0].type.element() &&
               is_index(node[1]);
      case Kind::member:
        return node[0].is_place() &&
               !program_.records[node[0].type.record].members[node.value].dropped;
      case Kind::address:
        return node[0].is_place() && !is_volatile(node[0]) &&
               converts_to(pointer_to(node[0]), type);
      case Kind::call:
        return std::ranges::equal(
            node.children, program_.functions[node.value].parameters, {}, &Node::type,
            [&](std::uint32_t each) { return program_.variables[each].type; });
      case Kind::increment:
        return is_index(node) && is_writable(node[0]);
      case Kind::load_vector:
        return type.width > 1 && node[1].type.element() == type.with_width(1);
      default:
        return is_index(node) && type.scalar.size == 4 && node[0].type.space != Space::generic;
    }
  }

  bool statement(const Node& node) {
    switch (node.kind) {
      case Kind::declare:
        in_scope_[node.value] = true;
        return node.children.empty() ||
               (node[0].type == program_.variables[node.value].type &&
                (!node[0].type.is_array() || node[0].kind == Kind::construct));
      case Kind::assign:
        return is_writable(node[0]) && !node[0].type.is_array() &&
               (node.op == nullptr
                    ? node[1].type == node[0].type
                    : node[1].type == node[0].type.promoted() && node.op->accepts(node[1].type));
      case Kind::evaluate:
        return node[0].kind == Kind::call || node[0].kind == Kind::atomic;
      case Kind::store_vector:
        return node[0].type.width > 1 && node[2].type.element() == node[0].type.with_width(1);
      case Kind::if_:
        return is_index(node[0]);
      case Kind::loop:
        return is_index(node[1]) && (!node[0].is_sequence() || node[0].children.empty()) &&
               (!node[2].is_sequence() || node[2].children.empty());
      case Kind::switch_: {
        std::set<std::uint64_t> labels;
        for (const Node& arm : node.children) {
          if (arm.kind == Kind::case_ &&
              (arm.value > node[0].type.scalar.all_bits() || !labels.insert(arm.value).second))
            return false;
        }
        return is_index(node[0]) && node[0].type.scalar.size >= 4;
      }
      case Kind::sub_group_atomic:
        return sub_group_atomic(node);
      case Kind::break_:
        return in_loop_ || in_switch_;
      case Kind::continue_:
        return in_loop_;
      case Kind::goto_:
        return labels_.contains(node.value);
      case Kind::return_:
        return node.children.empty() != function_->returns;
      default:
        return true;
    }
  }

  const Program& program_;
  const Function* function_ = nullptr;
  std::vector<bool> in_scope_;
  std::set<std::uint64_t> labels_;
  std::set<const Node*> under_atomics_;
  bool in_loop_ = false, in_switch_ = false;
};

}  // namespace

bool is_well_formed(const Program& program) {
  const Uses uses(program);
  Checker checker(program);
  for (std::size_t i = 0; i < program.functions.size(); ++i) {
    if (uses.functions[i] &&
        !checker.function(program.functions[i], i + 1 == program.functions.size()))
      return false;
  }
  for (std::size_t i = 0; i < program.variables.size(); ++i) {
    for (const Node& initial : program.variables[i].initial) {
      if (uses.variables[i] && !checker.check(initial)) return false;
    }
  }
  return true;
}

}  // namespace smallptcl::fuzz
