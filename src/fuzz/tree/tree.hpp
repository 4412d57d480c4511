// A generated program: a typed tree of OpenCL C, with its inputs and its launch.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "probe/value.hpp"

namespace smallptcl::fuzz {

struct Operator;

/// A `generic` pointer may lead into any of the first three.
enum class Space : std::uint8_t { private_, local, global, constant, generic };

/// A number (a scalar or a vector) or a record; or an array of those, or a pointer to one.
struct Type {
  ValueType scalar;
  std::uint8_t width = 1;
  std::int8_t record = -1;                 ///< in Program::records
  std::array<std::uint16_t, 2> extents{};  ///< outermost first, and then 0
  bool pointer = false, to_const = false;
  Space space = Space::private_;  ///< that it points into

  bool is_array() const { return extents[0] > 0; }
  bool is_record() const { return record >= 0 && !is_array() && !pointer; }
  bool is_number() const { return record < 0 && !is_array() && !pointer; }
  bool is_scalar() const { return is_number() && width == 1; }
  bool is_integer() const { return is_number() && !scalar.real(); }
  bool is_signed() const { return scalar.kind == ValueType::Kind::signed_integer; }

  /// Of an array, or what a pointer points at.
  Type element() const { return {scalar, width, record, {extents[1], 0}}; }
  Type array_of(std::uint32_t count) const {
    return {scalar, width, record, {static_cast<std::uint16_t>(count), extents[0]}};
  }
  Type pointer_into(Space where, bool read_only) const {
    return {scalar, width, record, {}, true, read_only, where};
  }
  Type with_width(unsigned lanes) const { return {scalar, static_cast<std::uint8_t>(lanes)}; }
  Type as_signed() const { return {{ValueType::Kind::signed_integer, scalar.size}, width}; }
  Type as_unsigned() const { return {{ValueType::Kind::unsigned_integer, scalar.size}, width}; }
  /// After C's integer promotion, which leaves vectors alone.
  Type promoted() const {
    return width == 1 && scalar.size < 4 ? Type{{ValueType::Kind::signed_integer, 4}} : *this;
  }
  bool operator==(const Type&) const = default;
};

inline constexpr Type int_type{{ValueType::Kind::signed_integer, 4}};
inline constexpr Type uint_type{{ValueType::Kind::unsigned_integer, 4}};
inline constexpr Type float_type{{ValueType::Kind::real, 4}};

/// Each with its Node::value, if it has one, and its children.
enum class Kind : std::uint8_t {
  constant,      ///< the bits of a scalar
  variable,      ///< its index
  work_item,     ///< a WorkItem; the dimension
  apply,         ///< Node::op; its operands
  convert,       ///< a Conversion; the operand
  reinterpret,   ///< the operand, with as many lanes of the same size
  swizzle,       ///< four bits for each lane; the vector
  construct,     ///< a union's member; a vector's parts, or the first elements or members
  conditional,   ///< the condition and both values
  index,         ///< an array or a pointer, and the index
  member,        ///< its index; the record
  address,       ///< the place
  call,          ///< the function's index; its arguments
  increment,     ///< 1 if it counts down; the place. It gives the value before
  load_vector,   ///< the offset in vectors, and a pointer to scalars
  atomic,        ///< an Atomic; the pointer and the operands
  collective,    ///< a Collective; a variable or a constant. It is only ever an initialiser
  block,         ///< the statements. This and all that follow are statements
  declare,       ///< the variable's index; its initialiser, if it has one
  assign,        ///< the place and the value, joined by Node::op if that is set
  evaluate,      ///< a call or an atomic
  store_vector,  ///< the vector, and then as load_vector
  if_,           ///< the condition and two blocks
  loop,          ///< a LoopForm; the first statement, the condition, the step and a block
  switch_,       ///< the selector and the cases
  case_,         ///< the label's bits; the statements
  default_,      ///< the statements
  break_,
  continue_,
  return_,       ///< the value, if the function has one
  goto_,         ///< the label, of a statement that holds this one
  label_after,   ///< the label; the statements before it
  label_before,  ///< the label; the statements after it
  barrier,       ///< its fences
  /// As `atomic`, but each sub-group reduces the operand first, and one work-item does the atomic.
  sub_group_atomic
};

enum class WorkItem : std::uint8_t {
  global_id,
  local_id,
  group_id,
  global_size,
  local_size,
  num_groups,
  global_offset
};
inline constexpr std::array<std::string_view, 7> work_item_names{
    "get_global_id",  "get_local_id",   "get_group_id",     "get_global_size",
    "get_local_size", "get_num_groups", "get_global_offset"};

enum class Atomic : std::uint8_t { add, sub, inc, dec, min, max, and_, or_, xor_, xchg, cmpxchg };
inline constexpr std::array<std::string_view, 11> atomic_names{
    "atomic_add", "atomic_sub", "atomic_inc", "atomic_dec",  "atomic_min",    "atomic_max",
    "atomic_and", "atomic_or",  "atomic_xor", "atomic_xchg", "atomic_cmpxchg"};

/// What all work-items of a group work out together. A sub-group may have any size and layout, so
/// its functions are joined into expressions that give the operand back.
enum class Collective : std::uint8_t {
  reduce_add,
  inclusive_add,
  exclusive_add,
  reduce_min,
  inclusive_min,
  exclusive_min,
  reduce_max,
  inclusive_max,
  exclusive_max,
  any,
  all,
  broadcast_last,
  scans_differ,
  scan_ends_in_sum,
  between_extremes,
  kept_if_any,
  kept_unless_all
};
inline constexpr Collective first_of_sub_groups = Collective::scans_differ;

/// Whether it sums, and so takes only unsigned operands.
constexpr bool sums(Collective which) {
  return which <= Collective::exclusive_add || which == Collective::scans_differ ||
         which == Collective::scan_ends_in_sum;
}

/// That of C11's atomics, with a relaxed order in a work-group and acquire-release on the device.
enum class AtomicScope : std::uint8_t { none, work_group, device };

/// Only a `for` has a first statement and a step; the others have empty blocks there.
enum class LoopForm : std::uint8_t { for_, while_, do_, unrolled_for, rolled_for };

inline constexpr std::uint64_t local_fence = 1, global_fence = 2;

struct Node {
  Kind kind = Kind::block;
  Type type;  ///< of an expression
  std::uint64_t value = 0;
  std::vector<Node> children;
  const Operator* op = nullptr;

