// Reading the TOML files of data/.
#pragma once

#include <toml++/toml.h>

#include <string>
#include <vector>

namespace smallptcl::inline triage {

using DataEntry = toml::node_view<const toml::node>;

/// Empty if it is missing.
inline std::string text_in(DataEntry entry) { return entry.value_or(std::string()); }

/// Of one text or a list of them.
inline std::vector<std::string> texts_in(DataEntry entry) {
  std::vector<std::string> texts;
  if (entry.is_string()) texts.push_back(text_in(entry));
  for (std::size_t i = 0; entry[i]; ++i) texts.push_back(text_in(entry[i]));
  return texts;
}

}  // namespace smallptcl::inline triage
