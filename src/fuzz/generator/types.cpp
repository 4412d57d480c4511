// A program's types and constants. There are few of each, so that they meet often.
#include <algorithm>
#include <cmath>

#include "fuzz/generator/generator.hpp"
#include "fuzz/tree/layout.hpp"

namespace smallptcl::fuzz {

Type Generator::fresh_scalar_type() {
  if (sometimes(Feature::floats, 3)) return float_type;
  if (sometimes(Feature::doubles, 4)) return {{ValueType::Kind::real, 8}};
  Type type = random_.one_in(2) ? int_type : uint_type;
  if (sometimes(Feature::long_integers, 3)) type.scalar.size = 8;
  if (sometimes(Feature::narrow_integers, 2)) type.scalar.size = random_.one_in(2) ? 1 : 2;
  return type;
}

void Generator::choose_types() {
  numbers_ = {random_.one_in(3) ? int_type : uint_type};
  for (unsigned count = random_.between(1, 4); count > 0; --count) {
    Type type = random_.one_in(4) ? random_.pick(numbers_) : fresh_scalar_type();
    if (sometimes(Feature::vectors, 2)) type = type.with_width(random_.between(2, 4));
    if (sometimes(Feature::long_vectors, 4)) type = type.with_width(random_.one_in(3) ? 16 : 8);
    numbers_.push_back(type);
  }
  if (!has(Feature::structs) && !has(Feature::unions)) return;
  for (unsigned count = random_.between(1, 3); count > 0; --count) add_record();
}

void Generator::add_record() {
  constexpr std::uint32_t most_bytes = 192;
  std::vector<Record>& records = program_.records;
  Record record{has(Feature::unions) && (!has(Feature::structs) || random_.one_in(3))};
  const auto holds_no_union = [&](const Type& type) {
    return type.record < 0 || (!records[type.record].is_union &&
                               std::ranges::all_of(
                                   records[type.record].members,
                                   [](const Member& member) { return member.type.record < 0; }));
  };
  for (unsigned count = random_.between(record.is_union ? 2 : 1, 5); count > 0; --count) {
    Type type = random_.one_in(3) ? fresh_scalar_type() : value_type();
    if (record.is_union && !holds_no_union(type)) type = uint_type;
    record.members.push_back({sometimes(Feature::arrays, 4) ? with_extents(type) : type});
  }
  records.push_back(record);
  const Type type{.record = static_cast<std::int8_t>(records.size() - 1)};
  while (!records.back().members.empty() && Layout(records).size_of(type) > most_bytes)
    records.back().members.pop_back();
  if (records.back().members.empty()) records.pop_back();
}

Type Generator::number_type() { return random_.pick(numbers_); }

Type Generator::integer_type() {
  const Type type = number_type().with_width(1);
  return type.is_integer() ? type : numbers_.front();
}

Type Generator::value_type() {
  if (program_.records.empty() || !random_.one_in(3)) return number_type();
  return {.record = static_cast<std::int8_t>(random_.below(program_.records.size()))};
}

Type Generator::with_extents(Type type) {
  if (!type.is_scalar()) return type.array_of(random_.between(1, 3));
  if (random_.one_in(6)) return type.array_of(random_.between(2, 3)).array_of(2);
  return type.array_of(random_.pick({1, 2, 3, 4, 4, 5, 8, 9, 16}));
}

std::uint64_t Generator::integer_bits(ValueType type) {
  const std::uint64_t power = std::uint64_t{1} << random_.below(8 * type.size);
  const std::uint64_t edge = std::uint64_t{1} << (random_.pick({8, 16, 24, 32, 64}) - 1);
  switch (random_.below(16)) {
    case 0:
      return power;
    case 1:
      return power - 1;
    case 2:
      return random_.pick({edge, edge - 1, 2 * edge - 1, 2 * edge, 0 - edge});
    case 3:
      return random_.pick({type.top_bit(), type.top_bit() - 1, type.all_bits()});
    case 4:
      return 0 - std::uint64_t{random_.between(1, 9)};
    case 5:
      return random_.bits();
    case 6:
      return random_.one_in(2) ? 0 - power : std::uint64_t{0xff} << 8 * random_.below(type.size);
    case 7:
      return random_.below(256);
    case 8:
      return random_.below(34);
    case 9:
    case 10:
    case 11:
      if (!constants_.empty()) return random_.pick(constants_);
      [[fallthrough]];
    default:
      return random_.below(9);
  }
}

std::uint64_t Generator::real_bits(ValueType type) {
  double size = random_.between(1, 9);
  const unsigned form = random_.below(8);
  if (form == 0)
    size = random_.pick({0.0, 0.5, 1.0, 1.0, 2.0, 255.0, 256.0, 0x1p24, 0x1p31, 0x1p32});
  if (form == 1 || form == 2) size = random_.between(1, 40) / 4.0;
  if (form == 3) {
    const auto digits = static_cast<double>(random_.bits() >> 11 | std::uint64_t{1} << 52);
    size = std::ldexp(digits, static_cast<int>(random_.below(16)) - 56);
  }
  return bits_of_real(size != 0 && random_.one_in(4) ? -size : size, type);
}

Node Generator::constant(const Type& type) {
  if (!type.is_scalar()) return construct(type, [&](const Type& part) { return constant(part); });
  if (type.scalar.real()) return make(Kind::constant, type, {}, real_bits(type.scalar));
  const std::uint64_t bits = integer_bits(type.scalar);
  if (constants_.size() < 4 && random_.one_in(3)) constants_.push_back(bits);
  return make(Kind::constant, type, {}, bits & type.scalar.all_bits());
}

Node Generator::construct(const Type& type, const std::function<Node(const Type&)>& part) {
  Node node = make(Kind::construct, type);
  std::vector<Type> parts;
  if (type.is_array()) {
    parts.assign(type.extents[0], type.element());
  } else if (type.is_number()) {
    parts.assign(random_.one_in(3) ? 1 : type.width, type.with_width(1));
  } else {
    const Record& record = program_.records[type.record];
    for (const Member& member : record.members) parts.push_back(member.type);
    if (record.is_union) {
      node.value = random_.one_in(2) ? 0 : random_.below(parts.size());
      parts = {parts[node.value]};
    }
  }
  if (!type.is_number() && random_.one_in(5)) parts.resize(random_.below(parts.size()) + 1);
  for (const Type& each : parts) node.children.push_back(part(each));
  return node;
}

}  // namespace smallptcl::fuzz
