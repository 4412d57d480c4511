#include "probe/family.hpp"

#include <algorithm>

#include "probe/directive.hpp"
#include "probe/probe.hpp"

namespace smallptcl::inline probe {
namespace {

struct TableRow {
  std::string directive, text;
  std::uint32_t line = 0;

  std::vector<std::string> cells() const {
    std::vector<std::string> all = split(" " + text + " ", ';');
    for (std::string& cell : all) cell = std::string(trim(cell));
    return all;
  }
};

/// Takes the table's rows out of the text, and leaves their lines empty.
std::vector<TableRow> take_table(std::string& text) {
  std::vector<TableRow> rows;
  std::string others;
  bool in_row = false;
  for_each_line(text, [&](std::string_view line, std::uint32_t number) {
    const std::string_view words = directive_in(line).value_or("");
    const std::string name(words.substr(0, words.find_first_of(" \t")));
    const bool begins = name == "family" || name == "member" || name == "full-member";
    in_row = begins || (in_row && name == "+");
    if (begins) rows.push_back({name, "", number});
    if (in_row) rows.back().text += words.substr(name.size());
    others += in_row ? "\n" : line;
  });
  text = std::move(others);
  return rows;
}

std::string substituted(std::string_view text, const std::vector<std::string>& names,
                        const std::vector<std::string>& values, const std::string& file) {
  std::string result;
  for (std::size_t mark = 0; (mark = text.find('$')) != std::string_view::npos;) {
    result += text.substr(0, mark);
    const std::string_view name = leading_name(text.substr(mark + 1));
    std::size_t end = mark + 1 + name.size();
    if (text.substr(end).starts_with('$')) ++end;
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      throw bad_input("{}:{}: {} is no column of the @family", file,
                      std::ranges::count(result, '\n') + 1, quoted_word(name));
    }
    result += values[found - names.begin()];
    if (result.size() > max_probe_file_bytes) throw bad_input("{}: a member is over 32 MiB", file);
    text.remove_prefix(end);
  }
  return result.append(text);
}

}  // namespace

std::vector<FamilyMember> members_of(std::string_view text, const std::string& file) {
  constexpr std::size_t most_members = 256;
  std::string body = plain_lines(text, file);
  const std::vector<TableRow> rows = take_table(body);
  if (rows.empty()) return {{"", body}};
  if (rows.size() < 2 || rows.size() > most_members + 1 || rows[0].directive != "family" ||
      std::ranges::count(rows, "family", &TableRow::directive) > 1) {
    throw bad_input("{}:{}: a file has one @family, and then from 1 to {} of @member", file,
                    rows[0].line, most_members);
  }
  const std::vector<std::string> names = rows[0].cells();
  std::vector<FamilyMember> members;
  for (const TableRow& row : std::span(rows).subspan(1)) {
    const std::vector<std::string> values = row.cells();
    if (values.size() != names.size()) {
      throw bad_input("{}:{}: @member: {} values are given for {}; part them with ';'", file,
                      row.line, values.size(), names.size());
    }
    const std::string suffix = "-" + values[0];
    if (values[0].empty() || suffix.find_first_of(" \t/*?") != std::string::npos ||
        std::ranges::count(members, suffix, &FamilyMember::suffix) > 0) {
      throw bad_input("{}:{}: @member: the first value names it, so it is one word of its own",
                      file, row.line);
    }
    members.push_back({suffix, substituted(body, names, values, file) +
                                   (row.directive == "member" ? "" : "// @full\n")});
  }
  return members;
}

}  // namespace smallptcl::inline probe
