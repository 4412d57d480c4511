#include "viewer/ui/screen.hpp"

#include <glad/gl.h>

#include <array>

#include "util/embedded.hpp"

namespace smallptcl::inline viewer {
namespace {

void attach_shader(GLuint program, GLenum kind, std::string_view path) {
  const std::string source(embedded_text(path));
  const char* const text = source.c_str();
  const GLuint shader = glCreateShader(kind);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  glAttachShader(program, shader);
  glDeleteShader(shader);
}

GLint whole(double value) { return static_cast<GLint>(std::lround(value)); }

}  // namespace

Placement::Placement(double window_width, double window_height, std::uint32_t picture_width,
                     std::uint32_t picture_height)
    : centre_x(window_width / 2),
      centre_y(window_height / 2),
      height(std::min(window_height, window_width * picture_height / picture_width)),
      width(height * picture_width / picture_height) {}

Screen::Screen() : program_(glCreateProgram()) {
  attach_shader(program_, GL_VERTEX_SHADER, "shaders/cover.vert");
  attach_shader(program_, GL_FRAGMENT_SHADER, "shaders/frame.frag");
  glLinkProgram(program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(program_, GL_LINK_STATUS, &linked);
  if (linked != GL_TRUE) {
    std::array<char, 4096> log{};
    glGetProgramInfoLog(program_, log.size(), nullptr, log.data());
    throw Error(ExitStatus::nothing_tested,
                fmt::format("OpenGL refuses the window's shaders: {}", log.data()));
  }
  glGenVertexArrays(1, &vertex_array_);
  glGenFramebuffers(1, &framebuffer_);
}

Screen::~Screen() {
  glDeleteFramebuffers(1, &framebuffer_);
  glDeleteVertexArrays(1, &vertex_array_);
  glDeleteProgram(program_);
}

void Screen::absorb(const FinishedTexture& frame) {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  if (!picture_ || picture_->area() != frame.picture) {
    picture_ = std::make_unique<Texture>(frame.picture.width, frame.picture.height);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, picture_->name(),
                           0);
  }
  if (!frame.marks.empty()) {
    glActiveTexture(GL_TEXTURE1);
    if (!marks_ || !marks_->holds(frame.part)) {
      marks_ = std::make_unique<Texture>(frame.part.width, frame.part.height);
    }
    marks_->write(frame.part, frame.marks);
    glActiveTexture(GL_TEXTURE0);
  }
  // Binding anew is what makes another context's writes visible in this one.
  glBindTexture(GL_TEXTURE_2D, frame.texture);

  const auto uniform = [&](const char* name) { return glGetUniformLocation(program_, name); };
  glUseProgram(program_);
  glUniform1i(uniform("texels"), 0);
  glUniform1i(uniform("marks"), 1);
  glUniform1i(uniform("marked"), frame.marks.empty() ? 0 : 1);
  glUniform2i(uniform("size"), whole(frame.part.width), whole(frame.part.height));
  glUniform1i(uniform("rows"), whole(frame.rows));
  glViewport(0, 0, whole(frame.picture.width), whole(frame.picture.height));
  glBindVertexArray(vertex_array_);
  glDrawArrays(GL_TRIANGLES, 0, 3);
  glBindTexture(GL_TEXTURE_2D, 0);
  glFinish();
}

void Screen::draw(int width, int height) const {
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
  glClearColor(0, 0, 0, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  if (!picture_) return;
  const Region& area = picture_->area();
  const Placement place(width, height, area.width, area.height);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
  // The picture's first row is its top, and the window's is its bottom.
  glBlitFramebuffer(
      0, 0, whole(area.width), whole(area.height), whole(place.centre_x - place.width / 2),
      whole(place.centre_y + place.height / 2), whole(place.centre_x + place.width / 2),
      whole(place.centre_y - place.height / 2), GL_COLOR_BUFFER_BIT,
      whole(place.height) == whole(area.height) ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
}

}  // namespace smallptcl::inline viewer
