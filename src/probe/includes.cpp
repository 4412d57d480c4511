#include "probe/includes.hpp"

#include <algorithm>
#include <utility>

#include "probe/directive.hpp"
#include "util/files.hpp"
#include "util/hash.hpp"

namespace smallptcl::inline probe {
namespace {

/// What follows those words at the start of a line of the preprocessor's; none on any other line.
std::optional<std::string_view> after_hash(std::string_view line, std::string_view words) {
  line = trim(line);
  if (!line.starts_with('#') || !trim(line.substr(1)).starts_with(words)) return std::nullopt;
  return trim(trim(line.substr(1)).substr(words.size()));
}

/// Whether a block comment is open at the end of the line.
bool ends_in_comment(std::string_view line, bool open) {
  for (char quote = 0; !line.empty(); line.remove_prefix(std::min<std::size_t>(1, line.size()))) {
    if (quote != 0) {
      if (line[0] == quote) quote = 0;
      if (line[0] == '\\') line.remove_prefix(1);
    } else if (line.starts_with(open ? "*/" : "/*")) {
      open = !open;
      line.remove_prefix(1);
    } else if (!open && line.starts_with("//")) {
      break;
    } else if (!open && (line[0] == '"' || line[0] == '\'')) {
      quote = line[0];
    }
  }
  return open;
}

}  // namespace

std::string Includer::expanded(std::string_view line, const std::string& file,
                               std::uint32_t number) {
  const bool commented = std::exchange(in_comment_, ends_in_comment(line, in_comment_));
  const std::string_view quoted = after_hash(line, "include").value_or("");
  if (commented || !quoted.starts_with('"')) return std::string(line);
  const std::string path =
      path_beside(file, std::string(quoted.substr(1, quoted.find('"', 1) - 1)));
  const std::optional<std::string> bytes = options_.read(path);
  if (!bytes) return std::string(line);
  const std::string text = plain_lines(*bytes, path);
  // Its own guard would leave nothing of a file that includes itself.
  if (std::ranges::count(open_, text) > 0) return in_comment_ ? "/*\n" : "\n";
  bytes_ += text.size() + 1024;
  if (bytes_ > max_probe_file_bytes || open_.size() == 200)
    throw bad_input("{}:{}: the includes are over 32 MiB, or 200 deep", file, number);

  const bool opens_comment = std::exchange(in_comment_, false);
  open_.push_back(text);
  std::string body = "#line 1\n";
  bool once = false;
  for_each_line(text, [&](std::string_view own, std::uint32_t own_number) {
    const bool pragma = after_hash(own, "pragma") == "once";
    once = once || pragma;
    body += pragma || directive_in(own) ? "\n" : expanded(own, path, own_number);
  });
  open_.pop_back();
  in_comment_ = opens_comment;
  if (once)
    body = fmt::format("#ifndef ONCE_{0}\n#define ONCE_{0}\n{1}#endif\n", Hash().add(text).hex(),
                       body);
  return opens_comment ? fmt::format("{}#line {}\n/*\n", body, number)
                       : fmt::format("{}#line {}\n", body, number + 1);
}

}  // namespace smallptcl::inline probe
