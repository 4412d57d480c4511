#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <algorithm>
#include <span>

#include "scene/flaw.hpp"
#include "util/text.hpp"

namespace smallptcl::inline scene {

inline constexpr std::string_view comma_advice = " (if that is a decimal comma, write a point)";

/// A table of the file whose keys are all known. Keys match in any letter case.
class TomlFields {
 public:
  using Keys = std::span<const std::string_view>;

  TomlFields(const std::string& file, const toml::node& node, std::string_view what, Keys keys)
      : file_(file), node_(node), what_(what), keys_(keys) {
    if (!node.is_table()) throw error(node, fmt::format("{} must be a table", what));
    for (const auto& [written, value] : *node.as_table()) {
      std::string key = lower_case(written.str());
      if (key == "center") key = "centre";
      if (slot(key) == keys.size()) {
        throw error(value, fmt::format("unknown key {} in {}, which takes {}",
                                       quoted_word(written.str()), what, fmt::join(keys, ", ")));
      }
      if (find(key)) throw error(value, fmt::format("{} is given twice in {}", key, what));
      values_.at(slot(key)) = &value;
    }
  }

  const toml::node* find(std::string_view key) const {
    return slot(key) < keys_.size() ? values_.at(slot(key)) : nullptr;
  }

  const toml::node& get(std::string_view key) const {
    if (const toml::node* value = find(key)) return *value;
    throw error(node_, fmt::format("{} has no {}", what_, key));
  }

  double number(std::string_view key) const { return to_number(get(key), key); }

  Vec3 vector(std::string_view key) const {
    const toml::array* list = get(key).as_array();
    if (!list || list->size() != 3) {
      throw error(key, fmt::format("{} must be a list of three numbers{}", key,
                                   list && list->size() > 3 ? comma_advice : ""));
    }
    return {to_number((*list)[0], key), to_number((*list)[1], key), to_number((*list)[2], key)};
  }

  /// Red, green and blue, or one number for all three; black if absent.
  Vec3 colour(std::string_view key) const {
    if (!find(key)) return {};
    return get(key).is_number() ? Vec3{1, 1, 1} * number(key) : vector(key);
  }

  const std::string& text(std::string_view key) const {
    if (const auto* value = get(key).as_string()) return value->get();
    throw error(key, fmt::format("{} must be a word in quotes", key));
  }

  /// The enumerator that the value spells; the first if absent.
  template <class Enum>
  Enum choice(std::string_view key, const Spellings& spellings) const {
    if (!find(key)) return {};
    const auto match = std::ranges::find(spellings, lower_case(get(key).value_or("")));
    if (match != spellings.end()) return static_cast<Enum>(match - spellings.begin());
    throw error(key, fmt::format(R"({} must be one of "{}")", key, fmt::join(spellings, "\", \"")));
  }

  void refuse_both(std::string_view key, std::string_view other) const {
    if (find(key) && find(other)) {
      throw error(other, fmt::format("give {} or {}, not both", key, other));
    }
  }

  /// An error at the key's line, or at the table's if the key is absent.
  Error error(std::string_view key, std::string_view cause) const {
    return error(find(key) ? get(key) : node_, cause);
  }

 private:
  std::size_t slot(std::string_view key) const {
    return std::ranges::find(keys_, key) - keys_.begin();
  }

  Error error(const toml::node& at, std::string_view cause) const {
    return bad_line(file_, std::max<std::size_t>(at.source().begin.line, 1), cause);
  }

  double to_number(const toml::node& value, std::string_view key) const {
    if (const auto* real = value.as_floating_point()) return real->get();
    if (const auto* whole = value.as_integer()) return static_cast<double>(whole->get());
    throw error(value, fmt::format("{} holds something other than a number", key));
  }

  const std::string& file_;
  const toml::node& node_;
  std::string_view what_;
  Keys keys_;
  std::array<const toml::node*, 7> values_{};
};

}  // namespace smallptcl::inline scene
