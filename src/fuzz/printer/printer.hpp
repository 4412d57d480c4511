// From the tree to OpenCL C, as a person would write it.
#pragma once

#include <map>
#include <set>
#include <string>

#include "fuzz/generator/features.hpp"
#include "fuzz/tree/operators.hpp"

namespace smallptcl::fuzz {

class Printer {
 public:
  /// `suffix` ends every name that a program in the same build could have too.
  Printer(const Program& program, std::string suffix);

  std::string source();
  std::string kernel_name() const { return "probe" + suffix_; }
  /// The features of OpenCL 2.0 and later that source() has used.
  const std::set<Feature>& newer_features() const { return newer_; }
  /// The variables that the kernel takes, in order.
  const std::vector<std::uint32_t>& arguments() const { return arguments_; }
  const std::string& name_of(std::uint32_t variable) const { return names_[variable]; }

 private:
  static constexpr int conditional_precedence = 1, unary = 12, postfix = 13;

  struct Text {
    std::string text;
    int precedence = postfix;
  };

  // expressions.cpp
  std::string type_name(const Type& type) const;
  std::string declarator(const Type& type, const std::string& name) const;
  std::string member_name(const Type& record, std::size_t member) const;
  Text expression(const Node& node);
  std::string at_least(int precedence, const Node& node);
  std::string converted(const Node& node);
  std::string listed(const Node& node);
  std::string initialiser(const Node& node);
  Text operation(const Node& node);
  Text element(const Node& node);
  Text cast_of(const Node& node);

  // collectives.cpp
  std::string atomic(const Node& node, const std::string& operand = {});
  std::string collective(const Node& node);
  void print_sub_group_atomic(const Node& node);

  // statements.cpp
  void choose_names();
  void print_record(std::size_t index);
  void print_function(std::size_t index);
  std::string declaration(std::uint32_t variable) const;
  std::string simple(const Node& node);
  void print(const Node& node);
  void print_all(const Node& sequence);
  void print_controlled(const std::string& head, const Node& block, const std::string& tail = {});
  void print_if(const Node& node, const std::string& lead);
  void print_loop(const Node& node);
  void print_case(const Node& node, const Type& selector);
  std::string label(std::uint64_t number);
  void line(const std::string& text);

  const Program& program_;
  std::string suffix_;
  Uses uses_;
  std::vector<std::string> names_, record_names_, function_names_;
  std::vector<std::uint32_t> arguments_;
  std::map<std::uint64_t, std::size_t> labels_;
  std::string text_;
  std::size_t indent_ = 0;
  bool contractible_ = false;
  mutable std::set<Feature> newer_;
};

}  // namespace smallptcl::fuzz
