#include "diagnose/kernel_text.hpp"

#include <algorithm>

#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// Also joins the lines that end in a backslash.
std::string without_comments(std::string_view source) {
  std::string text;
  while (!source.empty()) {
    const auto through = [&](std::string_view end) {
      return std::min(source.find(end, 2), source.size() - end.size()) + end.size();
    };
    std::size_t length = 1;
    if (source.starts_with("//") || source.starts_with("/*")) {
      length = through(source[1] == '/' ? "\n" : "*/");
      text += source[1] == '/' ? '\n' : ' ';
    } else if (source.starts_with("\\\n")) {
      length = 2;
    } else {
      if (source[0] == '"') length = tokenize(source.substr(0, source.find('\n'))).at(0).size();
      text += source.substr(0, length);
    }
    source.remove_prefix(length);
  }
  return text;
}

std::string whole_source(const Probe& probe) {
  return join(probe.programs, "\n",
              [](const ProgramSource& each) { return join(each.units, "\n"); });
}

}  // namespace

KernelText::KernelText(const Probe& probe) : KernelText(whole_source(probe)) {}

KernelText::KernelText(std::string_view source) {
  for (const std::string& token : tokenize(without_comments(source))) {
    if (token[0] != '#') {
      code_.push_back(token);
      continue;
    }
    const Tokens words = tokenize(std::string_view(token).substr(1));
    if (words.empty() || words[0] != "define") continue;
    macros_.insert(macros_.end(), words.begin(), words.end());
    if (words.size() == 3) aliases_[words[1]] = words[2];
  }
  for (const std::size_t at : uses(code_, "typedef", 0)) {
    if (at + 3 < code_.size() && code_[at + 3] == ";") aliases_[code_[at + 2]] = code_[at + 1];
  }
}

std::string KernelText::word_like(std::string_view glob) const {
  for (const Tokens* tokens : {&code_, &macros_}) {
    for (const std::string& token : *tokens) {
      if (glob_matches(glob, token)) return token;
    }
  }
  return {};
}

std::string KernelText::order_dependent_atomic() const {
  for (const Tokens* tokens : {&code_, &macros_}) {
    for (std::size_t at = 1; at + 1 < tokens->size(); ++at) {
      const std::string& name = (*tokens)[at];
      if (!glob_matches("atom*_*", name) || (*tokens)[at + 1] != "(") continue;
      const std::string& before = (*tokens)[at - 1];
      const bool alone =
          before == ";" || before == "{" || before == "}" || before == ")" || before == "else";
      if (!alone || glob_matches("*xch*", name)) return name;
    }
  }
  return {};
}

Pointee KernelText::pointee(const std::string& kernel, std::size_t position) const {
  for (const Declaration& each : declarations(code_)) {
    const std::vector<Span> parameters = pieces(code_, each.parameters, ",");
    if (code_[each.name] != kernel || position >= parameters.size()) continue;
    Pointee found{.writable = true};
    bool is_unsigned = false;
    for (std::string word : slice(code_, parameters[position])) {
      if (word == "*") return found;
      for (std::size_t hops = 0; hops < aliases_.size() && aliases_.contains(word); ++hops)
        word = aliases_.at(word);
      if (word == "const" || word.ends_with("constant")) found.writable = false;
      is_unsigned = is_unsigned || word == "unsigned";
      const std::size_t digits = std::min(word.find_first_of("0123456789"), word.size());
      const std::string scalar = word == "unsigned" ? "int" : word.substr(0, digits);
      if (const auto type = value_type_named((is_unsigned ? "u" : "") + scalar)) {
        found.type = type;
        found.width = parse_number<std::size_t>(word.substr(digits)).value_or(1);
      }
    }
  }
  return {};
}

}  // namespace smallptcl::inline diagnose
