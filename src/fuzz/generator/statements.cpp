#include <algorithm>

#include "fuzz/generator/generator.hpp"

namespace smallptcl::fuzz {

Generator::Nested::Nested(Generator& generator, bool uniform)
    : context_(generator.context_),
      visible_(context_.visible.size()),
      expressions_(context_.expressions.size()),
      labels_(context_.labels.size()),
      rounds_(context_.rounds),
      uniform_(context_.uniform),
      in_loop_(context_.in_loop),
      in_switch_(context_.in_switch) {
  ++context_.depth;
  context_.uniform = uniform_ && uniform;
}

Generator::Nested::~Nested() {
  --context_.depth;
  context_.visible.resize(visible_);
  context_.expressions.resize(std::min(expressions_, context_.expressions.size()));
  context_.labels.resize(labels_);
  context_.rounds = rounds_;
  context_.uniform = uniform_;
  context_.in_loop = in_loop_;
  context_.in_switch = in_switch_;
}

void Generator::add_statements(Node& block, unsigned count) {
  for (; count > 0; --count) add_statement(block);
}

void Generator::add_statement(Node& block) {
  struct Form {
    std::uint32_t weight;
    std::optional<Feature> feature;
    void (Generator::*add)(Node&);
  };
  static constexpr auto forms =
      std::to_array<Form>({{8, {}, &Generator::add_assignment},
                           {2, {}, nullptr},
                           {4, {}, &Generator::add_if},
                           {5, Feature::loops, &Generator::add_loop},
                           {4, Feature::switches, &Generator::add_switch},
                           {2, Feature::gotos, &Generator::add_label},
                           {3, {}, &Generator::add_jump},
                           {4, Feature::functions, &Generator::add_call},
                           {3, Feature::barriers, &Generator::add_exchange},
                           {2, Feature::atomics, &Generator::add_atomic},
                           {2, Feature::idioms, &Generator::add_idiom},
                           {4, Feature::work_groups, &Generator::add_work_group_function},
                           {4, Feature::sub_groups, &Generator::add_sub_group_function}});
  if (statement_weights_.empty()) {
    for (const Form& form : forms) {
      const bool on = !form.feature || has(*form.feature);
      statement_weights_.push_back(on ? form.weight * random_.between(1, 4) : 0);
    }
  }
  callable_.cost += context_.rounds;
  if (--statements_left_ < 0 || context_.depth > 4) return add_assignment(block);
  const auto add = forms[random_.weighted(statement_weights_)].add;
  if (add == nullptr) return block.children.push_back(declaration());
  (this->*add)(block);
  // A compiler that loops over work-items must bring divergent ones together again at a barrier.
  const bool branches =
      add == &Generator::add_if || add == &Generator::add_switch || add == &Generator::add_loop;
  if (branches && context_.uniform && sometimes(Feature::barriers, 3))
    block.children.push_back(barrier(Space::local));
}

Node Generator::body(unsigned most) {
  const Nested nested(*this);
  Node node = block();
  add_statements(node, random_.between(1, most));
  return node;
}

Node Generator::declaration() {
  if (sometimes(Feature::pointers, 4)) {
    const auto target = find_place(Use::write, [&](const Place& each) {
      return each.addressable && each.node.type.extents[1] == 0 &&
             (each.node.type.is_number() || random_.one_in(2));
    });
    if (target && target->node.type.is_array()) {
      const Type array = target->node.type;
      const std::uint32_t first = random_.below(array.extents[0]);
      Node node =
          declare(address_of(element_of(target->node, index_below(first + 1)), target->space));
      context_.visible.back().elements = array.extents[0] - first;
      return node;
    }
    if (target) {
      const bool generic = has(Feature::generic_pointers) && !random_.one_in(4);
      const Node pointer = address_of(target->node, generic ? Space::generic : target->space);
      const auto other = random_.one_in(2) ? pointer_to(pointer.type) : std::nullopt;
      return declare(other ? conditional({condition(0), pointer, *other}) : pointer);
    }
  }
  Type type = value_type();
  if (sometimes(Feature::arrays, 4)) type = with_extents(type);
  const bool uniform = type.is_number() && context_.depth > 0 && random_.one_in(8);
  Node node = declare(uniform ? uniform_expression(type, 1) : expression(type), {}, uniform);
  context_.visible.back().uniform = uniform;
  program_.variables[node.value].is_volatile = !uniform && sometimes(Feature::volatiles, 6);
  return node;
}

void Generator::add_assignment(Node& block) {
  if (sometimes(Feature::pointers, 10) && !context_.visible.empty()) {
    const Visible chosen = random_.pick(context_.visible);
    const Node pointer = name(chosen.variable);
    const bool moves = chosen.elements == 1 && program_.variables[pointer.value].stem == "p";
    if (const auto target = moves ? pointer_to(pointer.type) : std::nullopt)
      return block.children.push_back(assign("", {pointer, *target}));
  }
  if (has(Feature::vectors) && sometimes(Feature::arrays, 10)) {
    const unsigned width = random_.between(2, 4);
    if (const auto pointer = vector_pointer(Use::write, width)) {
      const Type type = pointer->type.element().with_width(width);
      return block.children.push_back(
          statement(Kind::store_vector, {expression(type), literal(int_type, 0), *pointer}));
    }
  }
  const auto place = find_place(Use::write, [&](const Place& each) {
    return each.node.type.is_number() || (each.node.type.is_record() && random_.one_in(3));
  });
  if (!place) return block.children.push_back(declaration());
  Node target = place->node;
  if (target.type.is_number() && target.type.width > 1 && random_.one_in(3)) {
    const unsigned width = random_.pick({1U, 1U, 2U, 3U, 4U, 8U});
    if (width <= target.type.width) target = swizzle(std::move(target), width, true);
  }
  const Type type = target.type;
  const char* op = "";
  if (type.is_integer())
    op = random_.pick({"", "", "", "+", "+", "+", "^", "^", "-", "*", "|", "&", ">>"});
  if (type.is_number() && type.scalar.real()) op = random_.pick({"", "", "+", "+", "-", "*"});
  block.children.push_back(assign(op, {std::move(target), expression(type)}));
}

void Generator::add_call(Node& block) {
  std::optional<Node> node = call(true);
  if (!node) node = call(true);
  if (!node) return add_assignment(block);
  if (!program_.functions[node->value].returns)
    return block.children.push_back(statement(Kind::evaluate, {std::move(*node)}));
  const Type type = node->type;
  const auto place = find_place(Use::write, [&](const Place& each) {
    return each.node.type == type || (type.is_scalar() && each.node.type.is_scalar());
  });
  if (!place || callables_[node->value].has_barrier)
    node = add_declaration(block, std::move(*node));
  if (place) block.children.push_back(assign("", {place->node, std::move(*node)}));
}

void Generator::add_if(Node& block) {
  only_uniform_ = random_.one_in(has(Feature::barriers) ? 2 : 4);
  const Nested nested(*this, only_uniform_);
  Node test = condition();
  only_uniform_ = false;
  block.children.push_back(
      if_then({std::move(test), body(), random_.one_in(2) ? body() : fuzz::block()}));
}

void Generator::add_switch(Node& block) {
  const bool uniform = random_.one_in(4);
  const Nested nested(*this, uniform);
  const std::uint32_t range = random_.pick({2, 3, 4, 4, 4, 4, 4, 5, 8});
  const Type type = integer_type().promoted();
  Node selector = uniform ? uniform_expression(type, 1) : expression(type, random_.below(2));
  const bool dense = !random_.one_in(5);
  Node node = statement(Kind::switch_, {dense ? below(selector, range) : selector});
  context_.in_switch = true;

  // Arms that only pick a value for one place become a table.
  const auto target = random_.one_in(4) ? find_number(Use::write) : std::nullopt;
  const bool complete = !random_.one_in(3);
  // Where the cases cover the selector, the compiler makes an unreachable default of its own.
  std::uint32_t default_at = random_.one_in(2) ? range - 1 : random_.below(2 * range);
  if (complete && !random_.one_in(3)) default_at = range;
  for (std::uint32_t i = 0; i < range; ++i) {
    if (!complete && i > 0 && random_.one_in(3)) continue;
    Node arm = statement(i == default_at ? Kind::default_ : Kind::case_, {},
                         dense || i == 0 ? i : constant(node[0].type).value);
    const auto same = [&](const Node& other) {
      return other.kind == Kind::case_ && other.value == arm.value;
    };
    if (std::ranges::any_of(node.children, same)) continue;
    if (target) {
      arm.children.push_back(assign("", {target->node, constant(target->node.type)}));
    } else if (!random_.one_in(8)) {
      arm.children = body(range > 4 ? 1 : 2).children;
    }
    if (!random_.one_in(5)) arm.children.push_back(statement(Kind::break_));
    node.children.push_back(std::move(arm));
  }
  block.children.push_back(std::move(node));
}

void Generator::add_jump(Node& block) {
  Nodes jumps;
  if (has(Feature::jumps) && (context_.in_loop || context_.in_switch))
    jumps.insert(jumps.end(), 2, statement(Kind::break_));
  if (has(Feature::jumps) && context_.in_loop)
    jumps.insert(jumps.end(), 2, statement(Kind::continue_));
  for (const std::uint64_t label : context_.labels)
    jumps.insert(jumps.end(), 2, statement(Kind::goto_, {}, label));
  if (sometimes(Feature::returns, in_kernel_ ? 3 : 1)) {
    jumps.push_back(statement(Kind::return_));
    if (function_.returns) jumps.back().children.push_back(expression(function_.result));
  }
  if (jumps.empty()) return add_assignment(block);
  only_uniform_ = context_.uniform && sometimes(Feature::barriers, 2);
  Node test = condition();
  only_uniform_ = false;
  Node then = random_.one_in(3) ? body(1) : fuzz::block();
  then.children.push_back(random_.pick(jumps));
  block.children.push_back(if_then({std::move(test), std::move(then)}));
}

/// A jump forward, or a loop that is made of jumps. Neither enters a block, since OpenCL C leaves
/// irreducible control flow to the implementation.
void Generator::add_label(Node& block) {
  const bool loops = context_.rounds < 20 && random_.one_in(4);
  if (loops) add_declaration(block, literal(uint_type, 0), "i", true);
  const std::uint32_t counter = loops ? context_.visible.back().variable : 0;
  const Nested nested(*this);
  Node node = statement(loops ? Kind::label_before : Kind::label_after, {}, ++labels_);
  const Node jump = fuzz::block({statement(Kind::goto_, {}, node.value)});
  if (loops) {
    context_.rounds *= 3;
    node.children.push_back(assign("+", {name(counter), literal(uint_type, 1)}));
  } else {
    context_.labels.push_back(node.value);
  }
  add_statements(node, random_.between(1, 2));
  node.children.push_back(
      if_then({loops ? applied("<", {name(counter), loop_bound(uint_type, 4, random_.one_in(2))})
                     : condition(),
               jump}));
  add_statements(node, random_.between(loops ? 0 : 1, 2));
  block.children.push_back(std::move(node));
}

/// It depends on several variables, so that little of the function is dead.
Node Generator::function_result() {
  const Type& type = function_.result;
  Node result = expression(type);
  for (unsigned count = type.is_number() ? random_.below(4) : 0; count > 0; --count)
    result = cast(type, applied(type.is_signed() ? "^" : "+", {std::move(result), leaf(type)}));
  return statement(Kind::return_, {std::move(result)});
}

}  // namespace smallptcl::fuzz