  const Node& operator[](std::size_t i) const { return children[i]; }
  Node& operator[](std::size_t i) { return children[i]; }
  bool is_statement() const { return kind >= Kind::block; }
  /// Whether its children are statements that run one after another.
  bool is_sequence() const;
  /// Whether it names memory.
  bool is_place() const;
  /// Of a swizzle.
  unsigned lane(unsigned i) const { return value >> 4 * i & 15; }
};

struct Member {
  Type type;
  bool dropped = false;  ///< by the reducer. The others keep their indices
};

struct Record {
  bool is_union = false;
  std::vector<Member> members;
};

struct Variable {
  enum class Role : std::uint8_t {
    automatic,  ///< declared by a statement, or a function's parameter
    argument,   ///< of the kernel. An array is passed as a pointer into its space
    fixed       ///< a local array of the kernel, or a constant or a variable at program scope
  };
  std::string_view stem;  ///< of its name
  Type type;
  Role role = Role::automatic;
  Space space = Space::private_;
  bool is_const = false, is_volatile = false, is_restrict = false;
  /// Constant expressions: its value, or an array's elements, repeated as often as needed.
  std::vector<Node> initial;

  /// With one, it is an array of an atomic type, which only C11's functions touch.
  AtomicScope scope = AtomicScope::none;

  bool is_output() const { return role == Role::argument && space == Space::global && !is_const; }
  bool at_program_scope() const { return role == Role::fixed && space != Space::local; }
};

enum class Inlining : std::uint8_t { plain, static_, static_inline, always, never };

struct Function {
  std::vector<std::uint32_t> parameters;
  Node body;
  bool returns = false;
  Type result;
  Inlining inlining = Inlining::plain;
};

/// At most 64 work-items in a group.
struct Geometry {
  unsigned dimensions = 1;
  std::array<std::uint32_t, 3> local{1, 1, 1}, groups{1, 1, 1}, offset{};
  bool required = false;  ///< by the attribute reqd_work_group_size

  std::uint32_t group_size() const { return local[0] * local[1] * local[2]; }
  std::uint32_t group_count() const { return groups[0] * groups[1] * groups[2]; }
  std::uint32_t item_count() const { return group_size() * group_count(); }
};

struct BuildOptions {
  std::string_view standard;  ///< such as "2.0"; empty for the driver's default
  bool unoptimised = false;
  bool rounded_divide = false;
  bool spirv = false;

  bool operator==(const BuildOptions&) const = default;
};

/// Whatever the kernel does not lead to is no part of it.
struct Program {
  std::vector<Record> records;  ///< each uses only those before it
  std::vector<Variable> variables;
  std::vector<Function> functions;  ///< each calls only those before it; the last is the kernel
  Geometry geometry;
  BuildOptions options;

  const Node& kernel() const { return functions.back().body; }
};

/// Calls `visit` for a node and all below it, parents first.
template <class AnyNode, class Visit>
void walk(AnyNode& node, const Visit& visit) {
  visit(node);
  for (AnyNode& child : node.children) walk(child, visit);
}

bool contains(const Node& node, const std::function<bool(const Node&)>& wanted);

/// The array in an atomic's `&array[index]`; null for any other pointer.
const Variable* array_behind(const Program& program, const Node& pointer);

/// What the kernel leads to, by index.
struct Uses {
  std::vector<bool> records, variables, functions;
  explicit Uses(const Program& program);
};

}  // namespace smallptcl::fuzz
