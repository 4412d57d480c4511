#include "diagnose/own_kernel.hpp"

#include <bit>
#include <filesystem>
#include <set>

#include "diagnose/kernel_text.hpp"
#include "probe/directive.hpp"
#include "probe/library.hpp"
#include "util/files.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// Each directive's words, with those of its continuation lines.
std::vector<Tokens> directives_in(const std::string& text) {
  std::vector<std::string> lines;
  for (const std::string& line : split(text, '\n')) {
    const std::optional<std::string_view> words = directive_in(line);
    if (words && words->starts_with('+') && !lines.empty()) {
      lines.back() += fmt::format(" {}", words->substr(1));
    } else if (words) {
      lines.emplace_back(*words);
    }
  }
  std::vector<Tokens> directives;
  for (const std::string& line : lines) {
    if (Tokens words = tokenize(line); words.size() > 1) directives.push_back(std::move(words));
  }
  return directives;
}

std::uint64_t work_items(const Tokens& launch) {
  const std::vector<std::size_t> clause = uses(launch, "global", skip(launch, 2));
  std::uint64_t items = 1;
  if (clause.empty()) return items;
  for (const std::string& side : split(launch[clause[0] + 1], 'x'))
    items *= parse_number<std::uint32_t>(side).value_or(1);
  return items;
}

/// A declaration for each output that has none, as "out uint 0*16".
std::vector<std::string> missing_buffers(const std::string& text) {
  const std::vector<Tokens> directives = directives_in(text);
  std::set<std::string> declared;
  for (const Tokens& words : directives) {
    if (words[0] == "expect" || words[0] == "output") return {};
    if (words[0] == "buffer" || words[0] == "image") declared.insert(words[1]);
  }
  const KernelText kernel(text);
  std::vector<std::string> missing;
  for (const Tokens& words : directives) {
    if (words[0] != "launch" || words.size() < 5) continue;
    std::size_t position = 0;
    for (const Span argument : pieces(words, {3, skip(words, 2) - 1}, ",")) {
      const Pointee pointee = kernel.pointee(words[1], position++);
      const std::string& name = words[argument.first];
      if (argument.size() == 1 && is_name(name) && pointee.type && pointee.writable &&
          declared.insert(name).second) {
        missing.push_back(fmt::format("{} {} 0*{}", name, to_string(*pointee.type),
                                      work_items(words) * std::bit_ceil(pointee.width)));
      }
    }
  }
  return missing;
}

}  // namespace

Probe load_own_kernel(const std::string& file,
                      const std::function<void(const std::string&)>& tell) {
  std::error_code absent;
  if (!std::filesystem::is_regular_file(file, absent)) return load_probe(file);  // it says why not
  std::string text = plain_lines(read_file(file, max_probe_file_bytes), file);
  const std::vector<std::string> missing = missing_buffers(text);
  if (missing.empty()) return load_probe(file, true);
  for (const std::string& buffer : missing) {
    tell(fmt::format("an output is not declared, so it is taken to be `// @buffer {}`", buffer));
    text += fmt::format("// @buffer {}\n", buffer);
  }
  Probe probe = parse_probe(text, file, {read_if_there, true});
  probe.from_user = true;
  return probe;
}

}  // namespace smallptcl::inline diagnose
