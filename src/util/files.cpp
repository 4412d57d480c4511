#include "util/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <random>
#include <set>

#include "util/error.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline util {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
constexpr const char* new_file_mode = "wb";  // msvcrt.dll refuses "x"
#else
constexpr const char* new_file_mode = "wbx";
#endif

const Stopwatch since_start;

struct FileCloser {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, FileCloser>;

Error cannot_write(const std::string& path, std::string_view cause) {
  return bad_input("cannot write {}: {}", path, cause);
}

/// Where a chain of symbolic links ends, whether or not a file is there yet.
fs::path follow_links(fs::path path) {
  std::error_code error;
  for (int hop = 0; hop < 40 && fs::is_symlink(path, error); ++hop) {
    path = path.parent_path() / fs::read_symlink(path, error);
  }
  return path;
}

/// A file that takes the target's place on commit(), and otherwise vanishes.
class TemporaryFile {
 public:
  /// Messages call it `shown`.
  TemporaryFile(const std::string& path, std::string shown)
      : shown_(std::move(shown)), target_(follow_links(path)) {
    std::error_code error;
    const fs::file_status status = fs::status(target_, error);
    if (!fs::status_known(status)) throw cannot_write(shown_, error.message());
    if (fs::is_directory(status) || !target_.has_filename()) {
      throw cannot_write(shown_, "it names a folder");
    }
    if (fs::exists(status) && access(path.c_str(), W_OK) != 0) fail();
    temporary_ = target_.parent_path() / fmt::format(".smallptcl-{:08x}", std::random_device{}());
    file_.reset(std::fopen(temporary_.string().c_str(), new_file_mode));
    if (!file_) fail();
    if (fs::exists(status)) fs::permissions(temporary_, status.permissions(), error);
  }
  ~TemporaryFile() {
    file_.reset();
    std::error_code ignored;
    fs::remove(temporary_, ignored);
  }

  void commit(std::string_view bytes) {
    if (std::fwrite(bytes.data(), 1, bytes.size(), file_.get()) != bytes.size()) fail();
#ifndef _WIN32
    // Otherwise a machine that hangs could keep the new name without the new bytes. A short run
    // has too little to lose for the wait.
    if (since_start.seconds() > 10 && std::fflush(file_.get()) == 0) fsync(fileno(file_.get()));
    if (std::ferror(file_.get()) != 0) fail();
#endif
    if (std::fclose(file_.release()) != 0) fail();
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) throw cannot_write(shown_, error.message());
  }

 private:
  [[noreturn]] void fail() const { throw cannot_write(shown_, std::strerror(errno)); }

  std::string shown_;
  fs::path target_;
  fs::path temporary_;
  File file_;
};

/// The number of the open file that a path such as /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(fs::path path) {
  std::error_code error;
  for (int hop = 0; hop < 40; ++hop, path = path.parent_path() / fs::read_symlink(path, error)) {
    if (fs::equivalent(fs::absolute(path, error).parent_path(), "/dev/fd", error))
      return parse_number<int>(path.filename().string());
    if (!fs::is_symlink(path, error)) break;
  }
  return std::nullopt;
}

std::mutex inputs_mutex;
std::set<std::string> inputs;

}  // namespace

bool is_stream(const std::string& path) {
  std::error_code error;
  return fs::is_other(path, error) || (fs::exists(path, error) && descriptor_named(path));
}

std::string read_file(const std::string& path, std::size_t max_bytes) {
  const auto too_large = [&] {
    return bad_input("{}: the file is larger than the limit of {} bytes", path, max_bytes);
  };
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) throw bad_input("cannot read {}: {}", path, std::strerror(errno));
  std::error_code unsized;
  if (fs::file_size(path, unsized) > max_bytes && !unsized) throw too_large();

  std::string bytes;
  std::array<char, 65536> block{};
  while (!std::feof(file.get()) && !std::ferror(file.get())) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (bytes.size() + count > max_bytes) throw too_large();
    bytes.append(block.data(), count);
  }
  if (std::ferror(file.get())) throw bad_input("cannot read {}: {}", path, std::strerror(errno));
  return bytes;
}

std::string read_start(const std::string& path, std::size_t count) {
  const File file(std::fopen(path.c_str(), "rb"));
  std::string start(count, 0);
  start.resize(file ? std::fread(start.data(), 1, count, file.get()) : 0);
  return start;
}

void require_writable(const std::string& path) {
  if (!is_stream(path)) const TemporaryFile trial(path, path);
}

std::string protect_input(const std::string& path) {
  const std::lock_guard lock(inputs_mutex);
  inputs.insert(path);
  return path;
}

void require_outputs(const std::vector<std::string>& paths) {
  std::error_code error;
  const auto place = [&](const std::string& path) {
    return fs::weakly_canonical(fs::absolute(follow_links(path), error), error);
  };
  const std::lock_guard lock(inputs_mutex);
  std::set<fs::path> taken;
  for (const std::string& input : inputs) taken.insert(place(input));
  for (const std::string& path : paths) {
    if (path.empty() || is_stream(path)) continue;
    require_writable(path);
    if (!taken.insert(place(path)).second)
      throw bad_input("{} is named twice, and one would replace the other", path);
  }
}

void require_writable_folder(const std::string& folder) {
  std::error_code error;
  fs::path existing = fs::absolute(folder, error);
  while (!fs::exists(fs::symlink_status(existing, error)) && existing.has_relative_path()) {
    existing = existing.parent_path();
  }
  if (!fs::is_directory(existing, error)) throw bad_input("{} is not a folder", existing.string());
  const TemporaryFile trial((existing / "trial").string(), folder);
}

void make_folder(const fs::path& folder) {
  require_writable_folder(folder.string());
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw bad_input("cannot make the folder {}: {}", folder.string(), error.message());
}

void write_file(const std::string& path, std::string_view bytes) {
  if (!is_stream(path)) return TemporaryFile(path, path).commit(bytes);
  // Opened anew, a log that the shell has opened would be written from its start.
  const std::optional<int> number = descriptor_named(path);
  const int own = number ? dup(*number) : 0;
  if (own < 0) throw cannot_write(path, std::strerror(errno));
  const File file(number ? fdopen(own, "wb") : std::fopen(path.c_str(), "wb"));
  if (!file || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) != bytes.size() ||
      std::fflush(file.get()) != 0) {
    if (number == STDOUT_FILENO && errno == EPIPE) return;
    throw cannot_write(path, std::strerror(errno));
  }
}

void fill_closed_streams() {
#ifndef _WIN32
  int number = 0;
  while ((number = open("/dev/null", O_RDWR)) >= 0 && number <= STDERR_FILENO) continue;
  if (number >= 0) close(number);
#endif
}

std::string path_beside(const std::string& file, const std::string& name) {
  return (fs::path(file).parent_path() / name).generic_string();
}

std::string extension_of(const std::string& path) {
  return lower_case(fs::path(path).extension().string());
}

}  // namespace smallptcl::inline util
