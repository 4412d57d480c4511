// Each rule refuses a program, and accepts its nearest legal neighbour.
#include <climits>

#include "fuzz/sample.hpp"

namespace smallptcl::fuzz {
namespace {

using Violations = std::set<Violation>;

/// `write` makes the illegal program if it is told to.
void check_rule(Violation violation, const std::function<void(Sample&, bool illegal)>& write) {
  Sample legal;
  write(legal, false);
  CHECK(legal.violations().empty());
  Sample illegal;
  write(illegal, true);
  CHECK(illegal.violations() == Violations{violation});
}

void check_values(Violation violation, const Node& legal, const Node& illegal) {
  check_rule(violation, [&](Sample& sample, bool bad) { sample.declare(bad ? illegal : legal); });
}

void check_operator(const char* name, const Nodes& legal, const Nodes& illegal) {
  INFO(name);
  check_values(Violation::arithmetic, applied(name, legal), applied(name, illegal));
}

Node atomic(Atomic which, const Node& place) {
  return make(Kind::atomic, int_type, {address_of(place, Space::global), number(1)}, which);
}

TEST_CASE("integer arithmetic without a defined result is refused") {
  check_operator("+", {number(INT_MAX, uint_type), number(1)}, {number(INT_MAX), number(1)});
  check_operator("-", {number(INT_MIN + 1), number(1)}, {number(INT_MIN), number(1)});
  check_operator("-", {number(INT_MAX)}, {number(INT_MIN)});
  check_operator("*", {number(46'340), number(46'340)}, {number(46'341), number(46'341)});
  check_operator("/", {number(1), number(1)}, {number(1), number(0)});
  check_operator("/", {number(INT_MIN), number(1)}, {number(INT_MIN), number(-1)});
  check_operator("%", {number(INT_MIN), number(-2)}, {number(INT_MIN), number(-1)});
  check_operator("<<", {number(1), number(30)}, {number(1), number(31)});
  check_operator("<<", {number(1), number(33)}, {number(-1), number(1)});
  check_operator("clamp", {number(0), number(1), number(1)}, {number(0), number(2), number(1)});
  check_operator("mul24", {number((1 << 23) - 1), number(1)}, {number(1 << 23), number(1)});
  // A scalar char is promoted, but a vector of them is not.
  const Node chars = number(100, char_type.with_width(2));
  check_operator("+", {number(100, char_type), number(100, char_type)}, {chars, chars});
  check_rule(Violation::arithmetic, [](Sample& sample, bool bad) {
    sample.add(assign("+", {sample.declare(number(100, char_type)), number(bad ? 28 : 27)}));
  });
}

TEST_CASE("floats outside the exact contract are refused") {
  check_operator("*", {real(0), real(2)}, {real(0), real(-2)});
  check_operator("*", {real(0x1p30F), real(0x1p30F)}, {real(0x1p60F), real(0x1p60F)});
  check_operator("*", {real(0x1p-20F), real(0x1p-20F)}, {real(0x1p-40F), real(0x1p-40F)});
  check_operator("fmod", {real(1), real(2)}, {real(1), real(0)});
  for (const int bits : {1, 0x7f80'0000, 0x7fc0'0000}) {
    check_values(Violation::arithmetic, reinterpret(float_type, number(0x3f80'0000)),
                 reinterpret(float_type, number(bits)));
  }
}

TEST_CASE("a conversion out of range is refused, unless it saturates or wraps") {
  const auto converted = [](Type to, const Node& value, std::uint64_t how = 0) {
    return make(Kind::convert, to, {value}, how);
  };
  check_values(Violation::conversion, converted(int_type, real(0x1p31F), Conversion::saturated),
               converted(int_type, real(0x1p31F)));
  check_values(Violation::conversion, converted(uint_type, real(-0.5F)),
               converted(uint_type, real(-0.5F), Conversion::rtn));
  check_values(Violation::conversion, converted(char_type.as_unsigned(), number(300)),
               converted(char_type, number(300)));
}

TEST_CASE("an index out of bounds is refused") {
  check_rule(Violation::bounds, [](Sample& sample, bool bad) {
    const Node rows = sample.declare(make(Kind::construct, int_type.array_of(2).array_of(2)));
    sample.store(element_of(element_of(rows, number(0)), number(bad ? 2 : 1)));
  });
  check_rule(Violation::bounds, [](Sample& sample, bool bad) {
    const Node list = sample.declare(make(Kind::construct, int_type.array_of(3)));
    sample.store(
        element_of(sample.declare(address_of(element_of(list, number(1)))), number(bad ? -2 : -1)));
  });
  check_rule(Violation::bounds, [](Sample& sample, bool bad) {
    const Node list = sample.declare(make(Kind::construct, int_type.array_of(4)));
    sample.declare(make(Kind::load_vector, int_type.with_width(3),
                        {number(0), address_of(element_of(list, number(bad ? 2 : 1)))}));
  });
}

TEST_CASE("a value that was never set is refused, and so is padding") {
  check_rule(Violation::unset, [](Sample& sample, bool bad) {
    const Node own = element_of(sample.local_array(), sample.lid);
    // The first group's values are not the second's.
    sample.add(if_then(
        {applied("<", {sample.id, number(bad ? 4 : 8)}), block({assign("", {own, number(1)})})}));
    sample.store(own);
  });
  check_rule(Violation::unset, [](Sample& sample, bool bad) {
    const Type padded = sample.record(false, {char_type, int_type});
    const Node both =
        sample.declare(make(Kind::construct, sample.record(true, {int_type.array_of(2), padded})));
    sample.add(assign("", {sample.member(sample.member(both, 1), 0), number(1)}));
    sample.store(element_of(sample.member(both, 0), number(bad ? 0 : 1)));
  });
  check_rule(Violation::unset, [](Sample& sample, bool bad) {
    const Node both = sample.declare(
        make(Kind::construct, sample.record(true, {int_type.array_of(4), int_type.with_width(3)})));
    sample.add(assign("", {sample.member(both, 1), number(1, int_type.with_width(3))}));
    sample.store(element_of(sample.member(both, 0), number(bad ? 3 : 2)));
  });
}

TEST_CASE("a pointer to what has gone, or into a union, is refused") {
  check_rule(Violation::dangling, [](Sample& sample, bool bad) {
    const Node outer = sample.declare(number(1));
    const Node p = sample.declare(address_of(outer));
    const Node inner = sample.variable({"x", int_type});
    sample.add(if_then({number(1), block({statement(Kind::declare, {number(2)}, inner.value),
                                          assign("", {p, address_of(bad ? inner : outer)})})}));
    sample.add(assign("", {element_of(p, number(0)), number(3)}));
  });
  check_rule(Violation::aliasing, [](Sample& sample, bool bad) {
    sample.declare(address_of(sample.member(
        sample.declare(make(Kind::construct, sample.record(bad, {int_type, float_type}))), 0)));
  });
}

TEST_CASE("an assignment between members that overlap is refused") {
  check_rule(Violation::aliasing, [](Sample& sample, bool bad) {
    const Node both = sample.declare(
        make(Kind::construct, sample.record(true, {int_type.array_of(2), char_type})));
    sample.add(assign(
        "", {sample.member(both, 1), element_of(sample.member(both, 0), number(bad ? 0 : 1))}));
  });
}

TEST_CASE("a race is refused") {
  const auto neighbour = [](const Node& array, const Node& index, int flip) {
    return element_of(array, applied("^", {index, number(flip)}));
  };
  SECTION("a read after a write, without a barrier or with the wrong fence") {
    const std::uint64_t wrong = GENERATE(std::uint64_t{0}, global_fence);
    check_rule(Violation::race, [&](Sample& sample, bool bad) {
      const Node shared = sample.local_array();
      sample.add(assign("", {element_of(shared, sample.lid), sample.id}));
      sample.add(barrier(bad ? wrong : local_fence));
      sample.store(neighbour(shared, sample.lid, 1));
    });
  }
  SECTION("a write after a read") {
    check_rule(Violation::race, [&](Sample& sample, bool bad) {
      const Node old = sample.declare(neighbour(sample.out, sample.id, 1));
      if (!bad) sample.add(barrier(global_fence));
      sample.store(old);
    });
  }
  SECTION("two writes, even of one value") {
    check_rule(Violation::race, [](Sample& sample, bool bad) {
      sample.add(assign("", {element_of(sample.out, bad ? sample.lid : sample.id), number(1)}));
    });
  }
  SECTION("across groups, or through restrict, whatever the barrier") {
    const bool restricted = GENERATE(false, true);
    check_rule(Violation::race, [&](Sample& sample, bool bad) {
      sample.program.variables[sample.out.value].is_restrict = bad && restricted;
      sample.store(number(1));
      sample.add(barrier(global_fence));
      sample.declare(neighbour(sample.out, sample.id, bad && !restricted ? 4 : 1));
    });
  }
}

TEST_CASE("atomics whose order matters are refused") {
  const auto first = [](const Sample& sample) { return element_of(sample.out, number(0)); };
  check_rule(Violation::race, [&](Sample& sample, bool bad) {
    for (const Atomic each : {Atomic::add, bad ? Atomic::max : Atomic::sub})
      sample.add(statement(Kind::evaluate, {atomic(each, first(sample))}));
  });
  check_rule(Violation::race, [&](Sample& sample, bool bad) {
    sample.add(
        statement(Kind::evaluate, {atomic(bad ? Atomic::xchg : Atomic::xor_, first(sample))}));
  });
  check_rule(Violation::race, [&](Sample& sample, bool bad) {
    sample.declare(atomic(Atomic::add, bad ? first(sample) : element_of(sample.out, sample.id)));
  });
  check_rule(Violation::race, [&](Sample& sample, bool bad) {
    sample.add(statement(Kind::evaluate, {atomic(Atomic::add, first(sample))}));
    sample.declare(element_of(sample.out, number(bad ? 0 : 1)));
  });
}

TEST_CASE("an order of evaluation that matters is refused") {
  const auto step = [](const Node& place) { return make(Kind::increment, int_type, {place}); };
  const auto check = [](const std::function<void(Sample&, const Node&, const Node&)>& write) {
    check_rule(Violation::order, [&](Sample& sample, bool bad) {
      const Node x = sample.declare(number(0));
      write(sample, x, bad ? x : sample.declare(number(0)));
    });
  };
  check([&](Sample& sample, const Node& x, const Node& y) {
    sample.store(applied("+", {step(x), y}));
  });
  check([&](Sample& sample, const Node& x, const Node& y) {
    sample.store(applied("+", {y, sample.count_up(x)}));
  });
  check(
      [&](Sample& sample, const Node& x, const Node& y) { sample.add(assign("", {x, step(y)})); });
  check([&](Sample& sample, const Node& x, const Node& y) {
    sample.add(assign("+", {x, sample.count_up(y)}));
  });
  check([&](Sample& sample, const Node& x, const Node& y) {
    sample.declare(make(Kind::construct, int_type.array_of(2), {step(x), y}));
  });
  check([&](Sample& sample, const Node& x, const Node& y) {
    sample.add(assign(
        "", {element_of(sample.declare(make(Kind::construct, int_type.array_of(2))), step(x)), y}));
  });
  check_rule(Violation::order, [&](Sample& sample, bool bad) {
    const Node x = sample.declare(number(1));
    sample.store(applied(bad ? "&" : "&&", {step(x), x}));
  });
}

TEST_CASE("a barrier that not all reach together is refused") {
  const auto some = [](const Sample& sample, bool bad) {
    return applied("<", {sample.id, number(bad ? 3 : 4)});
  };
  check_rule(Violation::divergent_barrier, [&](Sample& sample, bool bad) {
    sample.add(if_then({some(sample, bad), block({barrier()}), block({barrier()})}));
  });
  check_rule(Violation::divergent_barrier, [&](Sample& sample, bool bad) {
    sample.add(if_then({some(sample, bad), block({statement(Kind::return_)})}));
    sample.add(barrier());
  });
  check_rule(Violation::divergent_barrier, [&](Sample& sample, bool bad) {
    sample.add(statement(Kind::switch_, {some(sample, bad), statement(Kind::case_),
                                         statement(Kind::default_, {barrier()})}));
  });
}

TEST_CASE("a collective function needs the whole group, and an atomic a scope that holds all") {
  Sample divergent;
  const Node result = divergent.variable({"x", int_type});
  const Node vote = make(Kind::collective, int_type, {divergent.id}, Collective::kept_if_any);
  divergent.add(if_then({divergent.lid, block({statement(Kind::declare, {vote}, result.value)})}));
  CHECK(divergent.violations() == std::set{Violation::divergent_barrier});
  for (const AtomicScope scope : {AtomicScope::work_group, AtomicScope::device}) {
    Sample sample;
    sample.program.variables[sample.out.value].scope = scope;
    const Node first = address_of(element_of(sample.out, number(0)), Space::global);
    sample.add(make(Kind::sub_group_atomic, int_type, {first, sample.id}, Atomic::max));
    CHECK(sample.violations().contains(Violation::race) == (scope == AtomicScope::work_group));
  }
}

TEST_CASE("a loop that runs too long is refused") {
  const auto loop = [](Sample& sample, int rounds, const Node& inner) {
    const Node i = sample.variable({"i", int_type});
    return statement(Kind::loop, {statement(Kind::declare, {number(0)}, i.value),
                                  applied("<", {i, number(rounds)}), assign("+", {i, number(1)}),
                                  block({inner})});
  };
  check_rule(Violation::too_long, [&](Sample& sample, bool bad) {
    sample.add(loop(sample, bad ? INT_MAX : 200, block()));
  });
  check_rule(Violation::too_long, [&](Sample& sample, bool bad) {
    sample.add(loop(sample, bad ? 200 : 20, loop(sample, 200, block())));
  });
}

}  // namespace
}  // namespace smallptcl::fuzz
