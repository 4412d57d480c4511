#include "fuzz/generator/generator.hpp"

namespace smallptcl::fuzz {

void Generator::enter_loop(unsigned rounds) {
  context_.rounds *= std::max(rounds * 2 / 3, 1U);
  context_.in_loop = true;
}

/// An optimiser unrolls a loop whose bound it can see to be small, so only these leave it a loop.
std::optional<Node> Generator::hidden_bound(std::uint32_t most, bool uniform) {
  std::vector<std::uint32_t> fitting;
  for (const Visible& each : context_.visible) {
    const bool counts = program_.variables[each.variable].stem == "n";
    if (counts && each.bound <= most + 1 && (each.uniform || !uniform))
      fitting.push_back(each.variable);
  }
  if (fitting.empty() || random_.below(4) >= hidden_bounds_) return std::nullopt;
  return name(random_.pick(fitting));
}

/// From 0 to `most`.
Node Generator::loop_bound(const Type& type, std::uint32_t most, bool uniform) {
  if (const auto hidden = hidden_bound(most, uniform)) return cast(type, *hidden);
  if (random_.one_in(3)) return literal(type, most);
  for (const Visible& each : context_.visible) {
    const bool fits = each.bound > 1 && each.bound <= most + 1 && (each.uniform || !uniform);
    if (fits && random_.one_in(3)) return cast(type, name(each.variable));
  }
  const Type own = integer_type();
  const unsigned depth = random_.one_in(4) ? 1 : 0;
  const Node value = uniform ? uniform_expression(own, depth) : expression(own, depth);
  if (most > 1 && random_.one_in(3))
    return cast(type, applied("+", {below(value, most), literal(int_type, 1)}));
  return cast(type, below(value, most + 1));
}

/// `for (i = 0; i < n; i++)`, where n is at most `bound`. `fill` gets the body and the counter.
Node Generator::counted_loop(std::uint32_t bound,
                             const std::function<void(Node&, const Node&)>& fill) {
  const bool uniform = !random_.one_in(3);
  const Nested nested(*this, uniform);
  const Type type = integer_type();
  const Node end = random_.one_in(8) ? literal(type, bound) : loop_bound(type, bound, uniform);
  Node first = declare(literal(type, 0), "i", true);
  context_.visible.back().bound = bound;
  context_.visible.back().uniform = context_.uniform;
  const Node counter = name(context_.visible.back().variable);
  enter_loop(bound);
  Node loop = statement(Kind::loop, {std::move(first), applied("<", {counter, end}),
                                     assign("+", {counter, literal(type, 1)}), block()});
  if (random_.one_in(8))
    loop.value =
        static_cast<std::uint64_t>(random_.pick({LoopForm::unrolled_for, LoopForm::rolled_for}));
  fill(loop[3], counter);
  return loop;
}

/// A counter that runs up or down, in any stride and to any kind of test.
void Generator::add_counted_loop(Node& block, bool uniform) {
  const Type type = integer_type();
  const std::uint32_t most = random_.pick({3, 3, 4, 7, 8});
  const bool down = random_.one_in(3);
  const auto form = static_cast<LoopForm>(random_.below(3));
  Node limit = loop_bound(type, most, uniform);
  Node zero = random_.one_in(4) ? loop_bound(type, 3, uniform) : literal(type, 0);
  const std::int64_t stride = down || random_.one_in(2) ? 1 : random_.between(2, 3);
  const bool equality = stride == 1 && form != LoopForm::do_ && zero.kind == Kind::constant &&
                        zero.value == 0 && random_.one_in(3);
  if (down && form == LoopForm::do_) limit = applied("+", {limit, literal(type, 1)});

  std::optional<Nested> nested;
  if (form == LoopForm::for_) nested.emplace(*this, uniform);
  Node first = declare(cast(type, down ? limit : zero), "i", true);
  const Node counter = name(context_.visible.back().variable);
  context_.visible.back().uniform = uniform && context_.uniform;
  if (!nested) nested.emplace(*this, uniform);
  enter_loop(most);
  const char* const relation = equality ? "!=" : (down ? ">" : random_.pick({"<", "<", "<="}));
  Node test = applied(relation, {counter, down ? zero : limit});
  if (!uniform && random_.one_in(4)) test = applied("&&", {std::move(test), condition(0)});
  Node step = assign(down ? "-" : "+", {counter, literal(type, stride)});

  Node loop = statement(Kind::loop, {fuzz::block(), test, fuzz::block(), body(4)}, form);
  std::vector<Node>& statements = loop[3].children;
  if (form == LoopForm::for_) {
    loop[0] = std::move(first);
    loop[2] = std::move(step);
  } else {
    block.children.push_back(std::move(first));
    statements.insert(statements.begin(), std::move(step));
  }
  if (form == LoopForm::while_ && sometimes(Feature::jumps, 2)) {
    loop[1] = literal(int_type, 1);
    statements.insert(random_.one_in(2) ? statements.begin() : statements.end(),
                      if_then({applied("!", {test}), fuzz::block({statement(Kind::break_)})}));
  }
  block.children.push_back(std::move(loop));
}

void Generator::add_loop(Node& block) {
  if (context_.rounds > 24) return add_assignment(block);
  if (random_.one_in(2)) return add_counted_loop(block, random_.one_in(2));
  // Only a longer loop is unrolled in part, or vectorised.
  const bool longer = context_.rounds < 3 && random_.one_in(5);
  const std::uint32_t bound = longer ? random_.pick({15, 16, 17, 31, 37}) : random_.between(3, 5);
  block.children.push_back(counted_loop(bound, [&](Node& loop, const Node&) {
    add_statements(loop, random_.between(1, longer ? 2 : 4));
  }));
}

}  // namespace smallptcl::fuzz
