#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <optional>

#include "reduce/edits.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {
namespace {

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

std::vector<Member> members_of(const Tokens& tokens, Span body) {
  std::vector<Member> members;
  std::size_t offset = 0;
  for (const Span line : pieces(tokens, body, ";")) {
    Tokens type;
    for (Span item : pieces(tokens, line, ",")) {
      for (; item.size() > 1 && is_name(tokens[item.first + 1]); ++item.first) {
        type.push_back(tokens[item.first]);
      }
      const std::size_t count =
          item.size() == 4 ? parse_number<std::size_t>(tokens[item.first + 2]).value_or(1) : 1;
      members.push_back({type, slice(tokens, item), offset, 4 * count});
      offset += 4 * count;
    }
  }
  return members;
}

class MemberEditor {
 public:
  MemberEditor(const Tokens& tokens, const std::vector<ProbeStep>& steps, std::vector<Edit>& edits)
      : tokens_(tokens), all_(declarations(tokens)), steps_(steps), edits_(edits) {}

  void offer_all() {
    for (const Declaration& each : all_) {
      if (tokens_[each.whole.first] == "typedef" && each.body.first != 0) structure(each);
    }
  }

 private:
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

  bool closes(std::size_t at) const {
    return tokens_[at] == ")" || tokens_[at] == "]" || tokens_[at] == "}";
  }

  std::size_t opener_of(std::size_t closer) const {
    std::size_t at = closer;
    while (at > 0 && (at == closer || skip(tokens_, at) != closer + 1)) --at;
    return at;
  }

  /// The whole of such as `a[i].b->c.d`, from the name of one of its members.
  Span access_at(std::size_t at) const {
    Span span{at, at + 1};
    while (is_member(tokens_, span.first)) {
      for (--span.first; span.first > 0 && closes(span.first - 1);)
        span.first = opener_of(span.first - 1);
      if (span.first > 0 && is_name(tokens_[span.first - 1]) && tokens_[span.first - 1] != "return")
        --span.first;
    }
    while (span.end + 1 < tokens_.size() &&
           (tokens_[span.end] == "[" || is_member(tokens_, span.end + 1)))
      span.end = tokens_[span.end] == "[" ? skip(tokens_, span.end) : span.end + 2;
    return span;
  }

  /// Drops what is stored in the member, and has 1 read from it.
  void forget_member(const Member& member, Edit& edit) const {
    for (const std::size_t at : uses(tokens_, member.declarator[0], 0, true)) {
      Span access = access_at(at);
      const bool stores = access.end < tokens_.size() && is_assignment(tokens_[access.end]);
      while (stores && access.end < tokens_.size() && tokens_[access.end] != ";" &&
             !closes(access.end))
        access.end = skip(tokens_, access.end);
      edit.splices.push_back({access, stores ? Tokens{} : Tokens{"1"}});
    }
  }

  /// Takes the items at those positions out of each `Type name = {...}`.
  void cut_initialisers(const Declaration& each, const std::vector<bool>& gone, Edit& edit) const {
    for (const std::size_t at : uses(tokens_, tokens_[each.name], each.whole.end)) {
      if (at + 4 >= tokens_.size() || tokens_[at + 2] != "=" || tokens_[at + 3] != "{") continue;
      const std::vector<Span> items = pieces(tokens_, {at + 4, skip(tokens_, at + 3) - 1}, ",");
      bool any_kept = false;
      for (std::size_t i = 0; i < std::min(items.size(), gone.size()); ++i) {
        if (gone[i] && any_kept) {
          edit.splices.push_back({{items[i].first - 1, items[i].end}});
        } else if (gone[i]) {
          edit.splices.push_back(i + 1 < items.size() ? Splice{{items[i].first, items[i].end + 1}}
                                                      : Splice{items[i], {"0"}});
        }
        any_kept = any_kept || !gone[i];
      }
    }
  }

  /// Makes a struct of one member a name for that member's type.
  void unwrap(const Declaration& each, const Member& member) {
    Edit edit{fmt::format("unwrap {} of {}", tokens_[each.name], std::bit_width(tokens_.size())),
              {{{each.whole.first + 1, each.name}, member.type}}};
    for (const std::size_t at : uses(tokens_, member.declarator[0], each.whole.end, true))
      edit.splices.push_back(
          {{at - 1, at + 1}, tokens_[at - 1] == "." ? Tokens{} : Tokens{"[", "0", "]"}});
    edits_.push_back(std::move(edit));
  }

  /// Puts a passed struct's value in place of each use of the member. False if it cannot.
  bool inline_member(const std::vector<Passing>& passings, const Member& member, Edit& edit) const {
    for (const std::size_t at : uses(tokens_, member.declarator[0], 0, true)) {
      if (passings.empty() || tokens_[at - 2] != passings[0].parameter) continue;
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
                    const std::function<bool(const Member&)>& chosen, bool with_uses) {
    const std::vector<Passing> passings = passings_of(tokens_[each.name]);
    Edit edit{(with_uses ? "used members of " : "members of ") + tokens_[each.name]};
    std::vector<Member> gone;
    std::vector<bool> positions;
    Tokens body;
    const Tokens* type = nullptr;
    for (const Member& member : members) {
      positions.push_back(chosen(member));
      if (positions.back()) {
        if (with_uses) {
          forget_member(member, edit);
        } else if (!inline_member(passings, member, edit)) {
          return;
        }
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
    cut_initialisers(each, positions, edit);
    edit.change_step = [passings, gone](ProbeStep& step) {
      for (const Passing& passing : passings) {
        if (step.kernel != passing.kernel) continue;
        std::string& bytes = step.arguments.at(passing.position).bytes;
        for (const Member& member : gone) {
          bytes.erase(std::min(member.offset, bytes.size()), member.bytes);
        }
      }
    };
    std::ranges::sort(edit.splices, {}, [](const Splice& splice) { return splice.span.first; });
    edits_.push_back(std::move(edit));
  }

  void structure(const Declaration& each) {
    const std::vector<Member> members = members_of(tokens_, each.body);
    drop_members(
        each, members,
        [&](const Member& member) { return uses(tokens_, member.declarator[0], 0, true).empty(); },
        false);
    for (const Member& one : members) {
      const auto only = [&](const Member& member) { return &member == &one; };
      // Its name may be in use only as that of another struct's member.
      drop_members(each, members, only, false);
      if (!uses(tokens_, one.declarator[0], 0, true).empty())
        drop_members(each, members, only, true);
    }
    if (members.size() == 1 && members[0].declarator.size() == 1) unwrap(each, members[0]);
  }

  const Tokens& tokens_;
  std::vector<Declaration> all_;
  const std::vector<ProbeStep>& steps_;
  std::vector<Edit>& edits_;
};

}  // namespace

Tokens member_names(const Tokens& tokens, const std::string& type) {
  Tokens names;
  for (const Declaration& each : declarations(tokens)) {
    if (each.function || tokens[each.name] != type) continue;
    for (const Member& member : members_of(tokens, each.body))
      names.push_back(member.declarator[0]);
  }
  return names;
}

void add_member_edits(const Tokens& tokens, const std::vector<ProbeStep>& steps,
                      std::vector<Edit>& edits) {
  MemberEditor(tokens, steps, edits).offer_all();
}

}  // namespace smallptcl::inline reduce
