// Code that optimisers are written to recognise.
#include "fuzz/generator/generator.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

// In prefix notation. a, b and c are expressions; k and l are constants; s is a constant below W,
// the width in bits. `wide` doubles the size of its operand, `back` returns to the type of a, and
// `?` selects.

// clang-format off
constexpr auto any_patterns = std::to_array<std::string_view>({
    "? < a b a b",                   // minimum
    "? > a b a b",                   // maximum
    "? < ? < a b a b c ? < a b a b c",
    "? < a k k ? > a l l a",         // clamp
    "? < a 0 - 0 a a",               // magnitude
    "? > a b - a b - b a",           // distance
    "? > a b - a b 0",               // saturating difference
    "+ * a b c", "- c * a b", "+ * a k * b k", "- + a b a", "+ + a k l", "* * a k l",
    "? == a k b c", "? != a b a b", "? < a b + c k c", "- > a b < a b",
});

constexpr auto integer_patterns = std::to_array<std::string_view>({
    "| << a s >> a - W s",  // rotations
    "| << a b >> a - W b", "| << a s >> b - W s",
    "< wide a wide k",      // widened comparisons and arithmetic
    "> wide a wide b", "back >> * wide a wide b W", "back >> + wide a wide b 1",
    "back >> + + wide a wide b 1 1", "* wide a wide b", "+ * wide a wide b wide c",
    "back min + wide a wide b wide k", "back max min wide a 255 0",
    "< + a b a",            // carry
    "? < + a b a ~ 0 + a b",
    ">> << a s s",          // fields of bits
    "& >> a s 255", "& >> a b - << 1 s 1", "| & a k & b ~ k", "| & a 255 << & b 255 8",
    "| << & a 255 8 & >> a 8 255", "^ a & ^ a b c", "& a - a 1", "& a - 0 a", "& 1 >> a b",
    "+ & a b >> ^ a b 1",   // mean
    "- ^ a >> a - W 1 >> a - W 1", "& - 0 < a b c", "| & a b & c | a b",
    "+ * & a 255 & b 255 * & >> a 8 255 & >> b 8 255",  // product of bytes
    "/ a k", "% a k", "- a * / a k k", "== % a k 0", "/ + a - k 1 k", "<< >> a s s",
    "& >= a k <= a l", "| == a k == a l",
});
// clang-format on

}  // namespace

Node Generator::from_pattern(std::string_view& pattern, const std::vector<Node>& operands) {
  const std::string_view word = pattern.substr(0, pattern.find(' '));
  pattern.remove_prefix(std::min(pattern.size(), word.size() + 1));
  const Type type = operands[0].type;
  const auto next = [&] { return from_pattern(pattern, operands); };
  if (const std::size_t i = std::string_view("abckls").find(word); word.size() == 1 && i < 6)
    return operands[i];
  if (word == "W") return literal(type, 8 * type.scalar.size);
  if (const auto number = parse_number<int>(word)) return literal(type, *number);
  if (word == "back") return cast(type, next());
  if (word == "wide") {
    Type wide = type;
    if (wide.scalar.size < (has(Feature::long_integers) ? 8 : 4)) wide.scalar.size *= 2;
    return cast(wide, next());
  }
  if (word == "~") return applied(word, {next()});
  if (word != "?") return applied(word, {next(), next()});
  Nodes parts{next(), next(), next()};
  if (type.width == 1) return conditional(std::move(parts));
  return applied("select", {cast(type, parts[2]), parts[1], parts[0]});
}

Node Generator::idiom(const Type& type, unsigned depth) {
  const bool integer = type.is_integer() && !random_.one_in(3);
  std::string_view pattern = integer ? random_.pick(integer_patterns) : random_.pick(any_patterns);
  const Nodes operands{expression(type, std::min(depth, 1U)),
                       expression(type, 0),
                       expression(type, 0),
                       constant(type),
                       constant(type),
                       literal(type, random_.between(1, 8 * type.scalar.size - 1))};
  return cast(type, from_pattern(pattern, operands));
}

void Generator::add_idiom(Node& block) {
  const std::optional<std::size_t> shared = find_shared();
  if (shared && context_.uniform && has(Feature::barriers) && random_.one_in(2))
    return add_group_sum(block, Visible(context_.visible[*shared]));
  if (!has(Feature::loops) || context_.rounds > 20) return add_assignment(block);
  if (random_.one_in(2)) return add_array_loop(block);
  random_.one_in(2) ? add_nearest_hit(block) : add_bounce_loop(block);
}

