// Preprocessed OpenCL C, parsed no further than a reducer needs: a wrong guess only costs a trial.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace smallptcl::inline reduce {

/// A #pragma line is one token.
using Tokens = std::vector<std::string>;

/// The tokens from `first` up to, but not including, `end`.
struct Span {
  std::size_t first = 0, end = 0;

  std::size_t size() const { return end - first; }
};

/// A declaration or definition outside any function.
struct Declaration {
  Span whole;
  std::size_t name = 0;  ///< an enum's is its keyword
  Span parameters;       ///< of a function, inside the parentheses
  Span body;             ///< of a function, a struct or an enum, inside the braces
  bool function = false, kernel = false;
};

Tokens tokenize(std::string_view source);

/// One statement to a line.
std::string to_source(const Tokens& tokens);

Tokens slice(const Tokens& tokens, Span span);
bool is_name(std::string_view token);
bool is_assignment(const std::string& token);

/// Whether the token follows a dot or an arrow.
bool is_member(const Tokens& tokens, std::size_t index);

/// Where a name stands from `first` on, as one of its own or as a member's.
std::vector<std::size_t> uses(const Tokens& tokens, const std::string& name, std::size_t first,
                              bool member = false);

/// In parentheses, unless it is a name or a number with only calls, members and subscripts.
Tokens wrapped(Tokens value);

/// Just past the token at `index`, or past its partner if it opens a bracket.
std::size_t skip(const Tokens& tokens, std::size_t index);

/// Just past the statement that begins at `first`.
std::size_t statement_end(const Tokens& tokens, std::size_t first);

/// Where the simple statement that holds `index` begins.
std::size_t statement_start(const Tokens& tokens, std::size_t index);

/// Those in a function's body that end in a semicolon, at any depth.
std::vector<Span> simple_statements(const Tokens& tokens, Span body);

/// The pieces between those separators that no bracket encloses.
std::vector<Span> pieces(const Tokens& tokens, Span span, std::string_view separator);

std::vector<Declaration> declarations(const Tokens& tokens);

/// Where the name is in a statement that declares one variable; 0 for any other statement.
std::size_t declared_name(const Tokens& tokens, Span statement);

/// The variables of functions that start with no value, or with one made from their own.
std::set<std::string> unset_variables(const Tokens& tokens);

/// Without empty statements, the variables that nothing reads later, and all that the kernels do
/// not reach.
Tokens pruned(const Tokens& tokens);

}  // namespace smallptcl::inline reduce
