#include <algorithm>

#include "reduce/edits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

bool is_binary_operator(const std::string& token) {
  static const Tokens operators = tokenize("+ - * / % & | ^ << >> && || ? :");
  return std::ranges::count(operators, token) > 0;
}

class FunctionEditor {
 public:
  FunctionEditor(const Tokens& tokens, std::string name, std::vector<Edit>& edits)
      : tokens_(tokens), name_(std::move(name)), edits_(edits) {}

  void block(Span inside) {
    std::vector<Span> statements;
    for (std::size_t at = inside.first; at < inside.end; at = statements.back().end) {
      statements.push_back({at, std::min(statement_end(tokens_, at), inside.end)});
      statement(statements.back());
    }
    // A declaration goes by itself with its last reader, and a function needs its result.
    std::erase_if(statements, [&](Span each) {
      return declared_name(tokens_, each) != 0 ||
             (tokens_[each.first] == "return" && each.size() > 2);
    });
    if (!statements.empty()) drop_in_halves(statements);
  }

 private:
  void offer(Span span, Tokens replacement) {
    if (replacement.size() >= span.size()) return;
    edits_.push_back({join({name_, join(slice(tokens_, span), " "), join(replacement, " ")}, "\n"),
                      {{span, std::move(replacement)}}});
  }

  void drop_in_halves(std::span<const Span> statements) {
    Edit edit{name_};
    for (const Span each : statements) {
      edit.key += "\n" + join(slice(tokens_, each), " ");
      edit.splices.push_back({each});
    }
    edits_.push_back(std::move(edit));
    if (statements.size() == 1) return;
    drop_in_halves(statements.first(statements.size() / 2));
    drop_in_halves(statements.subspan(statements.size() / 2));
  }

  void statement(Span span) {
    if (span.size() < 2) return;
    const std::string& word = tokens_[span.first];
    if (word == "{") {
      offer(span, slice(tokens_, {span.first + 1, span.end - 1}));
      block({span.first + 1, span.end - 1});
    } else if (word == "if" || word == "for" || word == "while" || word == "switch") {
      control(span);
    } else if (word == "return") {
      expression({span.first + 1, span.end - 1});
    } else {
      simple({span.first, span.end - 1});
    }
  }

  void control(Span span) {
    const std::size_t first = skip(tokens_, span.first + 1);
    if (first >= span.end) return;
    const Span body{first, std::min(statement_end(tokens_, first), span.end)};
    for (const Span part : pieces(tokens_, {span.first + 2, first - 1}, ";")) operands(part);
    offer(span, slice(tokens_, body));
    statement(body);
    if (body.end == span.end) return;
    offer({body.end, span.end}, {});
    offer(span, slice(tokens_, {body.end + 1, span.end}));
    statement({body.end + 1, span.end});
  }

  void simple(Span span) {
    std::size_t at = span.first;
    while (at < span.end && !is_assignment(tokens_[at])) at = skip(tokens_, at);
    if (at + 1 >= span.end) return brackets(span);
    brackets({span.first, at});
    const Span value{at + 1, span.end};
    if (declared_name(tokens_, span) != 0) offer(value, {"{", "0", "}"});
    expression(value);
  }

  void expression(Span span) {
    offer(span, {"1"});
    operands(span);
  }

  /// Offers each side of each operator in place of the whole.
  void operands(Span span) {
    for (std::size_t at = span.first; at < span.end; at = skip(tokens_, at)) {
      if (at == span.first || !is_binary_operator(tokens_[at])) continue;
      offer(span, slice(tokens_, {span.first, at}));
      offer(span, slice(tokens_, {at + 1, span.end}));
    }
    brackets(span);
  }

  /// Offers each argument in place of its call, and looks into every bracket.
  void brackets(Span span) {
    for (std::size_t at = span.first; at < span.end; at = skip(tokens_, at)) {
      const std::size_t end = skip(tokens_, at);
      if (end < at + 3 || end > span.end) continue;
      const std::vector<Span> items = pieces(tokens_, {at + 1, end - 1}, ",");
      const std::size_t first = at > span.first && is_name(tokens_[at - 1]) ? at - 1 : at;
      for (const Span item : items) {
        if (tokens_[at] == "(") offer({first, end}, slice(tokens_, item));
        if (tokens_[at] == "{" && item.first > at + 1) offer({item.first - 1, end - 1}, {});
        expression(item);
      }
    }
  }

  const Tokens& tokens_;
  std::string name_;
  std::vector<Edit>& edits_;
};

}  // namespace

void add_statement_edits(const Tokens& tokens, std::vector<Edit>& edits) {
  for (const Declaration& each : declarations(tokens)) {
    if (each.function) FunctionEditor(tokens, tokens[each.name], edits).block(each.body);
  }
}

}  // namespace smallptcl::inline reduce
