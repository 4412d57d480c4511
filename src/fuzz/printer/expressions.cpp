#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "fuzz/printer/printer.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

bool is_cast(const Node& node) {
  return node.kind == Kind::convert && node.value == 0 && node.type.width == 1;
}

bool is_zero(const Node& node) { return node.kind == Kind::constant && node.value == 0; }

/// Whether C would give this operand the type that its cast does, beside `other`.
bool is_implied(const Node& operand, const Node* other) {
  if (!is_cast(operand)) return false;
  const Type from = operand[0].type.promoted();
  if (from == operand.type) return true;
  if (other == nullptr || is_cast(*other) || other->kind == Kind::constant || from.scalar.real())
    return false;
  return operand.type.scalar.real() || from.scalar.size < operand.type.scalar.size ||
         (from.scalar.size == operand.type.scalar.size && from.is_signed());
}

/// Whether a plain int has the same value.
bool is_small(const Node& node) {
  if (node.kind != Kind::constant || node.type.scalar.real()) return false;
  if (!node.type.is_signed()) return node.value < (1U << 31);
  return std::abs(static_cast<double>(signed_from(node.value, node.type.scalar))) < 0x1p31;
}

std::string lane_names(const Node& swizzle) {
  const unsigned width = swizzle.type.width;
  const unsigned whole = swizzle[0].type.width;
  const auto follows = [&](unsigned first, unsigned stride) {
    for (unsigned i = 0; i < width; ++i) {
      if (swizzle.lane(i) != first + i * stride) return false;
    }
    return width > 1 && 2 * width == whole;
  };
  if (follows(0, 1) || follows(width, 1)) return follows(0, 1) ? "lo" : "hi";
  if (follows(0, 2) || follows(1, 2)) return follows(0, 2) ? "even" : "odd";
  const bool short_names = whole <= 4 && width <= 4;
  std::string names = short_names ? "" : "s";
  for (unsigned i = 0; i < width; ++i)
    names += (short_names ? "xyzw" : "0123456789abcdef")[swizzle.lane(i)];
  return names;
}

std::string constant_text(const Node& node) {
  const ValueType type = node.type.scalar;
  const std::string number = number_text(node.value, type);
  if (type.real()) {
    const double value = real_from(node.value, type);
    // C need not round a decimal to the nearest, so only an exact one is written so.
    const bool exact = std::abs(value) < 0x1p33 && std::trunc(value * 16) == value * 16;
    const bool whole = exact && std::trunc(value) == value;
    return (exact ? fmt::to_string(value) : fmt::format("{:a}", value)) + (whole ? ".0" : "") +
           (type.size == 4 ? "f" : "");
  }
  if (node.type.is_signed() && node.value == type.top_bit() && type.size >= 4)
    return type.size == 4 ? "INT_MIN" : "LONG_MIN";
  if (type.size < 4) return fmt::format("({}){}", to_string(type), number);
  return number + (node.type.is_signed() ? "" : "u") + (type.size == 8 ? "L" : "");
}

}  // namespace

std::string Printer::type_name(const Type& type) const {
  std::string name =
      type.record >= 0 ? record_names_[type.record] : std::string(to_string(type.scalar));
  if (type.width > 1) name += std::to_string(type.width);
  if (!type.pointer) return name;
  constexpr std::array spaces{"", "local ", "global ", "constant ", ""};
  if (type.space == Space::generic) newer_.insert(Feature::generic_pointers);
  const bool constant = type.to_const && type.space != Space::constant;
  return spaces.at(static_cast<std::size_t>(type.space)) + std::string(constant ? "const " : "") +
         name + "*";
}

std::string Printer::declarator(const Type& type, const std::string& name) const {
  std::string text = type_name(type) + " " + name;
  for (const unsigned extent : type.extents) text += extent > 0 ? fmt::format("[{}]", extent) : "";
  return text;
}

std::string Printer::member_name(const Type& record, std::size_t member) const {
  char letter = 'a';
  for (std::size_t i = 0; i < member; ++i) {
    if (!program_.records[record.record].members[i].dropped) ++letter;
  }
  return {letter};
}

std::string Printer::at_least(int precedence, const Node& node) {
  const Text own = expression(node);
  return own.precedence < precedence ? "(" + own.text + ")" : own.text;
}

/// For where C converts a scalar to the node's type by itself.
std::string Printer::converted(const Node& node) {
  if (is_small(node)) return number_text(node.value, node.type.scalar);
  if (node.kind == Kind::work_item)
    return fmt::format("{}({})", work_item_names.at(node.value), converted(node[0]));
  return expression(is_cast(node) ? node[0] : node).text;
}

std::string Printer::listed(const Node& node) {
  const bool overloaded = node.kind != Kind::call && node.kind != Kind::construct;
  std::vector<std::string> parts;
  parts.reserve(node.children.size());
  for (const Node& each : node.children)
    parts.push_back(overloaded ? expression(each).text : converted(each));
  return "(" + join(parts, ", ") + ")";
}

