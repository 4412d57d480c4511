#include "util/files.hpp"

#include <filesystem>
#include <random>

#include "image/file.hpp"
#include "support/catch.hpp"

using namespace smallptcl;
namespace fs = std::filesystem;

namespace {

/// An empty folder for the length of a test.
class Folder {
 public:
  Folder() { fs::create_directory(root_); }
  ~Folder() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
  }
  std::string path(const std::string& name) const { return (root_ / name).string(); }
  auto entries() const { return std::distance(fs::directory_iterator(root_), {}); }

 private:
  fs::path root_ = fs::temp_directory_path() / ("files-" + std::to_string(std::random_device{}()));
};

}  // namespace

TEST_CASE_METHOD(Folder, "a file is replaced whole and keeps its permissions") {
  write_file(path("a"), "the older and longer text");
  const fs::perms private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(path("a"), private_file);
  write_file(path("a"), "new");
  CHECK(read_file(path("a"), 3) == "new");
  CHECK(fs::status(path("a")).permissions() == private_file);
  CHECK(entries() == 1);
  CHECK_THROWS_WITH(read_file(path("a"), 2), ContainsSubstring("larger than the limit"));
}

TEST_CASE_METHOD(Folder, "writing follows a symbolic link") {
  fs::create_symlink("target", path("link"));
  write_file(path("link"), "text");
  CHECK(fs::is_symlink(path("link")));
  CHECK(read_file(path("target"), 4) == "text");
}

TEST_CASE_METHOD(Folder, "checking an output path changes nothing") {
  write_file(path("old.png"), "kept");
  fs::create_directory(path("folder.png"));
  require_image_path(path("old.png"));
  require_image_path(path("new.EXR"));
  CHECK_THROWS_WITH(require_image_path(path("a.jpg")), ContainsSubstring("must end in .png"));
  CHECK_THROWS_WITH(require_image_path(path("no/a.png")), ContainsSubstring("cannot write"));
  CHECK_THROWS_WITH(require_image_path(path("folder.png")), ContainsSubstring("a folder"));
  CHECK(read_file(path("old.png"), 4) == "kept");
  CHECK(entries() == 2);
}

TEST_CASE_METHOD(Folder, "an image's extension chooses its format, and its content tells it") {
  const auto [name, start] = GENERATE(table<std::string, std::string>(
      {{"a.PNG", "\x89PNG"}, {"a.ppm", "P6\n"}, {"a.Pfm", "PF\n"}, {"a.exr", "v/1\x01"}}));
  save_image(black_image(3, 2), path(name));
  CHECK(read_file(path(name), 1000).starts_with(start));
  fs::rename(path(name), path("renamed"));
  CHECK(load_image(path("renamed")).width == 3);
}

TEST_CASE_METHOD(Folder, "an unreadable image is named in the message") {
  write_file(path("text.png"), "no picture");
  CHECK_THROWS_WITH(load_image(path("text.png")), ContainsSubstring("text.png: not a PNG"));
  CHECK_THROWS_WITH(load_image(path("absent.png")), ContainsSubstring("absent.png"));
  CHECK_THROWS_WITH(load_image(path("")), ContainsSubstring("cannot read"));
}

TEST_CASE_METHOD(Folder, "a PNG records its exposure exactly") {
  const auto [stops, note] = GENERATE(table<double, std::string>(
      {{2, "+2.00"}, {-0.07, "-0.07"}, {0.001, "+0.001"}, {0.004, "+0.004"}}));
  save_image(black_image(3, 2), path("a.png"), stops);
  CHECK(load_image(path("a.png")).notes.at("exposure") == note);
}
