// Makes nodes whose types agree.
#pragma once

#include <string_view>
#include <utility>

#include "fuzz/tree/operators.hpp"

namespace smallptcl::fuzz {

/// Written in braces, which evaluate from left to right; unlike a list, it moves its nodes.
struct Nodes : std::vector<Node> {
  template <class... Each>
    requires(std::is_convertible_v<Each, Node> && ...)
  Nodes(Each&&... nodes) {
    reserve(sizeof...(nodes));
    (push_back(std::forward<Each>(nodes)), ...);
  }
};

template <class Value = std::uint64_t>
Node make(Kind kind, Type type, Nodes children = {}, Value value = {}) {
  return {kind, type, static_cast<std::uint64_t>(value), std::move(children)};
}

template <class Value = std::uint64_t>
Node statement(Kind kind, Nodes children = {}, Value value = {}) {
  return make(kind, {}, std::move(children), value);
}

inline Node block(Nodes statements = {}) { return statement(Kind::block, std::move(statements)); }

/// That number in each lane.
Node literal(Type type, std::int64_t number);

/// The value as a number of another type, but of the same width.
Node cast(Type type, Node value);
Node reinterpret(Type type, Node value);

/// The operands are cast to what the first calls for. Where C promotes them, the result is not cast
/// back.
Node applied(const Operator& op, Nodes operands);
Node applied(std::string_view name, Nodes operands);

Node element_of(Node array, Node index);
Node address_of(Node place, Space space = Space::private_, bool read_only = false);
Node conditional(Nodes condition_and_values);

/// `op` is empty, or an operator such as "+".
Node assign(std::string_view op, Nodes place_and_value);
Node if_then(Nodes condition_and_blocks);

}  // namespace smallptcl::fuzz
