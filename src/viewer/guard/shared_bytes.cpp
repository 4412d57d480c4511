#include "viewer/guard/shared_bytes.hpp"

#include <unistd.h>

#include <algorithm>

#include "worker/wire.hpp"

namespace smallptcl::inline viewer {
namespace {

/// Calls `read` or `write` until all the bytes have moved. False if they cannot.
bool transfer_all(auto move, int file, auto* bytes, std::size_t size) {
  while (size > 0) {
    const auto moved =
        move(file, bytes, static_cast<unsigned>(std::min<std::size_t>(size, 1U << 30)));
    if (moved <= 0) return false;
    bytes += moved;
    size -= static_cast<std::size_t>(moved);
  }
  return true;
}

bool overwrite(int file, std::initializer_list<std::string_view> parts) {
  lseek(file, 0, SEEK_SET);
  return std::ranges::all_of(parts, [&](std::string_view part) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given
    return transfer_all(::write, file, part.data(), part.size());
  });
}

/// Empty if the file is shorter.
std::string first_bytes(int file, std::size_t size) {
  std::string bytes(size, 0);
  lseek(file, 0, SEEK_SET);
  if (!transfer_all(::read, file, bytes.data(), size)) bytes.clear();
  return bytes;
}

}  // namespace

void SharedBytes::write(std::initializer_list<std::string_view> parts) const {
  Latest next{1 - latest().file};
  for (const std::string_view part : parts) next.size += part.size();
  if (overwrite(files_.at(next.file), parts)) overwrite(latest_file_, {encoded(next)});
}

std::string SharedBytes::read() const {
  const auto [file, size] = latest();
  return first_bytes(files_.at(file), size);
}

SharedBytes::Latest SharedBytes::latest() const {
  const std::string bytes = first_bytes(latest_file_, sizeof(Latest));
  return bytes.empty() ? Latest{} : decoded<Latest>(bytes);
}

}  // namespace smallptcl::inline viewer
