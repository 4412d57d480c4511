// OpenCL C's operators, exact built-ins and conversions, one lane at a time.
#pragma once

#include <span>
#include <string>

#include "fuzz/tree/tree.hpp"
#include "probe/functions.hpp"

namespace smallptcl::fuzz {

/// Where the specification leaves a result open, `bits` is only a stand-in.
struct Lane {
  std::uint64_t bits = 0;
  bool defined = true;
};

struct Operator {
  /// Optimisers rewrite runs of operators of one family.
  enum class Family : std::uint8_t { sum, division, bitwise, shift, comparison, logic, builtin };
  /// How the result's type follows from the first operand's, which the others share unless it says.
  enum class Shape : std::uint8_t {
    same,
    test,       ///< an int that is 1, or a vector of signed lanes that are -1
    magnitude,  ///< unsigned
    upsample,   ///< twice the size; the second operand is unsigned
    select,     ///< the third operand is signed
    any,        ///< an int from all lanes, which are signed
    shuffle     ///< the last operand is unsigned, and has the result's width
  };
  using Rule = Lane (*)(ValueType, const HostFunction::Bits&);

  std::string_view name;
  unsigned arity = 2;
  Family family = Family::builtin;
  int precedence = 0;  ///< of an operator in C, from 1 for the loosest
  Shape shape = Shape::same;
  Rule integer = nullptr, real = nullptr;

  bool is_builtin() const { return family == Family::builtin; }
  /// Whether it takes a first operand of that type.
  bool accepts(const Type& type) const;
  Type operand_type(const Type& first, unsigned index) const;
  Type result_type(const Type& first) const;
  Lane operator()(ValueType type, const HostFunction::Bits& operands) const;
};

std::span<const Operator> operators();
const Operator& operator_named(std::string_view name, std::size_t arity);

/// Whether these are the bits of a zero without a sign, or of a float or double so far from the
/// ends of its range that nothing made from it can overflow or underflow unseen.
bool is_within_contract(std::uint64_t bits, ValueType type);

/// The bits of Node::value in a conversion. With none set, a scalar's is a cast.
struct Conversion {
  enum Rounding : std::uint8_t { usual, rte, rtz, rtp, rtn };
  static constexpr std::uint64_t rounding = 7, saturated = 8, by_function = 16;
};

/// Such as "_sat_rte".
std::string conversion_suffix(std::uint64_t conversion);

Lane convert(std::uint64_t bits, ValueType from, ValueType to, std::uint64_t conversion);

}  // namespace smallptcl::fuzz