/// A reduction, a scan, a fill, a copy or a shift of an array's elements.
void Generator::add_array_loop(Node& block) {
  const Use use = random_.one_in(2) ? Use::read : Use::write;
  const auto array = find_place(use, [](const Place& each) {
    return each.node.type.is_array() && each.node.type.element().is_number();
  });
  if (!array) return add_assignment(block);
  const Type type = array->node.type.element();
  const unsigned count = array->node.type.extents[0];
  const Node sum = add_declaration(block, expression(type, 0), "sum");
  const unsigned form = use == Use::read ? 0 : random_.between(1, 4);
  block.children.push_back(counted_loop(count, [&](Node& loop, const Node& i) {
    const Node element = element_of(array->node, i);
    if (form <= 1) {
      const char* const op =
          random_.pick({"+", "+", "*", "min", "max", type.is_integer() ? "^" : "-"});
      const Node term = random_.one_in(2) ? element : applied("*", {element, expression(type, 0)});
      loop.children.push_back(assign("", {sum, applied(op, {sum, term})}));
    }
    if (form == 0) return;
    const Node neighbour =
        element_of(array->node, below(applied("+", {i, literal(int_type, 1)}), count));
    loop.children.push_back(
        assign("", {element, form <= 2 ? sum : (form == 3 ? neighbour : expression(type))}));
  }));
}

/// The tracer's search for the nearest sphere.
void Generator::add_nearest_hit(Node& block) {
  const Type type = number_type().with_width(1);
  const Node nearest = add_declaration(block, constant(type), "nearest");
  const Node hit = add_declaration(block, literal(int_type, -1), "hit");
  block.children.push_back(counted_loop(random_.between(3, 9), [&](Node& loop, const Node& i) {
    const Node t = add_declaration(loop, cast(type, applied("-", {expression(type), i})), "t");
    if (has(Feature::jumps) && random_.one_in(2))
      loop.children.push_back(if_then({condition(0), fuzz::block({statement(Kind::continue_)})}));
    const Node nearer =
        applied("&&", {applied(">", {t, constant(type)}), applied("<", {t, nearest})});
    loop.children.push_back(
        if_then({random_.one_in(2) ? nearer : nearer[1],
                 fuzz::block({assign("", {nearest, t}), assign("", {hit, i})})}));
  }));
}

/// The tracer's loop over bounces: a search, and an end that depends on what it finds.
void Generator::add_bounce_loop(Node& block) {
  block.children.push_back(counted_loop(random_.between(3, 5), [&](Node& loop, const Node&) {
    random_.one_in(2) ? add_nearest_hit(loop) : add_loop(loop);
    loop.children.push_back(if_then({condition(0), fuzz::block({statement(Kind::break_)})}));
    context_.uniform = false;
    add_statements(loop, random_.between(1, 2));
  }));
}

/// A reduction or a scan over the group, in steps that double or halve.
void Generator::add_group_sum(Node& block, const Visible& shared) {
  const Place own = root_of(shared);
  const Type type = own.node.type;
  if (!type.is_number()) return;
  const std::uint32_t size = program_.geometry.group_size();
  const Node id = name(local_id_);
  const Node count = random_.one_in(2) || program_.geometry.dimensions > 1
                         ? literal(uint_type, size)
                         : cast(uint_type, work_item(WorkItem::local_size));
  const std::uint32_t variable = add_variable(uint_type, "stride");
  const Node stride = name(variable);
  const Node one = literal(uint_type, 1);
  const auto at = [&](const char* op) {
    return element_of(own.node[0], applied(op, {own.node[1], stride}));
  };
  const auto add = [&](const Node& term) {
    return fuzz::block(
        {assign(type.is_integer() && random_.one_in(3) ? "^" : "+", {own.node, term})});
  };
  Node loop = statement(Kind::loop,
                        {statement(Kind::declare, {one}, variable), applied("<", {stride, count}),
                         assign("<<", {stride, one}), fuzz::block()});
  std::vector<Node>& steps = loop[3].children;
  const unsigned form = random_.below(3);
  if (form == 0) {
    loop[0][0] = applied(">>", {count, one});
    loop[1] = applied(">", {stride, literal(uint_type, 0)});
    loop[2] = assign(">>", {stride, one});
    steps = {if_then({applied("<", {id, stride}), add(at("+"))})};
  } else if (form == 1) {
    const Node first = applied("!", {applied("%", {id, applied("+", {stride, stride})})});
    steps = {if_then(
        {applied("&&", {first, applied("<", {applied("+", {id, stride}), count})}), add(at("+"))})};
  } else {
    const std::uint32_t before = add_variable(type);
    steps = {
        statement(
            Kind::declare,
            {cast(type, conditional({applied(">=", {id, stride}), at("-"), literal(type, 0)}))},
            before),
        barrier(own.space), add(name(before))[0]};
  }
  const bool barrier_first = form != 2 && random_.one_in(3);
  steps.insert(barrier_first ? steps.begin() : steps.end(), barrier(own.space));
  if (!barrier_first) block.children.push_back(barrier(own.space));
  block.children.push_back(std::move(loop));
  if (barrier_first) block.children.push_back(barrier(own.space));
}

}  // namespace smallptcl::fuzz
