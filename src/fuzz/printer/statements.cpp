#include <fmt/format.h>

#include <algorithm>

#include "fuzz/printer/printer.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

/// Whether it is written on one line, and may follow an `if` or a label.
bool is_simple(const Node& node) {
  return !node.is_sequence() && node.kind != Kind::declare && node.kind != Kind::if_ &&
         node.kind != Kind::loop && node.kind != Kind::switch_ &&
         node.kind != Kind::sub_group_atomic;
}

std::string numbered(std::string_view stem, int count) {
  if (stem == "x" && count < 8) return {"abcdefgh"[count]};
  if (stem == "i" && count < 4) return {"ijkl"[count]};
  return count == 0 ? std::string(stem) : fmt::format("{}{}", stem, count + 1);
}

}  // namespace

Printer::Printer(const Program& program, std::string suffix)
    : program_(program), suffix_(std::move(suffix)), uses_(program) {
  choose_names();
}

void Printer::choose_names() {
  std::map<std::string_view, int> counts;
  for (std::uint32_t i = 0; i < program_.variables.size(); ++i) {
    const Variable& variable = program_.variables[i];
    const bool shared = variable.space == Space::global || variable.space == Space::constant;
    names_.push_back(uses_.variables[i] ? numbered(variable.stem, counts[variable.stem]++) +
                                              (shared ? suffix_ : "")
                                        : "");
    if (uses_.variables[i] && variable.role == Variable::Role::argument) arguments_.push_back(i);
  }
  for (std::size_t i = 0; i < program_.records.size(); ++i) {
    const std::string_view stem = program_.records[i].is_union ? "Union" : "Struct";
    record_names_.push_back(uses_.records[i] ? numbered(stem, counts[stem]++) + suffix_ : "");
  }
  for (const bool used : uses_.functions)
    function_names_.push_back(used ? numbered("helper", counts["helper"]++) + suffix_ : "");
}

std::string Printer::source() {
  for (std::size_t i = 0; i < program_.records.size(); ++i) {
    if (uses_.records[i]) print_record(i);
  }
  for (std::uint32_t i = 0; i < program_.variables.size(); ++i) {
    const Variable& table = program_.variables[i];
    if (!uses_.variables[i] || !table.at_program_scope()) continue;
    const bool constant = table.space == Space::constant;
    if (!constant) newer_.insert(Feature::variables);
    if (table.initial.empty()) {
      line("global " + declarator(table.type, names_[i]) + ";");
      continue;
    }
    Node all{Kind::construct, table.type};
    for (std::size_t n = 0; n < table.type.extents[0]; ++n)
      all.children.push_back(table.initial[n % table.initial.size()]);
    line(fmt::format("{} {} = {};", constant ? "constant" : "global",
                     declarator(table.type, names_[i]),
                     initialiser(table.type.is_array() ? all : table.initial[0])));
  }
  for (std::size_t i = 0; i < program_.functions.size(); ++i) {
    if (uses_.functions[i]) print_function(i);
  }
  if (newer_.contains(Feature::sub_groups))
    text_.insert(
        0, "#ifdef cl_khr_subgroups\n#pragma OPENCL EXTENSION cl_khr_subgroups : enable\n#endif\n");
  return (contractible_ ? "#pragma OPENCL FP_CONTRACT OFF\n" : "") + std::move(text_);
}

void Printer::print_record(std::size_t index) {
  const Record& record = program_.records[index];
  std::string members;
  for (std::size_t i = 0; i < record.members.size(); ++i) {
    if (record.members[i].dropped) continue;
    members += declarator(record.members[i].type,
                          member_name({.record = static_cast<std::int8_t>(index)}, i)) +
               "; ";
  }
  line(fmt::format("typedef {} {{ {}}} {};", record.is_union ? "union" : "struct", members,
                   record_names_[index]));
}

std::string Printer::declaration(std::uint32_t variable) const {
  const Variable& own = program_.variables[variable];
  if (own.scope != AtomicScope::none)
    return fmt::format("global atomic_{}* {}", type_name(own.type.element()), names_[variable]);
  if (own.role == Variable::Role::argument && own.type.is_array()) {
    return type_name(own.type.pointer_into(own.space, own.is_const)) +
           (own.is_restrict ? " restrict " : " ") + names_[variable];
  }
  return std::string(own.is_const ? "const " : "") + (own.is_volatile ? "volatile " : "") +
         declarator(own.type, names_[variable]);
}

void Printer::print_function(std::size_t index) {
  const Function& function = program_.functions[index];
  const bool is_kernel = index + 1 == program_.functions.size();
  std::vector<std::string> parameters;
  for (const std::uint32_t each : is_kernel ? arguments_ : function.parameters)
    parameters.push_back(declaration(each));
  constexpr std::array inlinings{"", "static ", "static inline ", "__attribute__((always_inline)) ",
                                 "__attribute__((noinline)) "};
  const auto& local = program_.geometry.local;
  if (is_kernel && program_.geometry.required)
    line(fmt::format("__attribute__((reqd_work_group_size({}, {}, {})))", local[0], local[1],
                     local[2]));
  line(
      fmt::format("{}{} {}({}) {{",
                  is_kernel ? "kernel " : inlinings.at(static_cast<std::size_t>(function.inlining)),
                  function.returns ? type_name(function.result) : "void",
                  is_kernel ? kernel_name() : function_names_[index],
                  parameters.empty() ? "void" : join(parameters, ", ")));
  ++indent_;
  for (std::uint32_t i = 0; i < program_.variables.size() && is_kernel; ++i) {
    const Variable& each = program_.variables[i];
    if (uses_.variables[i] && each.role == Variable::Role::fixed && each.space == Space::local)
      line("local " + declaration(i) + ";");
  }
  print_all(function.body);
  --indent_;
  line("}");
}

