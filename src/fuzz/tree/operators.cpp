#include "fuzz/tree/operators.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <stdexcept>

namespace smallptcl::fuzz {
namespace {

using Bits = HostFunction::Bits;
using Rule = Operator::Rule;
__extension__ using Wide = __int128;

Wide number(std::uint64_t bits, ValueType type) {
  return type.is_signed() && (bits & type.top_bit()) != 0 ? Wide{bits} - type.all_bits() - 1
                                                          : Wide{bits};
}

/// Unsigned numbers wrap, and signed ones overflow.
Lane lane_of(Wide value, ValueType type) {
  const std::uint64_t bits = static_cast<std::uint64_t>(value) & type.all_bits();
  return {bits, !type.is_signed() || number(bits, type) == value};
}

Lane lane_of_real(long double value, ValueType type) {
  const std::uint64_t bits = bits_of_real(value, type);
  return {bits, is_within_contract(bits, type)};
}

template <class Formula>
constexpr Rule on_integers(Formula) {
  return [](ValueType type, const Bits& in) {
    return lane_of(Formula{}(number(in[0], type), number(in[1], type)), type);
  };
}

/// A double has so many more digits than a float that rounding twice does no harm to these.
template <class Formula>
constexpr Rule on_reals(Formula) {
  return [](ValueType type, const Bits& in) {
    return lane_of_real(Formula{}(real_from(in[0], type), real_from(in[1], type)), type);
  };
}

template <class Formula>
constexpr Rule test_reals(Formula) {
  return [](ValueType type, const Bits& in) {
    return Lane{Formula{}(real_from(in[0], type), real_from(in[1], type))};
  };
}

template <class Formula>
constexpr Rule on_bits(Formula) {
  return [](ValueType type, const Bits& in) {
    return Lane{static_cast<std::uint64_t>(Formula{}(type, in[0], in[1], in[2]))};
  };
}

/// The probes' own function of that name.
template <class Name>
constexpr Rule shared(Name) {
  return [](ValueType type, const Bits& in) {
    static const HostFunction* const function = host_function(Name{}(), type);
    const std::uint64_t bits = function->exact(type, in);
    return Lane{bits, !type.real() || is_within_contract(bits, type)};
  };
}

Lane multiply(ValueType type, const Bits& in) {
  if (!type.is_signed()) return {in[0] * in[1] & type.all_bits()};
  return lane_of(number(in[0], type) * number(in[1], type), type);
}

Lane divide(ValueType type, const Bits& in) {
  if (in[1] == 0) return {in[0], false};
  return lane_of(number(in[0], type) / number(in[1], type), type);
}

Lane modulo(ValueType type, const Bits& in) {
  if (!divide(type, in).defined) return {0, false};
  return lane_of(number(in[0], type) % number(in[1], type), type);
}

/// OpenCL C takes the count modulo the width, but does not take back C's rule for signed numbers.
Lane shift_left(ValueType type, const Bits& in) {
  return lane_of(Wide{in[0]} << (in[1] & (8 * type.size - 1)), type);
}

Lane shift_right(ValueType type, const Bits& in) {
  return lane_of(number(in[0], type) >> (in[1] & (8 * type.size - 1)), type);
}

Lane clamp_integer(ValueType type, const Bits& in) {
  const Wide least = number(in[1], type);
  const Wide most = number(in[2], type);
  return {lane_of(std::min(std::max(number(in[0], type), least), most), type).bits, least <= most};
}

Lane clamp_real(ValueType type, const Bits& in) {
  const double least = real_from(in[1], type);
  const double most = real_from(in[2], type);
  return {bits_of_real(std::min(std::max(real_from(in[0], type), least), most), type),
          least <= most};
}

/// mul24 leaves the third operand 0.
Lane multiply_add_24(ValueType type, const Bits& in) {
  const auto fits = [&](std::uint64_t bits) {
    const Wide least = type.is_signed() ? -(1 << 23) : 0;
    return number(bits, type) >= least && number(bits, type) < least + (1 << 24);
  };
  const Lane product = multiply(type, in);
  const Lane sum = lane_of(number(product.bits, type) + number(in[2], type), type);
  return {sum.bits, fits(in[0]) && fits(in[1]) && product.defined && sum.defined};
}

template <class Formula>
constexpr Operator comparison(std::string_view name, int precedence, Formula formula) {
  return {name,
          2,
          Operator::Family::comparison,
          precedence,
          Operator::Shape::test,
          on_integers(formula),
          test_reals(formula)};
}

template <class Formula>
constexpr Operator sum(std::string_view name, unsigned arity, int precedence, Formula formula) {
  return {
      name, arity, Operator::Family::sum, precedence, {}, on_integers(formula), on_reals(formula)};
}

constexpr Operator builtin(std::string_view name, unsigned arity, Rule integer, Rule real = nullptr,
                           Operator::Shape shape = {}) {
  return {name, arity, Operator::Family::builtin, 0, shape, integer, real};
}

template <class Formula>
constexpr Operator exact(std::string_view name, unsigned arity, Formula formula) {
  return builtin(name, arity, nullptr, on_reals(formula));
}

template <class Formula>
constexpr Operator relation(std::string_view name, unsigned arity, Formula formula) {
  return builtin(name, arity, nullptr, test_reals(formula), Operator::Shape::test);
}

using Family = Operator::Family;
using Shape = Operator::Shape;
using Word = std::uint64_t;

constexpr auto smaller = [](auto a, auto b) { return std::min(a, b); };
constexpr auto larger = [](auto a, auto b) { return std::max(a, b); };
/// For those that the interpreter works out itself, as they need more than one lane's bits.
constexpr Rule across_lanes = [](ValueType, const Bits&) -> Lane {
  throw std::logic_error("the operator does not work lane by lane");
};

// clang-format off
constexpr std::array table{
    sum("+", 2, 10, std::plus{}),
    sum("-", 2, 10, std::minus{}),
    sum("-", 1, 12, [](auto a, auto) { return -a; }),
    Operator{"*", 2, Family::sum, 11, {}, multiply, on_reals(std::multiplies{})},
    Operator{"/", 2, Family::division, 11, {}, divide, on_reals(std::divides{})},
    Operator{"%", 2, Family::division, 11, {}, modulo},
    Operator{"&", 2, Family::bitwise, 6, {}, on_integers(std::bit_and{})},
    Operator{"^", 2, Family::bitwise, 5, {}, on_integers(std::bit_xor{})},
    Operator{"|", 2, Family::bitwise, 4, {}, on_integers(std::bit_or{})},
    Operator{"~", 1, Family::bitwise, 12, {}, on_integers([](Wide a, Wide) { return ~a; })},
    Operator{"<<", 2, Family::shift, 9, {}, shift_left},
    Operator{">>", 2, Family::shift, 9, {}, shift_right},
    comparison("<", 8, std::less{}),
    comparison("<=", 8, std::less_equal{}),
    comparison(">", 8, std::greater{}),
    comparison(">=", 8, std::greater_equal{}),
    comparison("==", 7, std::equal_to{}),
    comparison("!=", 7, std::not_equal_to{}),
    Operator{"&&", 2, Family::logic, 3, Shape::test, on_integers(std::logical_and{})},
    Operator{"||", 2, Family::logic, 2, Shape::test, on_integers(std::logical_or{})},
    Operator{"!", 1, Family::logic, 12, Shape::test, on_integers([](Wide a, Wide) { return a == 0; })},
    builtin("min", 2, on_integers(smaller), on_reals(smaller)),
    builtin("max", 2, on_integers(larger), on_reals(larger)),
    builtin("clamp", 3, clamp_integer, clamp_real),
    builtin("abs", 1, on_bits([](ValueType t, Word a, Word, Word) { return number(a, t) < 0 ? -number(a, t) : a; }), nullptr, Shape::magnitude),
    builtin("abs_diff", 2, shared([] { return "abs_diff"; }), nullptr, Shape::magnitude),
    builtin("add_sat", 2, shared([] { return "add_sat"; })),
    builtin("sub_sat", 2, shared([] { return "sub_sat"; })),
    builtin("mad_sat", 3, shared([] { return "mad_sat"; })),
    builtin("hadd", 2, shared([] { return "hadd"; })),
    builtin("rhadd", 2, shared([] { return "rhadd"; })),
    builtin("mul_hi", 2, shared([] { return "mul_hi"; })),
    builtin("rotate", 2, shared([] { return "rotate"; })),
    builtin("mad_hi", 3, [](ValueType t, const Bits& in) { return lane_of(number(operator_named("mul_hi", 2)(t, in).bits, t) + number(in[2], t), t); }),
    builtin("mul24", 2, multiply_add_24),
    builtin("mad24", 3, multiply_add_24),
    builtin("clz", 1, on_bits([](ValueType t, Word a, Word, Word) { return std::countl_zero(a) - 64 + 8 * t.size; })),
    builtin("popcount", 1, on_bits([](ValueType, Word a, Word, Word) { return std::popcount(a); })),
    builtin("bitselect", 3, on_bits([](ValueType, Word a, Word b, Word c) { return (a & ~c) | (b & c); })),
    builtin("upsample", 2, on_bits([](ValueType t, Word a, Word b, Word) { return a << 8 * t.size | b; }), nullptr, Shape::upsample),
    builtin("select", 3, across_lanes, across_lanes, Shape::select),
    builtin("any", 1, across_lanes, nullptr, Shape::any),
    builtin("all", 1, across_lanes, nullptr, Shape::any),
    builtin("shuffle", 2, across_lanes, across_lanes, Shape::shuffle),
    builtin("shuffle2", 3, across_lanes, across_lanes, Shape::shuffle),
    builtin("fma", 3, nullptr, shared([] { return "fma"; })),
    builtin("fmod", 2, nullptr, shared([] { return "fmod"; })),
    exact("sqrt", 1, [](double a, double) { return std::sqrt(a); }),
    exact("fmin", 2, smaller),
    exact("fmax", 2, larger),
    exact("fabs", 1, [](double a, double) { return std::abs(a); }),
    exact("floor", 1, [](double a, double) { return std::floor(a); }),
    exact("ceil", 1, [](double a, double) { return std::ceil(a); }),
    exact("trunc", 1, [](double a, double) { return std::trunc(a); }),
    exact("rint", 1, [](double a, double) { return std::nearbyint(a); }),
    exact("round", 1, [](double a, double) { return std::round(a); }),
    exact("logb", 1, [](double a, double) { return std::logb(a); }),
    exact("sign", 1, [](double a, double) { return a == 0 ? 0 : std::copysign(1.0, a); }),
    exact("step", 2, [](double a, double b) { return b < a ? 0.0 : 1.0; }),
    exact("copysign", 2, [](double a, double b) { return std::copysign(a, b); }),
    exact("fdim", 2, [](double a, double b) { return a > b ? a - b : 0; }),
    exact("maxmag", 2, [](double a, double b) { return std::abs(a) == std::abs(b) ? std::max(a, b) : (std::abs(a) > std::abs(b) ? a : b); }),
    exact("minmag", 2, [](double a, double b) { return std::abs(a) == std::abs(b) ? std::min(a, b) : (std::abs(a) < std::abs(b) ? a : b); }),
    relation("isequal", 2, std::equal_to{}),
    relation("isnotequal", 2, std::not_equal_to{}),
    relation("isless", 2, std::less{}),
    relation("isgreaterequal", 2, std::greater_equal{}),
    relation("islessgreater", 2, std::not_equal_to{}),
    relation("isnormal", 1, std::not_equal_to{}),
    relation("signbit", 1, std::less{}),
};
// clang-format on

long double rounded(long double value, std::uint64_t rounding) {
  if (rounding == Conversion::rte) return std::nearbyint(value);
  if (rounding == Conversion::rtp) return std::ceil(value);
  return rounding == Conversion::rtn ? std::floor(value) : std::trunc(value);
}

Lane convert_to_real(long double value, ValueType to, std::uint64_t rounding) {
  Lane lane = lane_of_real(value, to);
  if (!lane.defined || rounding <= Conversion::rte) return lane;
  const long double nearest = std::abs(real_from(lane.bits, to));
  const bool outward = rounding == (value < 0 ? Conversion::rtn : Conversion::rtp);
  if (outward && nearest < std::abs(value)) ++lane.bits;
  if (!outward && nearest > std::abs(value)) --lane.bits;
  return {lane.bits, is_within_contract(lane.bits, to)};
}

}  // namespace

bool Operator::accepts(const Type& type) const {
  if (!type.is_number() || (type.scalar.real() ? real : integer) == nullptr) return false;
  if (!is_builtin()) return type == type.promoted();
  if (name.ends_with("24")) return type.scalar.size == 4;
  if (shape == Shape::upsample) return type.scalar.size < 8;
  if (shape == Shape::shuffle) return type.width != 1 && type.width != 3;
  return shape != Shape::any || type.is_signed();
}

Type Operator::operand_type(const Type& first, unsigned index) const {
  if (index == 0 || index + 1 < arity) return first;
  if (shape == Shape::upsample || shape == Shape::shuffle) return first.as_unsigned();
  return shape == Shape::select ? first.as_signed() : first;
}

Type Operator::result_type(const Type& first) const {
  if (shape == Shape::any || (shape == Shape::test && first.width == 1)) return int_type;
  if (shape == Shape::test) return first.as_signed();
  Type result = shape == Shape::magnitude ? first.as_unsigned() : first;
  if (shape == Shape::upsample) result.scalar.size *= 2;
  return result;
}

Lane Operator::operator()(ValueType type, const Bits& operands) const {
  return (type.real() ? real : integer)(type, operands);
}

std::span<const Operator> operators() { return table; }

const Operator& operator_named(std::string_view name, std::size_t arity) {
  for (const Operator& each : table) {
    if (each.name == name && each.arity == arity) return each;
  }
  throw std::logic_error("there is no operator " + std::string(name));
}

bool is_within_contract(std::uint64_t bits, ValueType type) {
  const double size = std::abs(real_from(bits, type));
  return bits == 0 || (size >= 0x1p-40 && size <= 0x1p66);
}

std::string conversion_suffix(std::uint64_t conversion) {
  constexpr std::array names{"", "_rte", "_rtz", "_rtp", "_rtn"};
  return std::string((conversion & Conversion::saturated) != 0 ? "_sat" : "") +
         names.at(conversion & Conversion::rounding);
}

Lane convert(std::uint64_t bits, ValueType from, ValueType to, std::uint64_t conversion) {
  const std::uint64_t rounding = conversion & Conversion::rounding;
  if (to.real()) {
    return convert_to_real(
        from.real() ? real_from(bits, from) : static_cast<long double>(number(bits, from)), to,
        rounding);
  }
  const bool saturated = (conversion & Conversion::saturated) != 0;
  if (!from.real() && !saturated) return lane_of(number(bits, from), to);
  if (from.real() && !is_within_contract(bits, from)) return {0, false};
  const Wide value = from.real() ? static_cast<Wide>(rounded(real_from(bits, from), rounding))
                                 : number(bits, from);
  const Wide least = to.is_signed() ? -Wide{to.top_bit()} : 0;
  const Wide nearest = std::clamp(value, least, least + to.all_bits());
  return {lane_of(nearest, to).bits, saturated || nearest == value};
}

}  // namespace smallptcl::fuzz
