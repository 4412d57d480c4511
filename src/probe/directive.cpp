#include "probe/directive.hpp"

#include <algorithm>

namespace smallptcl::inline probe {

std::optional<std::string_view> directive_in(std::string_view line) {
  line = trim(line);
  if (!line.starts_with("//")) return std::nullopt;
  line = trim(line.substr(2));
  return line.starts_with('@') ? std::optional(line.substr(1)) : std::nullopt;
}

void Directive::extend(std::string_view text, std::uint32_t line) {
  text = trim(text);
  if (!text_.empty()) text_ += ' ';
  text_ += text;
  while (!text.empty()) {
    const std::size_t length =
        std::clamp<std::size_t>(text.find_first_of(" \t(),"), 1, text.size());
    words_.push_back({text.substr(0, length), line});
    text = trim(text.substr(length));
  }
}

bool Directive::accept(std::string_view word) {
  if (done() || peek() != word) return false;
  ++next_;
  return true;
}

void Directive::require(std::string_view word) {
  const std::string_view found = take(quoted_word(word));
  if (found != word) throw error("expected '{}', not {}", word, quoted_word(found));
}

void Directive::require_end() {
  if (!done()) throw error("unexpected {}", quoted_word(take("")));
}

std::string_view Directive::take(std::string_view wanted) {
  if (done()) throw error("{} is missing", wanted);
  return words_[next_++].text;
}

std::uint32_t Directive::take_count(std::string_view wanted, std::uint32_t least,
                                    std::uint32_t most) {
  const std::string_view word = take(wanted);
  const auto count = parse_number<std::uint32_t>(word);
  if (!count || *count < least || *count > most) {
    throw error("{} must be from {} to {}, not {}", wanted, least, most, quoted_word(word));
  }
  return *count;
}

std::vector<std::uint64_t> Directive::take_shape(std::string_view wanted, std::uint32_t least) {
  const std::string_view word = take(wanted);
  const std::vector<std::string> pieces = split(word, 'x');
  std::vector<std::uint64_t> shape;
  for (const std::string& piece : pieces) {
    const auto number = parse_number<std::uint32_t>(piece);
    if (number && *number >= least) shape.push_back(*number);
  }
  if (shape.size() != pieces.size() || shape.size() > 3 || join(pieces, "x") != word) {
    throw error("{} must be one to three whole numbers from {} up, as in 8x4, not {}", wanted,
                least, quoted_word(word));
  }
  return shape;
}

}  // namespace smallptcl::inline probe
