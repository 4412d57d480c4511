#pragma once

#include <span>
#include <string_view>

namespace smallptcl::inline util {

/// A text file of data/, kernels/, probes/, scenes/, shaders/ or templates/, in the program.
struct EmbeddedFile {
  std::string_view path;  ///< from the project's root, such as "scenes/cornell.toml"
  std::string_view text;
};

/// Every embedded file, sorted by path.
std::span<const EmbeddedFile> embedded_files();

/// The text of a file that is known to be embedded.
std::string_view embedded_text(std::string_view path);

}  // namespace smallptcl::inline util
