#include <algorithm>

#include "fuzz/interpreter/machine.hpp"

namespace smallptcl::fuzz {
namespace {

using Shape = Operator::Shape;

/// The operators that are not worked out lane by lane.
void evaluate_across_lanes(const Node& node, const std::array<Lanes, 3>& in, Lanes& out) {
  const Type& type = node[0].type;
  const auto top = [&](std::uint64_t bits) { return (bits & type.scalar.top_bit()) != 0; };
  if (node.op->shape == Shape::any) {
    const auto count = std::count_if(in[0].begin(), in[0].begin() + type.width, top);
    out[0] = (node.op->name == "any" ? count > 0 : count == type.width) ? 1 : 0;
    return;
  }
  for (unsigned i = 0; i < type.width; ++i) {
    const std::uint64_t choice = in[node.op->arity - 1][i];
    if (node.op->shape == Shape::select) {
      out[i] = in[(type.width == 1 ? choice != 0 : top(choice)) ? 1 : 0][i];
    } else {
      out[i] = in[choice / type.width % (node.op->arity - 1)][choice % type.width];
    }
  }
}

/// Atomics on signed numbers wrap.
std::uint64_t after_atomic(Atomic atomic, ValueType type, std::uint64_t old,
                           const std::array<std::uint64_t, 2>& in) {
  switch (atomic) {
    case Atomic::add:
      return old + in[0];
    case Atomic::sub:
      return old - in[0];
    case Atomic::inc:
      return old + 1;
    case Atomic::dec:
      return old - 1;
    case Atomic::min:
      return operator_named("min", 2)(type, {old, in[0]}).bits;
    case Atomic::max:
      return operator_named("max", 2)(type, {old, in[0]}).bits;
    case Atomic::and_:
      return old & in[0];
    case Atomic::or_:
      return old | in[0];
    case Atomic::xor_:
      return old ^ in[0];
    case Atomic::xchg:
      return in[0];
    default:
      return old == in[0] ? in[1] : old;
  }
}

}  // namespace

std::uint64_t Machine::scalar(const Node& node) {
  Lanes value;
  evaluate(node, value);
  return value[0];
}

void Machine::evaluate(const Node& node, Lanes& out) {
  const Type& type = node.type;
  switch (node.kind) {
    case Kind::constant:
      out[0] = node.value;
      return;
    case Kind::work_item:
      out[0] = evaluate_work_item(node);
      break;
    case Kind::apply:
      evaluate_operator(node, out);
      break;
    case Kind::convert:
      evaluate(node[0], out);
      for (unsigned i = 0; i < type.width; ++i) {
        out[i] = checked(node, convert(out[i], node[0].type.scalar, type.scalar, node.value),
                         Violation::conversion);
      }
      break;
    case Kind::reinterpret:
      evaluate(node[0], out);
      for (unsigned i = 0; i < type.width && type.scalar.real(); ++i)
        out[i] = checked(node, {out[i], is_within_contract(out[i], type.scalar)});
      break;
    case Kind::swizzle: {
      Lanes whole;
      evaluate(node[0], whole);
      for (unsigned i = 0; i < type.width; ++i) out[i] = whole[node.lane(i)];
      break;
    }
    case Kind::construct:
      evaluate_vector(node, out);
      break;
    case Kind::conditional:
      evaluate(node[scalar(node[0]) != 0 ? 1 : 2], out);
      break;
    case Kind::call:
      decode(node, value_of(node), type, out);
      break;
    case Kind::increment:
      evaluate_increment(node, out);
      break;
    case Kind::atomic:
      out[0] = evaluate_atomic(node, true);
      break;
    case Kind::load_vector:
      load(node, locate_vector(node, type), type, out);
      break;
    default:
      load(node, locate(node), type, out);
  }
  if (coverage_ != nullptr && !coverage_->first_values.contains(&node))
    std::copy_n(out.begin(), type.width, coverage_->first_values[&node].begin());
}

void Machine::evaluate_operator(const Node& node, Lanes& out) {
  const Operator& op = *node.op;
  const Type& type = node[0].type;
  if (op.family == Operator::Family::logic && op.arity == 2 && type.width == 1) {
    const bool first = scalar(node[0]) != 0;
    out[0] = (first == (op.name == "&&") ? scalar(node[1]) != 0 : first) ? 1 : 0;
    return;
  }
  std::array<Lanes, 3> in;
  {
    CheckedMemory::Operands operands(memory_, node);
    for (unsigned i = 0; i < op.arity; ++i, operands.next()) evaluate(node[i], in[i]);
  }
  if (op.shape >= Shape::select) return evaluate_across_lanes(node, in, out);
  for (unsigned i = 0; i < type.width; ++i) {
    out[i] = checked(node, op(type.scalar, {in[0][i], op.arity > 1 ? in[1][i] : 0,
                                            op.arity > 2 ? in[2][i] : 0}));
    if (op.shape == Shape::test && type.width > 1) out[i] *= type.scalar.all_bits();
  }
}

void Machine::evaluate_vector(const Node& node, Lanes& out) {
  CheckedMemory::Operands operands(memory_, node);
  unsigned filled = 0;
  for (const Node& part : node.children) {
    Lanes value;
    evaluate(part, value);
    operands.next();
    std::copy_n(value.begin(), part.type.width, &out[filled]);
    filled += part.type.width;
  }
  std::fill(out.begin() + filled, out.begin() + node.type.width, out[0]);
}

/// A compound assignment works in the promoted type, and converts the result back.
void Machine::combine(const Node& assignment, Lanes& value, const Lanes& operand) {
  const ValueType own = assignment[0].type.scalar;
  const ValueType wide = assignment[1].type.scalar;
  for (unsigned i = 0; i < assignment[0].type.width; ++i) {
    Lane lane = (*assignment.op)(
        wide, {own == wide ? value[i] : convert(value[i], own, wide, 0).bits, operand[i]});
    if (own != wide && lane.defined) lane = convert(lane.bits, wide, own, 0);
    if (lane.defined) {
      value[i] = lane.bits;
    } else {
      note_violation(assignment, Violation::arithmetic);
    }
  }
}

void Machine::evaluate_increment(const Node& node, Lanes& out) {
  const std::uint32_t start = memory_.now();
  const Location at = locate(node[0]);
  load(node, at, node.type, out);
  if (!at.valid) return;
  if (memory_.incremented_since(at.at, start)) note_violation(node, Violation::order);
  const Lanes changed{
      checked(node, operator_named(node.value == 0 ? "+" : "-", 2)(node.type.scalar, {out[0], 1}))};
  encode(changed, node.type, overwrite(node, at, node.type.scalar.size));
  memory_.note_increment(at.at);
}

/// One whose result is used, or whose order matters, counts as a plain read and write.
std::uint64_t Machine::evaluate_atomic(const Node& node, bool result_used) {
  const auto atomic = static_cast<Atomic>(node.value);
  std::array<std::uint64_t, 2> in{};
  Location at;
  {
    CheckedMemory::Operands operands(memory_, node);
    at = follow(node[0]);
    for (std::size_t i = 1; i < node.children.size(); ++i) {
      operands.next();
      in.at(i - 1) = scalar(node[i]);
    }
  }
  if (!at.valid) return 0;
  const auto cells =
      result_used || atomic >= Atomic::xchg
          ? memory_.write(node, at.at, 4)
          : memory_.combine(node, at.at, static_cast<std::uint8_t>(std::max(atomic, Atomic::dec)));
  Lanes old;
  decode(node, cells, node.type, old);
  encode({after_atomic(atomic, node.type.scalar, old[0], in)}, node.type, cells);
  return old[0];
}

std::uint64_t Machine::evaluate_work_item(const Node& node) {
  const auto query = static_cast<WorkItem>(node.value);
  const std::uint64_t dimension = scalar(node[0]);
  const Geometry& geometry = program_.geometry;
  if (dimension >= geometry.dimensions)
    return query >= WorkItem::global_size && query <= WorkItem::num_groups ? 1 : 0;
  std::uint32_t item = memory_.item;
  std::uint32_t group = group_;
  for (unsigned i = 0; i < dimension; ++i) {
    item /= geometry.local[i];
    group /= geometry.groups[i];
  }
  const std::uint32_t size = geometry.local[dimension];
  const std::uint32_t count = geometry.groups[dimension];
  const std::uint32_t offset = geometry.offset[dimension];
  item %= size;
  group %= count;
  return std::array{offset + group * size + item, item, group, size * count, size, count, offset}
      .at(node.value);
}

}  // namespace smallptcl::fuzz
