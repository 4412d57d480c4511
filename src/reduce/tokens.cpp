#include "reduce/tokens.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <unordered_set>

namespace smallptcl::inline reduce {
namespace {

using Names = std::unordered_set<std::string_view>;

bool is_word_letter(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Whether the token is one of those letters.
bool among(std::string_view token, std::string_view letters) {
  return token.size() == 1 && letters.find(token[0]) != std::string_view::npos;
}

std::size_t token_length(std::string_view text) {
  if (text[0] == '#') return std::min(text.find('\n'), text.size());
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0]) end += text[end] == '\\' ? 2 : 1;
    return std::min(end + 1, text.size());
  }
  const bool number = is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
  if (number || is_word_letter(text[0])) {
    const auto in_number = [&] {
      return text[end] == '.' ||
             (among(text.substr(end, 1), "+-") && among(text.substr(end - 1, 1), "eEpP"));
    };
    while (end < text.size() && (is_word_letter(text[end]) || (number && in_number()))) ++end;
    return end;
  }
  constexpr std::array<std::string_view, 21> operators{"<<=", ">>=", "->", "++", "--", "<<", ">>",
                                                       "<=",  ">=",  "==", "!=", "&&", "||", "+=",
                                                       "-=",  "*=",  "/=", "%=", "&=", "|=", "^="};
  const auto found =
      std::ranges::find_if(operators, [&](auto each) { return text.starts_with(each); });
  return found == operators.end() ? 1 : found->size();
}

Declaration declaration_at(const Tokens& tokens, std::size_t first) {
  Declaration found{.name = first};
  bool named = false;
  std::size_t at = first;
  for (std::size_t next = 0; at < tokens.size() && tokens[at] != ";"; at = next) {
    const std::string& token = tokens[at];
    next = skip(tokens, at);
    if (token == "__attribute__") {
      next = skip(tokens, next);
    } else if (token == "(" && !named) {
      found.function = named = true;
      found.parameters = {at + 1, std::max(next - 1, at + 1)};
    } else if (token == "{" && (found.function || !named)) {
      found.body = {at + 1, std::max(next - 1, at + 1)};
      if (found.function) {
        at = next - 1;
        break;
      }
    } else if (among(token, "=[")) {
      named = true;
    } else if (is_name(token) && !named) {
      found.name = at;
      found.kernel = found.kernel || token == "kernel" || token == "__kernel";
    }
  }
  found.whole = {first, std::min(at + 1, tokens.size())};
  return found;
}

/// Goes backwards, so that what only a dropped variable read is dropped too.
void mark_unread_variables(const Tokens& tokens, Span body, std::vector<bool>& dropped) {
  Names read;
  int parentheses = 0;
  for (std::size_t at = body.end; at-- > body.first;) {
    parentheses += tokens[at] == ")" ? 1 : (tokens[at] == "(" ? -1 : 0);
    if (tokens[at] == ";" && parentheses == 0) {
      const std::size_t first = statement_start(tokens, at);
      const std::size_t name = declared_name(tokens, {first, at + 1});
      if (name != 0 && !read.contains(tokens[name])) {
        for (std::size_t i = first; i <= at; ++i) dropped[i] = true;
        at = first;
        continue;
      }
    }
    if (is_name(tokens[at]) && !is_member(tokens, at)) read.insert(tokens[at]);
  }
}

bool is_needed(const Tokens& tokens, const Declaration& each, const Names& used) {
  if (each.kernel || used.contains(tokens[each.name])) return true;
  if (each.function) return false;
  const auto is_used = [&](Span item) { return used.contains(tokens[item.first]); };
  const bool is_enum = std::ranges::count(slice(tokens, each.whole), "enum") > 0;
  // An enum declares its items, and a comma leads to another declarator.
  return (is_enum && std::ranges::any_of(pieces(tokens, each.body, ","), is_used)) ||
         std::ranges::any_of(pieces(tokens, {each.name, each.whole.end}, ","), is_used);
}

