#include <algorithm>

#include "fuzz/interpreter/machine.hpp"

namespace smallptcl::fuzz {
namespace {

/// How the interpreter keeps a pointer.
constexpr Type pointer_cells{uint_type.scalar, Layout::pointer_words};

}  // namespace

void Machine::decode(const Node& node, std::span<const std::int16_t> cells, const Type& type,
                     Lanes& out) {
  const unsigned size = type.scalar.size;
  for (unsigned lane = 0; lane < type.width; ++lane) {
    std::uint64_t bits = 0;
    int any = 0;
    for (unsigned i = size; i-- > 0;) {
      any |= cells[lane * size + i];
      bits = bits << 8 | static_cast<std::uint8_t>(cells[lane * size + i]);
    }
    const bool inexact = type.scalar.real() && !is_within_contract(bits, type.scalar);
    if (any < 0 || inexact)
      note_violation(node, any < 0 ? Violation::unset : Violation::arithmetic);
    out[lane] = any < 0 || inexact ? 0 : bits;
  }
}

/// The fourth lane of a 3-vector is left without a value.
void Machine::encode(const Lanes& value, const Type& type, std::span<std::int16_t> cells) {
  auto cell = cells.begin();
  for (unsigned lane = 0; lane < type.width; ++lane) {
    for (unsigned i = 0; i < type.scalar.size; ++i)
      *cell++ = static_cast<std::uint8_t>(value[lane] >> 8 * i);
  }
  std::fill(cell, cells.end(), -1);
}

void Machine::load(const Node& node, const Location& from, const Type& type, Lanes& out) {
  if (!from.valid) return out.fill(0);
  last_read_ = {from.at.cell, type};
  decode(node, memory_.read(node, from.at, type.width * type.scalar.size), type, out);
}

/// A store into a union leaves a value only in the scalars of that member.
std::span<std::int16_t> Machine::overwrite(const Node& node, const Location& to,
                                           std::uint32_t size) {
  if (to.union_member != nullptr) {
    const Node& member = *to.union_member;
    Address start = to.at;
    start.cell = to.union_cell;
    const auto cells = memory_.write(node, start, layout_.size_of(member[0].type));
    auto end = cells.begin();
    layout_.for_scalars(member.type, 0, [&](std::uint32_t offset, ValueType type) {
      std::fill(end, cells.begin() + offset, -1);
      end = cells.begin() + offset + type.size;
    });
    std::fill(end, cells.end(), -1);
  }
  return memory_.write(node, to.at, size);
}

Cells Machine::value_of(const Node& node) {
  const Type& type = node.type;
  if (node.kind == Kind::call) {
    call(node, running_item());
    return std::move(results_[memory_.item]);
  }
  if (!type.is_number() && node.kind == Kind::construct) return construct(node);
  if (!type.is_number() && node.kind == Kind::conditional)
    return value_of(node[scalar(node[0]) != 0 ? 1 : 2]);
  Cells cells(layout_.size_of(type), -1);
  if (type.is_number()) {
    Lanes value;
    evaluate(node, value);
    encode(value, type, cells);
  } else if (type.pointer) {
    const Location target = follow(node);
    const Address& at = target.at;
    if (target.valid) encode({at.object, at.cell, at.low, at.high, at.life}, pointer_cells, cells);
  } else if (const Location from = locate(node); from.valid) {
    last_read_ = {from.at.cell, type};
    // Padding that another member of a union has filled need not be copied.
    const auto source = memory_.read(node, from.at, static_cast<std::uint32_t>(cells.size()));
    if (from.union_member == nullptr) return {source.begin(), source.end()};
    layout_.for_scalars(type, 0, [&](std::uint32_t offset, ValueType each) {
      std::copy_n(&source[offset], each.size, &cells[offset]);
    });
  }
  return cells;
}

/// What an initialiser leaves out is zero.
Cells Machine::construct(const Node& node) {
  const Type& type = node.type;
  Cells cells(layout_.size_of(type), -1);
  const Record* const record = type.is_record() ? &program_.records[type.record] : nullptr;
  const bool is_union = record != nullptr && record->is_union;
  if (!is_union || node.children.empty()) {
    layout_.for_scalars(type, 0, [&](std::uint32_t offset, ValueType each) {
      std::fill_n(&cells[offset], each.size, 0);
    });
  }
  CheckedMemory::Operands operands(memory_, node);
  for (std::size_t i = 0; i < node.children.size(); ++i, operands.next()) {
    if (record != nullptr && record->members[is_union ? node.value : i].dropped) continue;
    const Cells part = value_of(node[i]);
    std::ranges::copy(part,
                      &cells[record != nullptr ? layout_.offset_of(type, i) : i * part.size()]);
  }
  return cells;
}

Machine::Location Machine::follow(const Node& pointer) {
  if (pointer.kind == Kind::conditional) return follow(pointer[scalar(pointer[0]) != 0 ? 1 : 2]);
  if (pointer.kind == Kind::address) {
    const Location target = locate(pointer[0]);
    if (target.union_member != nullptr) note_violation(pointer, Violation::aliasing);
    return target;
  }
  const auto cells = memory_.read(pointer, locate(pointer).at, 4 * Layout::pointer_words);
  Lanes words;
  decode(pointer, cells, pointer_cells, words);
  const auto word = [&](int i) { return static_cast<std::uint32_t>(words[i]); };
  const Location target{.at = {word(0), word(1), word(2), word(3), word(4)},
                        .valid = cells[0] >= 0};
  if (target.valid && !memory_.is_alive(target.at)) note_violation(pointer, Violation::dangling);
  return target;
}

Machine::Location Machine::locate(const Node& place) {
  if (place.kind == Kind::variable) return {memory_.address_of(place.value)};
  if (place.kind == Kind::index) return locate_element(place);
  Location found = locate(place[0]);
  if (program_.records[place[0].type.record].is_union) {
    found.union_member = &place;
    found.union_cell = found.at.cell;
  }
  found.at.low = found.at.cell += layout_.offset_of(place[0].type, place.value);
  found.at.high = found.at.low + layout_.size_of(place.type);
  return found;
}

Machine::Location Machine::locate_element(const Node& place) {
  CheckedMemory::Operands operands(memory_, place);
  Location found = place[0].type.pointer ? follow(place[0]) : locate(place[0]);
  operands.next();
  const std::uint64_t bits = scalar(place[1]);
  Address& at = found.at;
  const std::int64_t size = layout_.size_of(place.type);
  if (place[0].type.is_array()) {
    at.low = at.cell;
    at.high = at.cell + layout_.size_of(place[0].type);
  }
  const Lane index = convert(bits, place[1].type.scalar, int_type.scalar, 0);
  const std::int64_t cell = at.cell + static_cast<std::int32_t>(index.bits) * size;
  if (index.defined && cell >= at.low && cell + size <= at.high) {
    at.cell = static_cast<std::uint32_t>(cell);
  } else if (found.valid) {
    note_violation(place, Violation::bounds);
    if (place[0].type.is_array())
      at.cell += static_cast<std::uint32_t>(bits) % place[0].type.extents[0] * size;
  }
  return found;
}

/// The offset and the pointer are the node's last children.
Machine::Location Machine::locate_vector(const Node& node, const Type& vector) {
  CheckedMemory::Operands operands(memory_, node);
  const std::uint64_t offset = scalar(node[node.children.size() - 2]);
  operands.next();
  Location found = follow(node.children.back());
  const std::uint32_t size = vector.width * vector.scalar.size;
  if (found.valid && offset >= (found.at.high - found.at.cell) / size) {
    note_violation(node, Violation::bounds);
    found.valid = false;
  }
  found.at.cell += static_cast<std::uint32_t>(offset) * size;
  return found;
}

}  // namespace smallptcl::fuzz