std::string Printer::initialiser(const Node& node) {
  if (node.kind != Kind::construct || node.type.is_number()) return converted(node);
  const Record* const record =
      node.type.is_record() ? &program_.records[node.type.record] : nullptr;
  const bool is_union = record != nullptr && record->is_union;
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < node.children.size(); ++i) {
    if (record == nullptr || !record->members[is_union ? node.value : i].dropped)
      parts.push_back(initialiser(node[i]));
  }
  if (parts.empty()) {
    // With fewer braces than levels, a 0 would be read as a vector's first lane.
    Node first{Kind::construct, node.type.element()};
    if (record != nullptr)
      first.type = std::ranges::find(record->members, false, &Member::dropped)->type;
    if (!first.type.is_number()) return "{" + initialiser(first) + "}";
    return first.type.width == 1 ? "{0}" : fmt::format("{{({})(0)}}", type_name(first.type));
  }
  const std::string member = is_union ? member_name(node.type, node.value) : "a";
  return "{" + (member == "a" ? "" : "." + member + " = ") + join(parts, ", ") + "}";
}

Printer::Text Printer::operation(const Node& node) {
  using Family = Operator::Family;
  const Operator& op = *node.op;
  contractible_ = contractible_ || (node.type.scalar.real() && op.name == "*");
  if (op.is_builtin()) return {std::string(op.name) + listed(node)};
  const auto operand = [&](std::size_t i) {
    const bool balanced = op.arity == 2 && op.family != Family::shift && op.family != Family::logic;
    const Node* const other = balanced ? &node[1 - i] : nullptr;
    const bool plain = i == 1 && (other == nullptr || other->kind != Kind::constant);
    if (plain && is_small(node[i])) return number_text(node[i].value, node[i].type.scalar);
    const Node& own = is_implied(node[i], other) ? node[i][0] : node[i];
    // Few readers know by heart how shifts and bitwise operators bind.
    const bool obscure =
        (op.family == Family::bitwise || op.family == Family::shift || op.name == "||") &&
        own.op != &op && own.op != nullptr && own.op->family != Family::comparison;
    const bool compared =
        op.family != Family::logic && own.op != nullptr && own.op->family == Family::comparison;
    if (op.arity == 1) return at_least(op.name == "-" ? postfix : unary, own);
    return at_least(obscure || compared ? unary : op.precedence + static_cast<int>(i), own);
  };
  if (op.arity == 1) return {std::string(op.name) + operand(0), unary};
  return {fmt::format("{} {} {}", operand(0), op.name, operand(1)), op.precedence};
}

Printer::Text Printer::element(const Node& node) {
  if (node.kind == Kind::member) {
    const std::string member = member_name(node[0].type, node.value);
    const bool arrow =
        node[0].kind == Kind::index && node[0][0].type.pointer && is_zero(node[0][1]);
    return {at_least(postfix, arrow ? node[0][0] : node[0]) + (arrow ? "->" : ".") + member};
  }
  if (node[0].type.pointer && is_zero(node[1])) return {"*" + at_least(unary, node[0]), unary};
  const bool plain = is_small(node[1]) || node[1].kind == Kind::work_item;
  return {fmt::format("{}[{}]", at_least(postfix, node[0]),
                      plain ? converted(node[1]) : expression(node[1]).text)};
}

Printer::Text Printer::cast_of(const Node& node) {
  const std::string type = type_name(node.type);
  if (node.kind == Kind::reinterpret) return {"as_" + type + listed(node)};
  if (is_cast(node)) return {"(" + type + ")" + at_least(unary, node[0]), unary};
  return {"convert_" + type + conversion_suffix(node.value) + listed(node)};
}

Printer::Text Printer::expression(const Node& node) {
  const Type& type = node.type;
  switch (node.kind) {
    case Kind::constant: {
      const std::string text = constant_text(node);
      return {text, text[0] == '-' || text[0] == '(' ? unary : postfix};
    }
    case Kind::variable:
      return {names_[node.value]};
    case Kind::work_item:
      return {"(" + type_name(type) + ")" + converted(node), unary};
    case Kind::apply:
      return operation(node);
    case Kind::convert:
    case Kind::reinterpret:
      return cast_of(node);
    case Kind::swizzle:
      return {at_least(postfix, node[0]) + "." + lane_names(node)};
    case Kind::construct:
      return {"(" + type_name(type) + ")" + (type.is_number() ? listed(node) : initialiser(node)),
              unary};
    case Kind::conditional:
      return {fmt::format("{} ? {} : {}", at_least(conditional_precedence + 1, node[0]),
                          at_least(conditional_precedence + 1, node[1]), expression(node[2]).text),
              conditional_precedence};
    case Kind::address: {
      const Node& place = node[0];
      const bool start = place.kind == Kind::index && is_zero(place[1]);
      if (type.space == Space::generic)
        return {"(" + type_name(type) + ")&" + at_least(unary, place), unary};
      return start ? expression(place[0]) : Text{"&" + at_least(unary, place), unary};
    }
    case Kind::call:
      return {function_names_[node.value] + listed(node)};
    case Kind::increment:
      return {at_least(postfix, node[0]) + (node.value == 0 ? "++" : "--")};
    case Kind::load_vector:
      return {fmt::format("vload{}{}", type.width, listed(node))};
    case Kind::atomic:
      return {atomic(node)};
    case Kind::collective:
      return {collective(node), 0};
    default:
      return element(node);
  }
}

}  // namespace smallptcl::fuzz
