#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "reduce/edits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

struct Call {
  Span whole;  ///< from the name to the closing parenthesis
  std::vector<Span> arguments;
};

class DeclarationEditor {
 public:
  DeclarationEditor(const Tokens& tokens, std::vector<Edit>& edits)
      : tokens_(tokens), all_(declarations(tokens)), edits_(edits) {}

  void offer_all() {
    Edit prototypes{"prototypes"};
    Edit synonyms{"synonyms"};
    for (const Declaration& each : all_) {
      const std::string& keyword = tokens_[each.whole.first];
      if (each.function && each.body.first == 0) {
        prototypes.splices.push_back({each.whole});
      } else if (each.function) {
        function(each);
      } else if (keyword == "enum") {
        for (const Span item : pieces(tokens_, each.body, ",")) {
          if (item.size() == 3) rename(item.first, {item.end - 1, item.end}, each, synonyms);
        }
      } else if (keyword == "typedef" && each.body.first == 0) {
        rename(each.name, {each.whole.first + 1, each.name}, each, synonyms);
      }
    }
    Edit attributes{"attributes"};
    for (const std::size_t at : uses(tokens_, "__attribute__", 0)) {
      attributes.splices.push_back({{at, skip(tokens_, at + 1)}});
    }
    for (Edit* edit : {&prototypes, &synonyms, &attributes}) offer(std::move(*edit));
  }

 private:
  void offer(Edit edit) {
    std::ranges::sort(edit.splices, {},
                      [](const Splice& each) { return std::pair(each.span.first, each.span.end); });
    if (!edit.splices.empty()) edits_.push_back(std::move(edit));
  }

  void rename(std::size_t name, Span meaning, const Declaration& owner, Edit& all) {
    Edit edit{"rename " + tokens_[name]};
    for (const std::size_t at : uses(tokens_, tokens_[name], owner.whole.end)) {
      edit.splices.push_back({{at, at + 1}, slice(tokens_, meaning)});
      if (meaning.size() == 1) all.splices.push_back(edit.splices.back());
    }
    offer(std::move(edit));
  }

  void function(const Declaration& each) {
    const std::string& name = tokens_[each.name];
    const std::vector<Span> parameters = pieces(tokens_, each.parameters, ",");
    std::vector<Call> calls;
    for (const std::size_t at : uses(tokens_, name, each.whole.end)) {
      const std::size_t end = skip(tokens_, at + 1);
      if (tokens_[at + 1] != "(") continue;
      calls.push_back({{at, end}, pieces(tokens_, {at + 2, end - 1}, ",")});
    }
    const std::string key = join(slice(tokens_, each.whole), " ");
    if (calls.empty() && !each.kernel) offer({"drop " + key, {{each.whole}}});

    std::vector<std::size_t> unused;
    for (std::size_t position = 0; position < parameters.size(); ++position) {
      Edit bypass{fmt::format("bypass {} by {}", name, tokens_[parameters[position].end - 1])};
      for (const Call& call : calls) {
        if (position >= call.arguments.size()) continue;
        bypass.splices.push_back({call.whole, wrapped(slice(tokens_, call.arguments[position]))});
      }
      offer(std::move(bypass));
      const auto reads = uses(tokens_, tokens_[parameters[position].end - 1], each.body.first);
      if (reads.empty() || reads[0] >= each.body.end) unused.push_back(position);
    }
    if (!unused.empty()) drop_parameters(each, calls, unused, key);
    if (!each.kernel) inline_calls(each, parameters, calls, key);
    inline_variables(each);
  }

  /// Puts a variable's first value in place of each use.
  void inline_variables(const Declaration& each) {
    for (const Span statement : simple_statements(tokens_, each.body)) {
      const std::size_t end = statement.end - 1;
      const std::size_t name = declared_name(tokens_, statement);
      if (name == 0 || tokens_[name + 1] != "=") continue;
      Tokens value = wrapped(slice(tokens_, {name + 2, end}));
      if (tokens_[name + 2] == "{") {
        value = {"(", tokens_[name - 1], ")"};
        std::ranges::copy(slice(tokens_, {name + 2, end}), std::back_inserter(value));
      }
      Edit edit{"variable " + join(slice(tokens_, statement), " "), {{statement}}};
      for (const std::size_t at : uses(tokens_, tokens_[name], end)) {
        if (at < each.body.end) edit.splices.push_back({{at, at + 1}, value});
      }
      offer(std::move(edit));
    }
  }