void Printer::line(const std::string& text) { text_.append(2 * indent_, ' ').append(text) += '\n'; }

std::string Printer::label(std::uint64_t number) {
  return numbered("label", static_cast<int>(labels_.emplace(number, labels_.size()).first->second));
}

/// Without its semicolon.
std::string Printer::simple(const Node& node) {
  switch (node.kind) {
    case Kind::declare:
      return declaration(static_cast<std::uint32_t>(node.value)) +
             (node.children.empty() ? "" : " = " + initialiser(node[0]));
    case Kind::assign: {
      if (node.op == nullptr) return expression(node[0]).text + " = " + converted(node[1]);
      const std::string_view op = node.op->name;
      contractible_ = contractible_ || (node[0].type.scalar.real() && op == "*");
      const bool small =
          node[1].kind == Kind::constant && node[1].type.is_integer() && node[1].value < 256;
      if (small && node[1].value == 1 && (op == "+" || op == "-"))
        return fmt::format("{0}{1}{1}", at_least(postfix, node[0]), op);
      return fmt::format("{} {}= {}", expression(node[0]).text, op,
                         small ? converted(node[1]) : expression(node[1]).text);
    }
    case Kind::evaluate:
      return expression(node[0]).text;
    case Kind::store_vector:
      return fmt::format("vstore{}{}", node[0].type.width, listed(node));
    case Kind::break_:
      return "break";
    case Kind::continue_:
      return "continue";
    case Kind::return_:
      return node.children.empty() ? "return" : "return " + converted(node[0]);
    case Kind::goto_:
      return "goto " + label(node.value);
    case Kind::barrier:
      return std::array{"barrier(0)", "barrier(CLK_LOCAL_MEM_FENCE)",
                        "barrier(CLK_GLOBAL_MEM_FENCE)",
                        "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)"}
          .at(node.value);
    default:
      return {};
  }
}

void Printer::print_all(const Node& sequence) {
  for (const Node& each : sequence.children) print(each);
}

void Printer::print(const Node& node) {
  if (node.kind == Kind::if_) return print_if(node, "");
  if (node.kind == Kind::loop) return print_loop(node);
  if (node.kind == Kind::sub_group_atomic) return print_sub_group_atomic(node);
  if (node.kind == Kind::switch_) {
    line("switch (" + expression(node[0]).text + ") {");
    ++indent_;
    for (std::size_t i = 1; i < node.children.size(); ++i) print_case(node[i], node[0].type);
    --indent_;
    return line("}");
  }
  if (!node.is_sequence()) return line(simple(node) + ";");
  if (node.kind == Kind::label_before) line(label(node.value) + ":;");
  print_all(node);
  if (node.kind == Kind::label_after) line(label(node.value) + ":;");
}

void Printer::print_controlled(const std::string& head, const Node& block,
                               const std::string& tail) {
  if (block.children.empty()) return line(head + " {}" + tail);
  if (block.children.size() == 1 && is_simple(block[0]))
    return line(head + " " + simple(block[0]) + ";" + tail);
  line(head + " {");
  ++indent_;
  print_all(block);
  --indent_;
  line("}" + tail);
}

void Printer::print_if(const Node& node, const std::string& lead) {
  print_controlled(lead + "if (" + expression(node[0]).text + ")", node[1]);
  if (node[2].children.empty()) return;
  std::string before = "else";
  if (const std::string end = std::string(2 * indent_, ' ') + "}\n"; text_.ends_with("\n" + end)) {
    text_.resize(text_.size() - end.size());
    before = "} else";
  }
  if (node[2].children.size() == 1 && node[2][0].kind == Kind::if_)
    return print_if(node[2][0], before + " ");
  print_controlled(before, node[2]);
}

void Printer::print_loop(const Node& node) {
  const std::string condition = expression(node[1]).text;
  const auto form = static_cast<LoopForm>(node.value);
  // A compiler that does not know a pragma must ignore it.
  // llvm-spirv makes an invalid module of some.
  if (form >= LoopForm::unrolled_for && !program_.options.spirv)
    line(form == LoopForm::unrolled_for ? "#pragma unroll 4" : "#pragma unroll 1");
  if (form == LoopForm::do_) return print_controlled("do", node[3], " while (" + condition + ");");
  print_controlled(form == LoopForm::while_ ? "while (" + condition + ")"
                                            : fmt::format("for ({}; {}; {})", simple(node[0]),
                                                          condition, simple(node[2])),
                   node[3]);
}

void Printer::print_case(const Node& node, const Type& selector) {
  std::string head = node.kind == Kind::default_
                         ? "default:"
                         : "case " + converted({Kind::constant, selector, node.value}) + ":";
  if (node.children.size() > 2 || !std::ranges::all_of(node.children, is_simple))
    return print_controlled(head, node);
  for (const Node& each : node.children) head += " " + simple(each) + ";";
  line(node.children.empty() ? head + ";" : head);
}

}  // namespace smallptcl::fuzz
