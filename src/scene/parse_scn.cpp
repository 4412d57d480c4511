// SmallptGPU's format. Its own reader is fscanf, so a statement may share a line or span several.
#include <array>
#include <cmath>
#include <numbers>

#include "scene/flaw.hpp"
#include "scene/load.hpp"
#include "util/text.hpp"

namespace smallptcl::inline scene {
namespace {

constexpr double scn_plane_height = std::numbers::pi / 4;
constexpr double scn_ray_start = 0.1;

bool is_keyword(std::string_view word) {
  if (word.empty() || word.front() < 'A') return false;  // spares numbers the copy
  const std::string lower = lower_case(word);
  return lower == "camera" || lower == "size" || lower == "sphere";
}

std::optional<double> to_number(std::string_view word) {
  if (word.starts_with('+') && !word.starts_with("+-")) word.remove_prefix(1);
  return parse_number<double>(word);
}

/// Why a word that stands where a number or a keyword could is neither.
std::string why_unexpected(std::string_view word, bool starts_line) {
  const std::string lower = lower_case(word);
  if (lower == "maxdepth" || lower.starts_with("defaultsigma")) {
    return quoted_word(word) + " belongs to the ocltoys grammar; only SmallptGPU 1.6's is read";
  }
  if (word.find(',') != std::string_view::npos) {
    return quoted_word(word) + " has a comma: write a decimal point, and blanks between numbers";
  }
  if (starts_line)
    return "unknown keyword " + quoted_word(word) + ": expected camera, size or sphere";
  return quoted_word(word) + " is not a number in range";
}

struct Statement {
  std::size_t line = 0;
  std::array<double, 11> numbers{};

  Vec3 vector(std::size_t at) const { return {numbers[at], numbers[at + 1], numbers[at + 2]}; }
};

class Statements {
 public:
  Statements(std::string_view text, std::string name, std::size_t first_line)
      : rest_(without_byte_order_mark(text)), name_(std::move(name)), line_(first_line) {
    advance();
    if (!word_.empty() && !is_keyword(word_))
      throw bad_line(name_, line_, why_unexpected(word_, true));
  }

  bool finished() const { return word_.empty(); }

  /// The next statement, which must be `keyword` and `count` numbers, described by `fields`.
  Statement read(std::string_view keyword, std::size_t count, std::string_view fields) {
    if (lower_case(word_) != keyword) {
      throw bad_line(name_, line_,
                     fmt::format("expected '{}', found {}", keyword,
                                 finished() ? "the end of the file" : quoted_word(word_)));
    }
    Statement statement{.line = line_};
    std::size_t found = 0;
    for (advance(); !finished() && !is_keyword(word_); advance(), ++found) {
      const std::optional<double> number = to_number(word_);
      if (!number) throw bad_line(name_, line_, why_unexpected(word_, starts_line_));
      if (found < count) statement.numbers[found] = *number;
    }
    if (found != count) {
      throw bad_line(name_, statement.line,
                     fmt::format("'{}' takes {} number{} ({}), not {}", keyword, count,
                                 count == 1 ? "" : "s", fields, found));
    }
    return statement;
  }

 private:
  static bool is_blank(char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); }

  /// Moves to the next word, past blanks and # comments. The end keeps the last word's line.
  void advance() {
    std::size_t breaks = 0;
    for (bool in_comment = false; !rest_.empty(); rest_.remove_prefix(1)) {
      const char letter = rest_.front();
      const bool ends_line = letter == '\n' || (letter == '\r' && !rest_.starts_with("\r\n"));
      in_comment = (in_comment || letter == '#') && !ends_line;
      if (ends_line) ++breaks;
      if (!in_comment && !is_blank(letter)) break;
    }
    std::size_t size = 0;
    while (size < rest_.size() && !is_blank(rest_[size]) && rest_[size] != '#') ++size;
    word_ = rest_.substr(0, size);
    rest_.remove_prefix(size);
    starts_line_ = breaks > 0;
    if (size > 0) line_ += breaks;
  }

  std::string_view rest_;
  std::string_view word_;
  std::string name_;
  std::size_t line_;
  bool starts_line_ = true;
};

Camera read_camera(Statements& statements, const std::string& name) {
  const Statement camera = statements.read("camera", 6, "eye and target");
  const Camera result{.position = camera.vector(0),
                      .direction = camera.vector(3) - camera.vector(0),
                      .plane_height = scn_plane_height,
                      .ray_start = scn_ray_start};
  if (const auto flaw = find_flaw(result)) throw bad_line(name, camera.line, flaw->cause);
  return result;
}

Sphere to_sphere(const Statement& sphere, const std::string& name) {
  const double surface = sphere.numbers[10];
  if (surface != 0 && surface != 1 && surface != 2) {
    throw bad_line(
        name, sphere.line,
        fmt::format("material must be 0 (diffuse), 1 (mirror) or 2 (glass), not {}", surface));
  }
  return {.centre = sphere.vector(1),
          .radius = sphere.numbers[0],
          .material = {.surface = static_cast<Surface>(static_cast<int>(surface)),
                       .albedo = sphere.vector(7),
                       .emission = sphere.vector(4)}};
}

/// The spheres from here to the end of the text.
std::vector<Sphere> read_spheres(Statements& statements, const std::string& name,
                                 const Camera& camera) {
  std::vector<Sphere> spheres;
  std::vector<std::size_t> lines;
  while (!statements.finished()) {
    const Statement sphere =
        statements.read("sphere", 11, "radius, centre, emission, albedo and material");
    spheres.push_back(to_sphere(sphere, name));
    lines.push_back(sphere.line);
    if (const auto cause = count_flaw(static_cast<double>(spheres.size())))
      throw bad_line(name, sphere.line, *cause);
  }
  if (const auto flaw = find_flaw(spheres, camera)) {
    throw bad_line(name, lines[flaw->sphere.value_or(0)], flaw->cause);
  }
  return spheres;
}

}  // namespace

std::vector<Sphere> parse_sphere_lines(std::string_view text, const std::string& name,
                                       std::size_t first_line, const Camera& camera) {
  Statements statements(text, name, first_line);
  return read_spheres(statements, name, camera);
}

Scene parse_scn(std::string_view text, const std::string& name) {
  require_text(text, name);
  Statements statements(text, name, 1);
  Scene scene{
      .name = name, .camera = read_camera(statements, name), .light_sampling = LightSampling::on};

  const Statement size = statements.read("size", 1, "how many spheres follow");
  const double count = size.numbers[0];
  if (count != std::floor(count) || count < 0) {
    throw bad_line(name, size.line, fmt::format("size must be a count of spheres, not {}", count));
  }
  if (const auto cause = count_flaw(count)) throw bad_line(name, size.line, *cause);

  scene.spheres = read_spheres(statements, name, scene.camera);
  if (static_cast<double>(scene.spheres.size()) != count) {
    throw bad_line(
        name, size.line,
        fmt::format("size is {}, but the count of spheres is {}", count, scene.spheres.size()));
  }
  return scene;
}

}  // namespace smallptcl::inline scene
