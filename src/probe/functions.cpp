#include "probe/functions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>
#include <vector>

#include "util/text.hpp"

namespace smallptcl::inline probe {
namespace {

using Bits = HostFunction::Bits;
using Reals = HostFunction::Reals;
__extension__ using Wide = __int128;
__extension__ using UnsignedWide = unsigned __int128;

Wide widened(std::uint64_t bits, ValueType type) {
  return type.is_signed() ? Wide{signed_from(bits, type)} : Wide{bits};
}

Wide saturated(Wide value, ValueType type) {
  const Wide least = type.is_signed() ? -Wide{type.top_bit()} : 0;
  return std::clamp(value, least, least + type.all_bits());
}

/// Modulo 2^128, since the product of two ulongs does not fit a signed number.
UnsignedWide product(Wide a, Wide b) {
  return static_cast<UnsignedWide>(a) * static_cast<UnsignedWide>(b);
}

/// Makes a function of bits from `rule(type, a, b, c)`, which works on numbers and may wrap.
template <class Rule>
constexpr HostFunction integer(std::string_view name, std::size_t arity, Rule) {
  return {name, arity, false, [](ValueType type, const Bits& in) {
            const auto result =
                Rule{}(type, widened(in[0], type), widened(in[1], type), widened(in[2], type));
            return static_cast<std::uint64_t>(result) & type.all_bits();
          }};
}

/// The same from `rule(a, b, c)`, which works in the type's own precision.
template <class Rule>
constexpr HostFunction rounded(std::string_view name, std::size_t arity, Rule) {
  return {name, arity, true, [](ValueType type, const Bits& in) {
            const double a = real_from(in[0], type);
            const double b = real_from(in[1], type);
            const double c = real_from(in[2], type);
            // A sum or a product of halves is exact in a double.
            if (type.size != 4) return bits_of_real(Rule{}(a, b, c), type);
            return bits_of_real(
                Rule{}(static_cast<float>(a), static_cast<float>(b), static_cast<float>(c)), type);
          }};
}

constexpr HostFunction ideal(std::string_view name, std::size_t arity,
                             long double (*rule)(const Reals&), double embedded_ulps = 0) {
  return {name, arity, true, nullptr, rule, embedded_ulps};
}

Wide multiply_add_saturated(ValueType type, Wide a, Wide b, Wide c) {
  if (type.is_signed()) return saturated(a * b + c, type);
  return static_cast<Wide>(std::min<UnsignedWide>(product(a, b) + c, type.all_bits()));
}

Wide divisor(ValueType type, Wide a, Wide b) {
  if (b == 0 || saturated(a / b, type) != a / b) {
    throw std::domain_error("a division by zero or one that overflows has no defined result");
  }
  return b;
}

UnsignedWide rotated(ValueType type, Wide a, Wide b, Wide) {
  const int width = 8 * type.size;
  const auto shifted = static_cast<UnsignedWide>(a & type.all_bits()) << (b & (width - 1));
  return shifted | shifted >> width;
}

/// Chaotic, so that one wrong rounding in any round shows in the last.
constexpr auto logistic = [](auto x, auto rate, auto rounds) {
  if (!(rounds >= 0 && rounds <= 1e6)) throw std::domain_error("rounds must be from 0 to 1e6");
  for (int round = 0; round < static_cast<int>(rounds); ++round) x = rate * (x - x * x);
  return x;
};

// clang-format off
constexpr std::array functions{
    integer("add_sat", 2, [](ValueType type, Wide a, Wide b, Wide) { return saturated(a + b, type); }),
    integer("sub_sat", 2, [](ValueType type, Wide a, Wide b, Wide) { return saturated(a - b, type); }),
    integer("mad_sat", 3, [](auto... operands) { return multiply_add_saturated(operands...); }),
    integer("hadd", 2, [](ValueType, Wide a, Wide b, Wide) { return (a + b) >> 1; }),
    integer("rhadd", 2, [](ValueType, Wide a, Wide b, Wide) { return (a + b + 1) >> 1; }),
    integer("abs_diff", 2, [](ValueType, Wide a, Wide b, Wide) { return a > b ? a - b : b - a; }),
    integer("multiply", 2, [](ValueType, Wide a, Wide b, Wide) { return product(a, b); }),
    integer("mul_hi", 2, [](ValueType type, Wide a, Wide b, Wide) { return product(a, b) >> 8 * type.size; }),
    integer("divide", 2, [](ValueType type, Wide a, Wide b, Wide) { return a / divisor(type, a, b); }),
    integer("remainder", 2, [](ValueType type, Wide a, Wide b, Wide) { return a % divisor(type, a, b); }),
    integer("rotate", 2, [](auto... operands) { return rotated(operands...); }),
    rounded("add", 2, [](auto a, auto b, auto) { return a + b; }),
    rounded("multiply", 2, [](auto a, auto b, auto) { return a * b; }),
    rounded("multiply_add", 3, [](auto a, auto b, auto c) { return a * b + c; }),
    rounded("fma", 3, [](auto a, auto b, auto c) { return std::fma(a, b, c); }),
    rounded("rounded_divide", 2, [](auto a, auto b, auto) { return a / b; }),
    rounded("rounded_sqrt", 1, [](auto a, auto, auto) { return std::sqrt(a); }),
    rounded("fmod", 2, [](auto a, auto b, auto) { return std::fmod(a, b); }),
    rounded("logistic", 3, logistic),
    ideal("divide", 2, [](const Reals& in) { return in[0] / in[1]; }, 3),
    ideal("sqrt", 1, [](const Reals& in) { return std::sqrt(in[0]); }, 4),
    ideal("rsqrt", 1, [](const Reals& in) { return 1 / std::sqrt(in[0]); }, 4),
    ideal("cbrt", 1, [](const Reals& in) { return std::cbrt(in[0]); }, 4),
    ideal("hypot", 2, [](const Reals& in) { return std::hypot(in[0], in[1]); }),
    ideal("sin", 1, [](const Reals& in) { return std::sin(in[0]); }),
    ideal("cos", 1, [](const Reals& in) { return std::cos(in[0]); }),
    ideal("tan", 1, [](const Reals& in) { return std::tan(in[0]); }),
    ideal("asin", 1, [](const Reals& in) { return std::asin(in[0]); }),
    ideal("acos", 1, [](const Reals& in) { return std::acos(in[0]); }),
    ideal("atan2", 2, [](const Reals& in) { return std::atan2(in[0], in[1]); }),
    ideal("exp", 1, [](const Reals& in) { return std::exp(in[0]); }, 4),
    ideal("exp2", 1, [](const Reals& in) { return std::exp2(in[0]); }, 4),
    ideal("log", 1, [](const Reals& in) { return std::log(in[0]); }, 4),
    ideal("log2", 1, [](const Reals& in) { return std::log2(in[0]); }, 4),
    ideal("pow", 2, [](const Reals& in) { return std::pow(in[0], in[1]); }),
};
// clang-format on

}  // namespace

const HostFunction* host_function(std::string_view name, ValueType type) {
  if (type.size == 2 && (name == "multiply_add" || name == "logistic")) return nullptr;
  const auto found = std::ranges::find_if(functions, [&](const HostFunction& function) {
    return function.name == name && function.real == type.real();
  });
  return found == functions.end() ? nullptr : &*found;
}

std::string host_function_names(ValueType type) {
  std::vector<std::string> names;
  for (const HostFunction& function : functions) {
    if (host_function(function.name, type) == &function) names.emplace_back(function.name);
  }
  return join(names, ", ");
}

Expected within_ulps(long double ideal_value, double ulps, ValueType type) {
  const int digits = type.size == 2 ? 11 : (type.size == 4 ? 24 : 53);
  const long double least_normal = real_from(std::uint64_t{1} << (digits - 1), type);
  const std::uint64_t magnitude_bits = type.all_bits() >> 1;
  const std::uint64_t infinity = bits_of_real(INFINITY, type);
  if (std::isnan(ideal_value)) return {0, type, magnitude_bits, infinity + 1, magnitude_bits};
  if (std::isinf(ideal_value)) return Expected::exactly(0, type, bits_of_real(ideal_value, type));

  const long double size = std::abs(ideal_value);
  const int exponent = std::ilogb(std::max<long double>(size, least_normal));
  // The host's own error, of at most two of its last places, is in the driver's favour.
  const long double room =
      ulps * std::ldexp(1.0L, exponent + 1 - digits) +
      std::ldexp(2.0L, exponent + 1 - std::numeric_limits<long double>::digits);
  std::uint64_t most = bits_of_real(size + room, type);
  if (most != infinity && real_from(most, type) > size + room) --most;
  if (size - room < least_normal) {
    return {0, type, magnitude_bits, 0, std::max(most, bits_of_real(least_normal, type) - 1)};
  }
  std::uint64_t least = bits_of_real(size - room, type);
  if (real_from(least, type) < size - room) ++least;
  // The nearest value is always right, however small the limit.
  const std::uint64_t nearest = bits_of_real(size, type);
  const std::uint64_t sign = ideal_value < 0 ? type.top_bit() : 0;
  return {0, type, type.all_bits(), sign | std::min(least, nearest),
          sign | std::max(most, nearest)};
}

}  // namespace smallptcl::inline probe