  void drop_parameters(const Declaration& each, const std::vector<Call>& calls,
                       const std::vector<std::size_t>& unused, const std::string& key) {
    const auto without = [&](Span list) {
      Splice splice{list};
      std::size_t position = 0;
      for (const Span item : pieces(tokens_, list, ",")) {
        if (std::ranges::count(unused, position++) > 0) continue;
        if (!splice.replacement.empty()) splice.replacement.emplace_back(",");
        std::ranges::copy(slice(tokens_, item), std::back_inserter(splice.replacement));
      }
      return splice;
    };
    Edit edit{"parameters of " + key, {without(each.parameters)}};
    for (const Call& call : calls) {
      edit.splices.push_back(without({call.whole.first + 2, call.whole.end - 1}));
    }
    edit.change_step = [unused, name = tokens_[each.name]](ProbeStep& step) {
      for (std::size_t left = unused.size(); left > 0; --left) {
        const std::size_t position = unused[left - 1];
        if (step.kernel != name || position >= step.arguments.size()) continue;
        step.arguments.erase(step.arguments.begin() + static_cast<std::ptrdiff_t>(position));
      }
    };
    offer(std::move(edit));
  }

  /// A new name for each variable of the function's, if its own is in use where the call is.
  std::map<std::string, std::string> renamings(const Declaration& each, const Call& call,
                                               std::size_t number) const {
    std::map<std::string, std::string> names;
    const auto caller = std::ranges::find_if(
        all_, [&](const Declaration& other) { return other.whole.end > call.whole.first; });
    if (caller == all_.end()) return names;
    for (const Span statement : simple_statements(tokens_, each.body)) {
      const std::size_t name = declared_name(tokens_, statement);
      if (name == 0) continue;
      const auto taken = [&](const std::string& word) {
        const std::vector<std::size_t> found = uses(tokens_, word, caller->whole.first);
        return !found.empty() && found[0] < caller->whole.end;
      };
      std::string fresh = tokens_[name] + std::string(number, '_');
      for (int twin = 2; taken(fresh); ++twin)
        fresh = fmt::format("{}{}{}", tokens_[name], std::string(number, '_'), twin);
      names[tokens_[name]] = fresh;
    }
    return names;
  }

  Tokens substituted(Span span, const std::vector<Span>& parameters, const Call& call,
                     const std::map<std::string, std::string>& renamed) const {
    Tokens result;
    for (std::size_t at = span.first; at < span.end; ++at) {
      const auto parameter = std::ranges::find_if(
          parameters, [&](Span each) { return tokens_[each.end - 1] == tokens_[at]; });
      const auto position = static_cast<std::size_t>(parameter - parameters.begin());
      if (is_member(tokens_, at) ||
          position >= std::min(parameters.size(), call.arguments.size())) {
        const bool local = !is_member(tokens_, at) && renamed.contains(tokens_[at]);
        result.push_back(local ? renamed.at(tokens_[at]) : tokens_[at]);
        continue;
      }
      Tokens value = slice(tokens_, call.arguments[position]);
      if (value[0] == "&" && tokens_[at + 1] == "->") {
        value.erase(value.begin());
        value.emplace_back(".");
        ++at;
      } else if (value[0] != "&") {
        value = wrapped(value);
      }
      std::ranges::move(value, std::back_inserter(result));
    }
    return result;
  }

  /// As a macro would, with the body's statements before the one that makes the call.
  void inline_calls(const Declaration& each, const std::vector<Span>& parameters,
                    const std::vector<Call>& calls, const std::string& key) {
    const std::vector<std::size_t> returns = uses(tokens_, "return", each.body.first);
    const std::size_t last = returns.empty() ? each.body.end : std::min(returns[0], each.body.end);
    if (last < each.body.end && statement_end(tokens_, last) != each.body.end) return;
    Edit edit{fmt::format("inline {} calls of {}", calls.size(), key)};
    for (const Call& call : calls) {
      const auto renamed = renamings(each, call, static_cast<std::size_t>(&call - calls.data()));
      const Tokens statements = substituted({each.body.first, last}, parameters, call, renamed);
      if (last == each.body.end) {
        // Statements cannot stand where the call is part of an expression.
        if (tokens_[call.whole.end] != ";") return;
        edit.splices.push_back({{call.whole.first, call.whole.end + 1}, statements});
        continue;
      }
      const std::size_t start = statement_start(tokens_, call.whole.first);
      edit.splices.push_back({{start, start}, statements});
      edit.splices.push_back({call.whole, wrapped(substituted({last + 1, each.body.end - 1},
                                                              parameters, call, renamed))});
    }
    offer(std::move(edit));
  }

  const Tokens& tokens_;
  std::vector<Declaration> all_;
  std::vector<Edit>& edits_;
};

}  // namespace

void add_declaration_edits(const Tokens& tokens, std::vector<Edit>& edits) {
  DeclarationEditor(tokens, edits).offer_all();
}

}  // namespace smallptcl::inline reduce
