#include <algorithm>
#include <utility>

#include "fuzz/interpreter/machine.hpp"

namespace smallptcl::fuzz {
namespace {

/// Far below what any driver cuts off, and quick on a GPU that drives a display.
constexpr unsigned most_rounds_of_a_loop = 300, most_rounds_of_a_group = 30'000;

}  // namespace

bool Outcome::changes_an_output() const {
  return std::ranges::any_of(after, [&](const auto& output) {
    return !std::ranges::equal(output.second, before.at(output.first),
                               [](int now, int then) { return now < 0 || now == then; });
  });
}

Outcome interpret(const Program& program, Coverage* coverage) {
  return Machine(program, coverage).run();
}

Machine::Machine(const Program& program, Coverage* coverage)
    : program_(program),
      coverage_(coverage),
      uses_(program),
      layout_(program.records),
      memory_(program, uses_, layout_, outcome_.violations),
      everyone_(~Items{0} >> (64 - program.geometry.group_size())),
      results_(program.geometry.group_size()) {}

Outcome Machine::run() {
  const std::vector<Variable>& variables = program_.variables;
  for (std::uint32_t i = 0; i < variables.size(); ++i) {
    if (!uses_.variables[i]) continue;
    if (variables[i].at_program_scope() && variables[i].initial.empty())
      std::ranges::fill(memory_.cells(memory_.address_of(i)), 0);
    if (!variables[i].initial.empty()) set_initial(i);
  }
  for (group_ = 0; group_ < program_.geometry.group_count(); ++group_) {
    for (const auto& argument : outcome_.before) {
      if (variables[argument.first].space != Space::private_) continue;
      for_each(everyone_, [&] {
        std::ranges::copy(argument.second,
                          memory_.cells(memory_.address_of(argument.first)).begin());
      });
    }
    rounds_ = 0;
    execute(program_.kernel(), everyone_);
    memory_.next_group();
  }
  for (const auto& [variable, before] : outcome_.before) {
    if (!variables[variable].is_output()) continue;
    const auto cells = memory_.cells(memory_.address_of(variable));
    outcome_.after[variable].assign(cells.begin(), cells.end());
  }
  return std::move(outcome_);
}

void Machine::set_initial(std::size_t variable) {
  Cells pattern;
  for (const Node& element : program_.variables[variable].initial) {
    const Cells value = value_of(element);
    pattern.insert(pattern.end(), value.begin(), value.end());
  }
  const auto cells = memory_.cells(memory_.address_of(variable));
  for (std::size_t i = 0; i < cells.size(); i += pattern.size())
    std::copy_n(pattern.begin(), std::min(pattern.size(), cells.size() - i), &cells[i]);
  if (program_.variables[variable].role == Variable::Role::argument)
    outcome_.before[static_cast<std::uint32_t>(variable)].assign(cells.begin(), cells.end());
}

Machine::Items Machine::execute(const Node& node, Items active) {
  if (active == 0) return 0;
  if (coverage_ != nullptr) coverage_->statements.insert(&node);
  switch (node.kind) {
    case Kind::declare:
      execute_declare(node, active);
      return active;
    case Kind::assign:
      for_each(active, [&] { execute_assign(node); });
      return active;
    case Kind::store_vector:
      for_each(active, [&] { execute_store_vector(node); });
      return active;
    case Kind::evaluate:
      if (node[0].kind == Kind::call) {
        call(node[0], active);
      } else {
        for_each(active, [&] { evaluate_atomic(node[0], false); });
      }
      return active;
    case Kind::if_: {
      const Items taken = where(node[0], active);
      const Items first = execute(node[1], taken);
      return first | execute(node[2], active & ~taken);
    }
    case Kind::loop:
      return execute_loop(node, active);
    case Kind::switch_:
      return execute_switch(node, active);
    case Kind::break_:
      broke_ |= active;
      return 0;
    case Kind::continue_:
      continued_ |= active;
      return 0;
    case Kind::goto_:
      jumped_[node.value] |= active;
      return 0;
    case Kind::return_:
      if (!node.children.empty())
        for_each(active, [&] { results_[memory_.item] = value_of(node[0]); });
      return 0;
    case Kind::label_after:
    case Kind::label_before:
      return execute_label(node, active);
    case Kind::barrier:
      require_everyone(node, active);
      memory_.barrier(node.value);
      return active;
    case Kind::sub_group_atomic:
      execute_sub_group_atomic(node, active);
      return active;
    default:
      return execute_all(node, active);
  }
}

Machine::Items Machine::execute_all(const Node& sequence, Items active) {
  Items left = active;
  for (const Node& each : sequence.children) left = execute(each, left);
  for (const Node& each : sequence.children) {
    if (each.kind == Kind::declare) for_each(active, [&] { memory_.renew(each.value); });
  }
  return left;
}

Machine::Items Machine::where(const Node& condition, Items active) {
  Items taken = 0;
  for_each(active, [&] { taken |= scalar(condition) != 0 ? running_item() : 0; });
  return taken;
}

bool Machine::may_repeat(const Node& loop, unsigned rounds) {
  if (rounds > most_rounds_of_a_loop) note_violation(loop, Violation::too_long);
  if (++rounds_ == most_rounds_of_a_group)
    note_violation(outermost_loop_ != nullptr ? *outermost_loop_ : loop, Violation::too_long);
  return rounds <= most_rounds_of_a_loop && rounds_ < most_rounds_of_a_group;
}

Machine::Items Machine::execute_loop(const Node& node, Items active) {
  const Items outer_broke = std::exchange(broke_, 0);
  const Items outer_continued = std::exchange(continued_, 0);
  if (outermost_loop_ == nullptr) outermost_loop_ = &node;
  Items running = execute(node[0], active);
  Items done = 0;
  for (unsigned rounds = 0; running != 0 && may_repeat(node, rounds); ++rounds) {
    if (rounds > 0 || static_cast<LoopForm>(node.value) != LoopForm::do_) {
      const Items staying = where(node[1], running);
      done |= running & ~staying;
      running = staying;
    }
    running = execute(node[3], running);
    running = execute(node[2], running | std::exchange(continued_, 0));
  }
  if (node[0].kind == Kind::declare) for_each(active, [&] { memory_.renew(node[0].value); });
  if (outermost_loop_ == &node) outermost_loop_ = nullptr;
  continued_ = outer_continued;
  return done | running | std::exchange(broke_, outer_broke);
}

Machine::Items Machine::execute_switch(const Node& node, Items active) {
  std::vector<Items> entering(node.children.size());  // the first is for those that no case takes
  for_each(active, [&] {
    const std::uint64_t selector = scalar(node[0]);
    std::size_t target = 0;
    for (std::size_t i = 1; i < entering.size(); ++i) {
      if (node[i].kind == Kind::default_ ? target == 0 : node[i].value == selector) target = i;
    }
    entering[target] |= running_item();
  });
  const Items outer_broke = std::exchange(broke_, 0);
  const bool outer_divergent = divergent_switch_;
  divergent_switch_ = divergent_switch_ || std::ranges::count(entering, active) == 0;
  Items running = 0;
  for (std::size_t i = 1; i < entering.size(); ++i)
    running = execute(node[i], running | entering[i]);
  divergent_switch_ = outer_divergent;
  return running | entering[0] | std::exchange(broke_, outer_broke);
}

Machine::Items Machine::execute_label(const Node& node, Items active) {
  Items done = 0;
  for (unsigned rounds = 0; active != 0 && may_repeat(node, rounds); ++rounds) {
    done |= execute_all(node, active);
    active = std::exchange(jumped_[node.value], 0);
    if (node.kind == Kind::label_after) break;
  }
  return done | active;
}

void Machine::execute_declare(const Node& node, Items active) {
  if (!node.children.empty() && node[0].kind == Kind::collective)
    return declare_collective(node, active);
  const bool calls = !node.children.empty() && node[0].kind == Kind::call;
  if (calls) call(node[0], active);
  for_each(active, [&] {
    memory_.renew(node.value);
    if (node.children.empty()) return;
    const auto cells = memory_.cells(memory_.address_of(node.value));
    if (!calls && node[0].type.is_number()) {
      Lanes value;
      evaluate(node[0], value);
      encode(value, node[0].type, cells);
    } else {
      std::ranges::copy(calls ? results_[memory_.item] : value_of(node[0]), cells.begin());
    }
  });
}

/// C allows an assignment straight from memory that it overwrites only from the very same object.
bool Machine::overlaps_source(const Node& value, const Address& at, const Type& type) const {
  if (value.kind == Kind::convert || value.kind == Kind::swizzle)
    return overlaps_source(value[0], at, type);
  const auto& [cell, source] = last_read_;
  return (value.is_place() || value.kind == Kind::conditional) &&
         (cell != at.cell || source != type) && cell < at.cell + layout_.size_of(type) &&
         at.cell < cell + layout_.size_of(source);
}

void Machine::execute_assign(const Node& node) {
  const bool swizzled = node[0].kind == Kind::swizzle;
  const Node& place = swizzled ? node[0][0] : node[0];
  const std::uint32_t start = memory_.now();
  Location to;
  Lanes whole;
  Lanes value;
  Lanes operand;
  Cells aggregate;
  {
    CheckedMemory::Operands operands(memory_, node);
    to = locate(place);
    if (swizzled || node.op != nullptr) load(node, to, place.type, swizzled ? whole : value);
    operands.next();
    if (!place.type.is_number()) {
      aggregate = value_of(node[1]);
    } else {
      evaluate(node[1], node.op != nullptr ? operand : value);
    }
  }
  if (!to.valid) return;
  if (memory_.incremented_since(to.at, start)) note_violation(node, Violation::order);
  if (node.op == nullptr && to.union_member != nullptr &&
      overlaps_source(node[1], to.at, place.type))
    note_violation(node, Violation::aliasing);
  const auto cells = overwrite(node, to, layout_.size_of(place.type));
  if (!place.type.is_number()) {
    std::ranges::copy(aggregate, cells.begin());
    return;
  }
  const unsigned lanes = swizzled ? node[0].type.width : 0;
  if (node.op != nullptr) {
    for (unsigned i = 0; i < lanes; ++i) value[i] = whole[node[0].lane(i)];
    combine(node, value, operand);
  }
  for (unsigned i = 0; i < lanes; ++i) whole[node[0].lane(i)] = value[i];
  encode(swizzled ? whole : value, place.type, cells);
}

void Machine::execute_store_vector(const Node& node) {
  const Type& type = node[0].type;
  const std::uint32_t start = memory_.now();
  Lanes value;
  Location to;
  {
    CheckedMemory::Operands operands(memory_, node);
    evaluate(node[0], value);
    operands.next();
    to = locate_vector(node, type);
  }
  if (!to.valid) return;
  if (memory_.incremented_since(to.at, start)) note_violation(node, Violation::order);
  encode(value, type, memory_.write(node, to.at, type.width * type.scalar.size));
}

/// No function is recursive, so each variable has one place for each work-item.
void Machine::call(const Node& node, Items active) {
  const Function& function = program_.functions[node.value];
  std::vector<Cells> arguments(node.children.size());
  for_each(active, [&] {
    CheckedMemory::Operands operands(memory_, node);
    for (std::size_t i = 0; i < arguments.size(); ++i, operands.next())
      arguments[i] = value_of(node[i]);
    for (std::size_t i = 0; i < arguments.size(); ++i) {
      memory_.renew(function.parameters[i]);
      std::ranges::copy(arguments[i],
                        memory_.cells(memory_.address_of(function.parameters[i])).begin());
    }
  });
  execute(function.body, active);
  for_each(active, [&] {
    for (const std::uint32_t parameter : function.parameters) memory_.renew(parameter);
  });
}

}  // namespace smallptcl::fuzz
