#pragma once

#include <charconv>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace smallptcl::inline util {

/// ASCII letters in lower case, whatever the locale.
std::string lower_case(std::string_view text);

std::string_view trim(std::string_view text);

/// The letters, digits and underscores at the front of `text`.
std::string_view leading_name(std::string_view text);

/// The non-empty pieces between separators.
std::vector<std::string> split(std::string_view text, char separator);

/// Such as "1 fault" or "2 faults".
std::string counted(std::uint64_t count, std::string_view noun);

std::string join(const std::vector<std::string>& pieces, std::string_view separator);

/// The same for what `text_of` makes of each item.
template <class Range, class TextOf>
std::string join(const Range& items, std::string_view separator, TextOf text_of) {
  std::vector<std::string> pieces;
  pieces.reserve(items.size());
  for (const auto& item : items) pieces.emplace_back(std::invoke(text_of, item));
  return join(pieces, separator);
}

/// Whether `pattern` matches all of `text`; `*` stands for any run and `?` for any one character.
bool glob_matches(std::string_view pattern, std::string_view text);

/// `text` with control characters other than newline and tab spelled \xNN, so that a driver's or
/// a file's words cannot steer a terminal.
std::string printable(std::string_view text);

/// As printable(), with newlines and tabs spelled out too.
std::string printable_line(std::string_view text);

/// A word of a file, quoted for a message and cut short if it is long.
std::string quoted_word(std::string_view word);

/// What follows UTF-8's byte-order mark, if the text has one.
std::string_view without_byte_order_mark(std::string_view text);

/// A file's text without a byte-order mark, and with every line ending in LF. Throws bad_input,
/// naming `file`, if it holds a zero byte.
std::string plain_lines(std::string_view text, const std::string& file);

/// One word of a shell command, in printable ASCII if it holds what would steer a terminal.
std::string shell_word(std::string_view word);

/// The words as one shell command.
std::string shell_command(const std::vector<std::string>& words);

/// Such as "1:02:03".
std::string hours_minutes_seconds(double seconds);

/// The bytes of a plain value.
template <class T>
std::string bytes_of(const T& value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

/// The bytes of a vector's or an array's elements.
template <class Range>
std::string_view bytes_in(const Range& range) {
  return {reinterpret_cast<const char*>(range.data()), range.size() * sizeof range[0]};
}

/// The number that all of `text` spells, if it fits T.
template <class T>
std::optional<T> parse_number(std::string_view text) {
  T value{};
  const char* end = text.data() + text.size();
  // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): `end` carries the size
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc{} || stop != end) return std::nullopt;
  return value;
}

}  // namespace smallptcl::inline util
