#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "campaign/reduce/edits.hpp"
#include "core/text.hpp"

namespace smallptcl {
namespace {

struct Call {
  Span whole;  ///< from the name to the closing parenthesis
  std::vector<Span> arguments;
};

/// Of a struct.
struct Member {
  Tokens type, declarator;
  std::size_t offset = 0, bytes = 0;  ///< right only if every type has four bytes
};

/// Where a struct is passed to a kernel by value.
struct Passing {
  std::string kernel, parameter;
  std::size_t position = 0;
};

class DeclarationEditor {
 public:
  DeclarationEditor(const Tokens& tokens, const std::vector<ProbeStep>& steps,
                    std::vector<Edit>& edits)
      : tokens_(tokens), all_(declarations(tokens)), steps_(steps), edits_(edits) {}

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
      } else if (keyword == "typedef") {
        structure(each);
      }
    }
    Edit attributes{"attributes"};
    for (const std::size_t at : uses("__attribute__", 0)) {
      attributes.splices.push_back({{at, skip(tokens_, at + 1)}});
    }
    for (Edit* edit : {&prototypes, &synonyms, &attributes}) offer(std::move(*edit));
  }

 private:
  void offer(Edit edit) {
    std::ranges::stable_sort(edit.splices, {}, [](const Splice& each) { return each.span.first; });
    if (!edit.splices.empty()) edits_.push_back(std::move(edit));
  }

  bool is_member(std::size_t at) const {
    return at > 1 && (tokens_[at - 1] == "." || tokens_[at - 1] == "->");
  }

  /// From `first` on, as a name of its own or as a member's.
  std::vector<std::size_t> uses(const std::string& name, std::size_t first,
                                bool member = false) const {
    std::vector<std::size_t> found;
    for (std::size_t at = first; at + 1 < tokens_.size(); ++at) {
      if (tokens_[at] == name && is_member(at) == member) found.push_back(at);
    }
    return found;
  }

  void rename(std::size_t name, Span meaning, const Declaration& owner, Edit& all) {
    Edit edit{"rename " + tokens_[name]};
    for (const std::size_t at : uses(tokens_[name], owner.whole.end)) {
      edit.splices.push_back({{at, at + 1}, slice(tokens_, meaning)});
      if (meaning.size() == 1) all.splices.push_back(edit.splices.back());
    }
    offer(std::move(edit));
  }

  void function(const Declaration& each) {
    const std::string& name = tokens_[each.name];
    const std::vector<Span> parameters = pieces(tokens_, each.parameters, ",");
    std::vector<Call> calls;
    for (const std::size_t at : uses(name, each.whole.end)) {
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
      const auto reads = uses(tokens_[parameters[position].end - 1], each.body.first);
      if (reads.empty() || reads[0] >= each.body.end) unused.push_back(position);
    }
    if (!unused.empty()) drop_parameters(each, calls, unused, key);
    if (!each.kernel) inline_calls(each, parameters, calls, key);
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
      for (auto position = unused.rbegin(); position != unused.rend(); ++position) {
        if (step.kernel != name || *position >= step.arguments.size()) continue;
        step.arguments.erase(step.arguments.begin() + static_cast<std::ptrdiff_t>(*position));
      }
    };
    offer(std::move(edit));
  }

  /// In parentheses, unless it is a name or a number with only calls, members and subscripts.
  static Tokens wrapped(Tokens value) {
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

  Tokens substituted(Span span, const std::vector<Span>& parameters, const Call& call) const {
    Tokens result;
    for (std::size_t at = span.first; at < span.end; ++at) {
      const auto parameter = std::ranges::find_if(
          parameters, [&](Span each) { return tokens_[each.end - 1] == tokens_[at]; });
      const auto position = static_cast<std::size_t>(parameter - parameters.begin());
      if (is_member(at) || position >= std::min(parameters.size(), call.arguments.size())) {
        result.push_back(tokens_[at]);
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
    const std::vector<std::size_t> returns = uses("return", each.body.first);
    const std::size_t last = returns.empty() ? each.body.end : std::min(returns[0], each.body.end);
    if (last < each.body.end && statement_end(tokens_, last) != each.body.end) return;
    Edit edit{fmt::format("inline {} calls of {}", calls.size(), key)};
    for (const Call& call : calls) {
      const Tokens statements = substituted({each.body.first, last}, parameters, call);
      if (last == each.body.end) {
        edit.splices.push_back({{call.whole.first, call.whole.end + 1}, statements});
        continue;
      }
      const std::size_t start = statement_start(tokens_, call.whole.first);
      edit.splices.push_back({{start, start}, statements});
      edit.splices.push_back(
          {call.whole, wrapped(substituted({last + 1, each.body.end - 1}, parameters, call))});
    }
    offer(std::move(edit));
  }

  std::vector<Member> members_of(Span body) const {
    std::vector<Member> members;
    std::size_t offset = 0;
    for (const Span line : pieces(tokens_, body, ";")) {
      Tokens type;
      for (Span item : pieces(tokens_, line, ",")) {
        for (; item.size() > 1 && is_name(tokens_[item.first + 1]); ++item.first) {
          type.push_back(tokens_[item.first]);
        }
        const std::size_t count =
            item.size() == 4 ? parse_number<std::size_t>(tokens_[item.first + 2]).value_or(1) : 1;
        members.push_back({type, slice(tokens_, item), offset, 4 * count});
        offset += 4 * count;
      }
    }
    return members;
  }

  std::vector<Passing> passings_of(const std::string& type) const {
    std::vector<Passing> found;
    for (const Declaration& each : all_) {
      std::size_t position = 0;
      for (const Span item : pieces(tokens_, each.parameters, ",")) {
        if (each.kernel && item.size() == 2 && tokens_[item.first] == type) {
          found.push_back({tokens_[each.name], tokens_[item.first + 1], position});
        }
        ++position;
      }
    }
    return found;
  }

  /// The literal for the word at that offset, if every step passes the same.
  std::optional<Tokens> constant_at(const std::vector<Passing>& passings, const Member& member,
                                    std::size_t offset) const {
    std::optional<std::uint64_t> bits;
    for (const Passing& passing : passings) {
      for (const ProbeStep& step : steps_) {
        if (step.kernel != passing.kernel) continue;
        const std::string& bytes = step.arguments.at(passing.position).bytes;
        if (offset + 4 > bytes.size() || (bits && bits != bits_at(bytes, offset, {}))) return {};
        bits = bits_at(bytes, offset, {});
      }
    }
    if (!bits) return {};
    if (member.type != Tokens{"float"}) return Tokens{fmt::format("{}u", *bits)};
    const auto real = std::bit_cast<float>(static_cast<std::uint32_t>(*bits));
    return wrapped(tokenize(fmt::format("{:#.9g}f", real)));
  }

  /// Puts a passed struct's value in place of each use of the member. False if it cannot.
  bool inline_member(const std::vector<Passing>& passings, const Member& member, Edit& edit) const {
    for (const std::size_t at : uses(member.declarator[0], 0, true)) {
      if (passings.empty()) return false;
      if (tokens_[at - 2] != passings[0].parameter) continue;
      const std::size_t end = tokens_[at + 1] == "[" ? skip(tokens_, at + 1) : at + 1;
      const auto index = parse_number<std::size_t>(end == at + 1 ? "0" : tokens_.at(at + 2));
      const auto value =
          index ? constant_at(passings, member, member.offset + 4 * *index) : std::nullopt;
      if (!value) return false;
      edit.splices.push_back({{at - 2, end}, *value});
    }
    return true;
  }

  void drop_members(const Declaration& each, const std::vector<Member>& members,
                    const std::function<bool(const Member&)>& chosen) {
    const std::vector<Passing> passings = passings_of(tokens_[each.name]);
    Edit edit{"members of " + tokens_[each.name]};
    std::vector<Member> gone;
    Tokens body;
    const Tokens* type = nullptr;
    for (const Member& member : members) {
      if (chosen(member)) {
        if (!inline_member(passings, member, edit)) return;
        gone.insert(gone.begin(), member);
        edit.key += " " + member.declarator[0];
        continue;
      }
      if (type != nullptr && *type == member.type) {
        body.back() = std::string(",");
      } else {
        std::ranges::copy(member.type, std::back_inserter(body));
      }
      type = &member.type;
      std::ranges::copy(member.declarator, std::back_inserter(body));
      body.emplace_back(";");
    }
    if (gone.empty() || body.empty()) return;
    // Initialisers stand in the way until they are cut short, so this is worth another try then.
    if (passings.empty()) edit.key += fmt::format(" of {}", std::bit_width(tokens_.size()));
    edit.splices.push_back({each.body, body});
    edit.change_step = [passings, gone](ProbeStep& step) {
      for (const Passing& passing : passings) {
        if (step.kernel != passing.kernel) continue;
        std::string& bytes = step.arguments.at(passing.position).bytes;
        for (const Member& member : gone) {
          bytes.erase(std::min(member.offset, bytes.size()), member.bytes);
        }
      }
    };
    offer(std::move(edit));
  }

  void structure(const Declaration& each) {
    const std::vector<Member> members = members_of(each.body);
    drop_members(each, members,
                 [&](const Member& member) { return uses(member.declarator[0], 0, true).empty(); });
    for (const Member& one : members) {
      drop_members(each, members, [&](const Member& member) { return &member == &one; });
    }
  }

  const Tokens& tokens_;
  std::vector<Declaration> all_;
  const std::vector<ProbeStep>& steps_;
  std::vector<Edit>& edits_;
};

}  // namespace

void add_declaration_edits(const Tokens& tokens, const std::vector<ProbeStep>& steps,
                           std::vector<Edit>& edits) {
  DeclarationEditor(tokens, steps, edits).offer_all();
}

}  // namespace smallptcl
