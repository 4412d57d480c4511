#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "util/error.hpp"

namespace smallptcl::inline util {

/// A file's bytes. Throws bad_input if it cannot be read or holds more than `max_bytes`.
std::string read_file(const std::string& path, std::size_t max_bytes);

/// Up to `count` bytes from a file's start; none if it cannot be read. A pipe would lose them.
std::string read_start(const std::string& path, std::size_t count);

/// Runs `step`, and puts the file's name before the Error that it throws.
template <class Step>
auto naming_file(const std::string& path, Step step) {
  try {
    return step();
  } catch (const Error& error) {
    throw bad_input("{}: {}", path, error.what());
  }
}

/// Whether the path is a device, a pipe or a name such as /dev/stdout, which must not be replaced.
bool is_stream(const std::string& path);

/// Throws bad_input unless write_file() could write `path` now. Leaves nothing behind.
void require_writable(const std::string& path);

/// Notes that the user gave this file to be read, and gives its path.
std::string protect_input(const std::string& path);

/// As require_writable() for each path that is not empty, and also throws if two of them are one
/// file, or one is a protected input.
void require_outputs(const std::vector<std::string>& paths);

/// Throws bad_input unless files could be written in `folder`, once any missing part of it is made.
void require_writable_folder(const std::string& folder);

/// Makes the folder and those above it, if they are missing. Throws bad_input.
void make_folder(const std::filesystem::path& folder);

/// Writes the file whole or not at all: an older file stays until the new one is complete.
/// A symbolic link is followed, and a device or pipe is written in place. Throws bad_input.
void write_file(const std::string& path, std::string_view bytes);

/// Opens the null device in place of a closed standard input, output or error. Otherwise the next
/// file or pipe would get its number, and with it what the program prints.
void fill_closed_streams();

/// The path of `name`, taken from the folder of `file`.
std::string path_beside(const std::string& file, const std::string& name);

/// The file name's extension in lower case, with its dot; empty if it has none.
std::string extension_of(const std::string& path);

}  // namespace smallptcl::inline util
