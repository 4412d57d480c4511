#include "util/text.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "util/error.hpp"

namespace smallptcl::inline util {
namespace {

std::string escape_controls(std::string_view text, std::string_view kept) {
  std::string result;
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    if ((byte < 0x20 || byte == 0x7f) && kept.find(letter) == std::string_view::npos) {
      result += fmt::format("\\x{:02x}", byte);
    } else {
      result += letter;
    }
  }
  return result;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& letter : result) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return result;
}

std::string_view trim(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n\f\v";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string_view leading_name(std::string_view text) {
  return text.substr(
      0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789"));
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> pieces;
  while (!text.empty()) {
    const std::string_view piece = text.substr(0, text.find(separator));
    if (!piece.empty()) pieces.emplace_back(piece);
    text.remove_prefix(piece.size() < text.size() ? piece.size() + 1 : piece.size());
  }
  return pieces;
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string join(const std::vector<std::string>& pieces, std::string_view separator) {
  std::string result;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) result += separator;
    result += piece;
  }
  return result;
}

bool glob_matches(std::string_view pattern, std::string_view text) {
  std::size_t in_pattern = 0;
  std::size_t in_text = 0;
  std::size_t after_star = 0;  // 0 until a star is seen
  std::size_t star_reach = 0;
  while (in_text < text.size()) {
    const bool more = in_pattern < pattern.size();
    if (more && pattern[in_pattern] == '*') {
      after_star = ++in_pattern;
      star_reach = in_text;
    } else if (more && (pattern[in_pattern] == '?' || pattern[in_pattern] == text[in_text])) {
      ++in_pattern;
      ++in_text;
    } else if (after_star > 0) {
      in_pattern = after_star;
      in_text = ++star_reach;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == std::string_view::npos;
}

std::string printable(std::string_view text) { return escape_controls(text, "\n\t"); }

std::string printable_line(std::string_view text) { return escape_controls(text, ""); }

std::string_view without_byte_order_mark(std::string_view text) {
  return text.substr(text.starts_with("\xef\xbb\xbf") ? 3 : 0);
}

std::string plain_lines(std::string_view text, const std::string& file) {
  if (text.find('\0') != std::string_view::npos) {
    throw bad_input("{}:1: the file is binary or UTF-16; save it as UTF-8", file);
  }
  std::string plain;
  char previous = 0;
  for (const char letter : without_byte_order_mark(text)) {
    if (letter != '\n' || previous != '\r') plain += letter == '\r' ? '\n' : letter;
    previous = letter;
  }
  if (!plain.ends_with('\n')) plain += '\n';
  return plain;
}

std::string shell_command(const std::vector<std::string>& words) {
  return join(words, " ", shell_word);
}

std::string shell_word(std::string_view word) {
  constexpr std::string_view harmless = "abcdefghijklmnopqrstuvwxyz0123456789+,-./:=_";
  if (!word.empty() && lower_case(word).find_first_not_of(harmless) == std::string::npos) {
    return std::string(word);
  }
  const bool plain = printable_line(word) == word;
  std::string quoted = plain ? "'" : "$'";
  for (const char letter : word) {
    if (plain) {
      quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    } else if (harmless.find(letter) != std::string::npos) {
      quoted += letter;
    } else {
      quoted += fmt::format("\\{:03o}", static_cast<unsigned char>(letter));
    }
  }
  return quoted + "'";
}

std::string hours_minutes_seconds(double seconds) {
  const auto whole = static_cast<long long>(std::min(seconds, 1e12));
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

std::string quoted_word(std::string_view word) {
  constexpr std::size_t longest = 40;
  return fmt::format("'{}{}'", printable_line(word.substr(0, longest)),
                     word.size() > longest ? "..." : "");
}

}  // namespace smallptcl::inline util
