// Small programs written by hand, node by node.
#pragma once

#include <set>

#include "fuzz/interpreter/interpreter.hpp"
#include "fuzz/tree/build.hpp"
#include "fuzz/tree/well_formed.hpp"
#include "support/catch.hpp"

namespace smallptcl::fuzz {

inline constexpr Type char_type{{ValueType::Kind::signed_integer, 1}};

inline Node number(std::int64_t value, Type type = int_type) { return literal(type, value); }

inline Node real(float value) {
  return make(Kind::constant, float_type, {}, bits_of_real(value, float_type.scalar));
}

inline Node barrier(std::uint64_t fences = local_fence) {
  return statement(Kind::barrier, {}, fences);
}

/// Two groups of four work-items, with `id`, `lid`, and `global int out[8]` full of zeros.
struct Sample {
  Program program{.geometry = {.local = {4, 1, 1}, .groups = {2, 1, 1}}};
  Node body = block();
  Node id = declare(query(WorkItem::global_id), "id");
  Node lid = declare(query(WorkItem::local_id), "lid");
  Node out = buffer();

  static Node query(WorkItem which) { return make(Kind::work_item, int_type, {number(0)}, which); }

  Node variable(Variable own) {
    program.variables.push_back(std::move(own));
    return make(Kind::variable, program.variables.back().type, {}, program.variables.size() - 1);
  }
  Node buffer() {
    return variable({.stem = "out",
                     .type = int_type.array_of(8),
                     .role = Variable::Role::argument,
                     .space = Space::global,
                     .initial = {number(0)}});
  }
  Node local_array() {
    return variable({"shared", int_type.array_of(4), Variable::Role::fixed, Space::local});
  }
  Node declare(const Node& value, std::string_view stem = "x") {
    Node own = variable({stem, value.type});
    add(statement(Kind::declare, {value}, own.value));
    return own;
  }
  Type record(bool is_union, const std::vector<Type>& types) {
    program.records.push_back({is_union});
    for (const Type& type : types) program.records.back().members.push_back({type});
    return {.record = static_cast<std::int8_t>(program.records.size() - 1)};
  }
  Node member(const Node& record, std::size_t index) {
    return make(Kind::member, program.records[record.type.record].members[index].type, {record},
                index);
  }
  /// `int helper(int* p) { return (*p)++; }`, called on that place.
  Node count_up(const Node& place) {
    const Node p = variable({"p", int_type.pointer_into(Space::private_, false)});
    const Node old = make(Kind::increment, int_type, {element_of(p, number(0))});
    program.functions.push_back({{static_cast<std::uint32_t>(p.value)},
                                 block({statement(Kind::return_, {old})}),
                                 true,
                                 int_type});
    return make(Kind::call, int_type, {address_of(place)}, program.functions.size() - 1);
  }

  void add(Node each) { body.children.push_back(std::move(each)); }
  void store(const Node& value) { add(assign("", {element_of(out, id), value})); }

  Program finished() const {
    Program whole = program;
    whole.functions.push_back({.body = body});
    REQUIRE(is_well_formed(whole));
    return whole;
  }
  std::set<Violation> violations() const {
    std::set<Violation> found;
    for (const auto& each : interpret(finished()).violations) found.insert(each.second);
    return found;
  }
  std::vector<int> results() const {
    const Outcome outcome = interpret(finished());
    REQUIRE(outcome.violations.empty());
    const Cells& cells = outcome.after.at(out.value);
    std::vector<int> values;
    for (std::size_t i = 0; i < cells.size(); i += 4)
      values.push_back(static_cast<int>(cells[i] | cells[i + 1] << 8 | cells[i + 2] << 16 |
                                        static_cast<unsigned>(cells[i + 3]) << 24));
    return values;
  }
};

}  // namespace smallptcl::fuzz