/// Where the first name is that a statement declares; 0 if it is no declaration.
std::size_t first_declared(const Tokens& tokens, Span statement) {
  std::size_t end = statement.first;
  while (end < statement.end && (is_name(tokens[end]) || tokens[end] == "*")) ++end;
  const std::string& first = tokens[statement.first];
  const bool declares = end >= statement.first + 2 && end < statement.end &&
                        among(tokens[end], "=;[,") && is_name(first) && is_name(tokens[end - 1]) &&
                        first != "return" && first != "else" && first != "goto" && first != "do";
  return declares ? end - 1 : 0;
}

}  // namespace

Tokens tokenize(std::string_view source) {
  Tokens tokens;
  while (!source.empty()) {
    const bool space = std::isspace(static_cast<unsigned char>(source[0])) != 0;
    const std::size_t length = space ? 1 : token_length(source);
    if (!space) tokens.emplace_back(source.substr(0, length));
    source.remove_prefix(length);
  }
  return tokens;
}

std::string to_source(const Tokens& tokens) {
  std::string text;
  std::size_t unbroken_until = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string& token = tokens[at];
    if (token == "(" || (token == "{" && at > 0 && tokens[at - 1] == "=")) {
      unbroken_until = std::max(unbroken_until, skip(tokens, at));
    }
    const bool breaks = at >= unbroken_until && among(token, ";{}");
    text += token[0] == '#' ? "\n" + token + "\n" : token + (breaks ? "\n" : " ");
  }
  return text;
}

Tokens slice(const Tokens& tokens, Span span) {
  return {tokens.data() + span.first, tokens.data() + span.end};
}

bool is_name(std::string_view token) { return is_word_letter(token[0]) && !is_digit(token[0]); }

bool is_assignment(const std::string& token) {
  static const Tokens operators = tokenize("= += -= *= /= %= &= |= ^= <<= >>=");
  return std::ranges::count(operators, token) > 0;
}

bool is_member(const Tokens& tokens, std::size_t index) {
  return index > 1 && (tokens[index - 1] == "." || tokens[index - 1] == "->");
}

std::vector<std::size_t> uses(const Tokens& tokens, const std::string& name, std::size_t first,
                              bool member) {
  std::vector<std::size_t> found;
  for (std::size_t at = first; at + 1 < tokens.size(); ++at) {
    if (tokens[at] == name && is_member(tokens, at) == member) found.push_back(at);
  }
  return found;
}

Tokens wrapped(Tokens value) {
  bool plain = true;
  for (std::size_t at = 1; at < value.size(); at = skip(value, at)) {
    const std::string& token = value[at];
    plain = plain && is_name(value[0]) &&
            (is_name(token) || token == "." || token == "->" || token == "(" || token == "[");
  }
  if (plain) return value;
  value.insert(value.begin(), "(");
  value.emplace_back(")");
  return value;
}

std::size_t skip(const Tokens& tokens, std::size_t index) {
  int depth = 0;
  while (index < tokens.size()) {
    depth += among(tokens[index], "([{") ? 1 : (among(tokens[index], ")]}") ? -1 : 0);
    ++index;
    if (depth <= 0) break;
  }
  return index;
}

std::size_t statement_end(const Tokens& tokens, std::size_t first) {
  if (first >= tokens.size()) return tokens.size();
  const std::string& word = tokens[first];
  if (word == "{" || word[0] == '#') return skip(tokens, first);
  if (word == "do") return statement_end(tokens, statement_end(tokens, first + 1));
  if (word == "if" || word == "for" || word == "while" || word == "switch") {
    const std::size_t end = statement_end(tokens, skip(tokens, first + 1));
    const bool more = word == "if" && end < tokens.size() && tokens[end] == "else";
    return more ? statement_end(tokens, end + 1) : end;
  }
  while (first < tokens.size() && tokens[first] != ";") first = skip(tokens, first);
  return std::min(first + 1, tokens.size());
}

