#include <algorithm>
#include <initializer_list>

#include "reduce/edits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

Tokens chained(std::initializer_list<Tokens> parts) {
  Tokens all;
  for (const Tokens& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

class AssignmentEditor {
 public:
  AssignmentEditor(const Tokens& tokens, const Declaration& function, std::vector<Edit>& edits)
      : tokens_(tokens), name_(tokens[function.name]), body_(function.body), edits_(edits) {}

  void offer_all() {
    for (std::size_t at = body_.first; at + 4 < body_.end; ++at) {
      if (tokens_[at] == "if") choose(at);
      if (tokens_[at] == "(" && tokens_[at + 1] == "&" && tokens_[at + 3] == ")" &&
          tokens_[at + 4] == "->")
        offer("address", {at, at + 5}, {{{at, at + 5}, {tokens_[at + 2], "."}}});
      if (at != body_.first && statement_start(tokens_, at) != at) continue;
      const Span statement = statement_at(at);
      if (const std::size_t name = declared_name(tokens_, statement); name != 0) {
        initialise(statement, name);
      } else if (const std::size_t sign = sign_in(statement); sign != 0) {
        forward(statement, sign);
      }
    }
  }

 private:
  Span statement_at(std::size_t first) const {
    return {std::min(first, body_.end), std::min(statement_end(tokens_, first), body_.end)};
  }

  /// Where the = is in such as `a.b->c = value;`, or 0.
  std::size_t sign_in(Span statement) const {
    std::size_t at = statement.first + 1;
    while (at + 2 < statement.end && is_member(tokens_, at + 1)) at += 2;
    return at + 2 < statement.end && tokens_[at] == "=" && is_name(tokens_[statement.first]) ? at
                                                                                             : 0;
  }

  void offer(const std::string& kind, Span about, std::vector<Splice> splices) {
    edits_.push_back(
        {join({kind, name_, join(slice(tokens_, about), " ")}, " "), std::move(splices)});
  }

  /// Puts `value` in place of each `phrase` from `first` on, until that is assigned to.
  void replace_reads(const Tokens& phrase, const Tokens& value, std::size_t first,
                     std::vector<Splice>& splices) const {
    for (const std::size_t at : uses(tokens_, phrase[0], first)) {
      const Span read{at, at + phrase.size()};
      if (read.end >= body_.end) return;
      if (slice(tokens_, read) != phrase) continue;
      if (is_assignment(tokens_[read.end])) return;
      splices.push_back({read, wrapped(value)});
    }
  }

  void forward(Span statement, std::size_t sign) {
    std::vector<Splice> splices{{statement}};
    replace_reads(slice(tokens_, {statement.first, sign}),
                  slice(tokens_, {sign + 1, statement.end - 1}), statement.end, splices);
    if (splices.size() > 1) offer("forward", statement, splices);
  }

  /// Joins `T a; a = b;`, and reads each member of `T a = {b, c};` from its initialiser.
  void initialise(Span statement, std::size_t name) {
    const Span next = statement_at(statement.end);
    if (tokens_[name + 1] == ";" && sign_in(next) == next.first + 1 &&
        tokens_[next.first] == tokens_[name])
      offer("initialise", next, {{{name + 1, next.first + 1}}});
    if (tokens_[name + 1] != "=" || tokens_[name + 2] != "{") return;
    const std::vector<Span> items = pieces(tokens_, {name + 3, skip(tokens_, name + 2) - 1}, ",");
    const Tokens members = member_names(tokens_, tokens_[name - 1]);
    std::vector<Splice> splices;
    for (std::size_t i = 0; i < std::min(items.size(), members.size()); ++i)
      replace_reads({tokens_[name], ".", members[i]}, slice(tokens_, items[i]), statement.end,
                    splices);
    std::ranges::sort(splices, {}, [](const Splice& each) { return each.span.first; });
    if (!splices.empty()) offer("scatter", statement, splices);
  }

  /// Makes `c ? a : b` of an `if` that assigns or returns one or the other.
  void choose(std::size_t at) {
    const Span condition{at + 1, skip(tokens_, at + 1)};
    const Span yes = statement_at(condition.end);
    const bool has_else = yes.end < body_.end && tokens_[yes.end] == "else";
    const Span no = statement_at(yes.end + (has_else ? 1 : 0));
    if (yes.size() < 3 || no.size() < 3) return;
    std::size_t shared = tokens_[yes.first] == "return" ? 1 : 0;
    if (has_else && sign_in(yes) != 0) shared = sign_in(yes) + 1 - yes.first;
    const Tokens start = slice(tokens_, {yes.first, yes.first + shared});
    if (shared == 0 || shared >= no.size() ||
        start != slice(tokens_, {no.first, no.first + shared}))
      return;
    offer("choose", {at, no.end},
          {{{at, no.end},
            chained({start,
                     slice(tokens_, condition),
                     {"?"},
                     slice(tokens_, {yes.first + shared, yes.end - 1}),
                     {":"},
                     slice(tokens_, {no.first + shared, no.end})})}});
  }

  const Tokens& tokens_;
  const std::string& name_;
  Span body_;
  std::vector<Edit>& edits_;
};

}  // namespace

void add_assignment_edits(const Tokens& tokens, std::vector<Edit>& edits) {
  for (const Declaration& each : declarations(tokens)) {
    if (each.function) AssignmentEditor(tokens, each, edits).offer_all();
  }
}

}  // namespace smallptcl::inline reduce
