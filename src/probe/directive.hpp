#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "util/error.hpp"
#include "util/text.hpp"

namespace smallptcl::inline probe {

/// Calls visit(line, number) for each line of a text from plain_lines(), with its line end.
template <class Visit>
void for_each_line(std::string_view text, Visit visit) {
  for (std::uint32_t number = 1; !text.empty(); ++number) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    text.remove_prefix(line.size());
    visit(line, number);
  }
}

/// What follows the @ if the line is a directive.
std::optional<std::string_view> directive_in(std::string_view line);

/// The words of one `// @name ...` comment and its continuation lines, read from left to right.
/// Brackets and commas are words of their own. It refers to the text and the file's name.
class Directive {
 public:
  Directive(std::string_view file, std::uint32_t line, std::string_view name)
      : file_(file), line_(line), name_(name) {}

  /// Adds a line's worth of words.
  void extend(std::string_view text, std::uint32_t line);

  std::string_view name() const { return name_; }
  std::uint32_t line() const { return line_; }
  /// Takes all that follows the name, as it was written.
  const std::string& take_text() {
    next_ = words_.size();
    return text_;
  }

  bool done() const { return next_ == words_.size(); }
  /// The next word or a later one, or nothing past the end.
  std::string_view peek(std::size_t skipped = 0) const {
    return next_ + skipped < words_.size() ? words_[next_ + skipped].text : std::string_view();
  }
  /// Takes the next word if it is this one.
  bool accept(std::string_view word);
  void require(std::string_view word);
  void require_end();
  /// The next word; `wanted` names it if it is missing.
  std::string_view take(std::string_view wanted);
  std::uint32_t take_count(std::string_view wanted, std::uint32_t least, std::uint32_t most);
  /// From one to three whole numbers, such as 8x4, none below `least`.
  std::vector<std::uint64_t> take_shape(std::string_view wanted, std::uint32_t least);

  /// bad_input at the line of the word taken last.
  template <class... Args>
  Error error(fmt::format_string<Args...> format, Args&&... args) const {
    return bad_input("{}:{}: @{}: {}", file_, next_ == 0 ? line_ : words_[next_ - 1].line, name_,
                     fmt::format(format, std::forward<Args>(args)...));
  }

 private:
  struct Word {
    std::string_view text;
    std::uint32_t line;
  };

  std::string_view file_;
  std::uint32_t line_;
  std::string_view name_;
  std::string text_;
  std::vector<Word> words_;
  std::size_t next_ = 0;
};

}  // namespace smallptcl::inline probe