std::size_t statement_start(const Tokens& tokens, std::size_t index) {
  // Only an initialiser's closing brace stands just before a semicolon.
  int depth = 0;
  for (; index > 0; --index) {
    const std::string& before = tokens[index - 1];
    if (before == "}" && (depth > 0 || tokens[index] == ";")) {
      ++depth;
    } else if (before == "{" && depth > 0) {
      --depth;
    } else if (depth == 0 && (among(before, ";{}") || before[0] == '#')) {
      break;
    }
  }
  return index;
}

std::vector<Span> simple_statements(const Tokens& tokens, Span body) {
  std::vector<Span> found;
  for (std::size_t at = body.first; at < body.end; ++at) {
    if (tokens[at] == ";") found.push_back({statement_start(tokens, at), at + 1});
  }
  return found;
}

std::vector<Span> pieces(const Tokens& tokens, Span span, std::string_view separator) {
  std::vector<Span> found;
  for (std::size_t at = span.first; at < span.end; ++at) {
    const std::size_t first = at;
    while (at < span.end && tokens[at] != separator) at = skip(tokens, at);
    if (at > first) found.push_back({first, std::min(at, span.end)});
  }
  return found;
}

std::vector<Declaration> declarations(const Tokens& tokens) {
  std::vector<Declaration> found;
  for (std::size_t at = 0; at < tokens.size(); at = found.back().whole.end) {
    found.push_back(declaration_at(tokens, at));
  }
  return found;
}

std::size_t declared_name(const Tokens& tokens, Span statement) {
  const std::size_t name = first_declared(tokens, statement);
  return name != 0 && pieces(tokens, statement, ",").size() == 1 ? name : 0;
}

std::set<std::string> unset_variables(const Tokens& tokens) {
  std::set<std::string> names;
  for (const Declaration& each : declarations(tokens)) {
    if (!each.function) continue;
    for (const Span statement : simple_statements(tokens, each.body)) {
      const std::size_t first = first_declared(tokens, statement);
      if (first == 0) continue;
      for (const Span item : pieces(tokens, {first, statement.end - 1}, ",")) {
        const Tokens declarator = slice(tokens, {item.first, item.end + 1});
        const auto name = std::ranges::find_if(declarator, is_name);
        if (name == declarator.end()) continue;
        const bool set = std::ranges::count(declarator, "=") > 0;
        if (!set || uses(declarator, *name, 0).size() > 1) names.insert(*name);
      }
    }
  }
  return names;
}

Tokens pruned(const Tokens& tokens) {
  std::vector<bool> dropped(tokens.size());
  std::vector<Declaration> unreached = declarations(tokens);
  std::ranges::reverse(unreached);
  Names used;
  const auto reach = [&](const Declaration& each) {
    if (!is_needed(tokens, each, used)) return false;
    if (each.function) mark_unread_variables(tokens, each.body, dropped);
    for (std::size_t at = each.whole.first; at < each.whole.end; ++at) {
      if (!dropped[at] && is_name(tokens[at]) && tokens[at] != "enum") used.insert(tokens[at]);
    }
    return true;
  };
  while (std::erase_if(unreached, reach) > 0) continue;
  for (const Declaration& each : unreached) {
    for (std::size_t at = each.whole.first; at < each.whole.end; ++at) dropped[at] = true;
  }
  Tokens kept;
  kept.reserve(tokens.size());
  int parentheses = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (dropped[at]) continue;
    parentheses += tokens[at] == "(" ? 1 : (tokens[at] == ")" ? -1 : 0);
    const bool empty =
        tokens[at] == ";" && parentheses == 0 && !kept.empty() && among(kept.back(), ";{");
    if (!empty) kept.push_back(tokens[at]);
  }
  return kept;
}

}  // namespace smallptcl::inline reduce
