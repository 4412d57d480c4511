// One file that stands for several probes, which differ only in some words.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace smallptcl::inline probe {

struct FamilyMember {
  std::string suffix;  ///< for the name, such as "-int"
  std::string text;    ///< with the file's line numbers
};

/// A probe's text for each row of the file's @family. A file without one is its own only member,
/// and has no suffix. Throws bad_input.
std::vector<FamilyMember> members_of(std::string_view text, const std::string& file);

}  // namespace smallptcl::inline probe
