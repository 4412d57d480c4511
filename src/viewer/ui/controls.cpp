#include "viewer/ui/controls.hpp"

#include <GLFW/glfw3.h>

#include <numbers>

namespace smallptcl::inline viewer {
namespace {

constexpr double key_turn = 2 * std::numbers::pi / 180;
constexpr double key_step = 0.02;    // of the picture's span
constexpr double drag_turn = 2;      // radians for a drag over the picture's height
constexpr double wheel_share = 0.9;  // of the way ahead that one notch leaves
constexpr double click_slack = 3;    // that the pointer may move in a click

}  // namespace

Controls::Controls(GLFWwindow* window, Session& session) : session_(session) {
  using enum Event::Kind;
  glfwGetCursorPos(window, &x_, &y_);
  glfwSetWindowUserPointer(window, this);
  glfwSetKeyCallback(window, [](GLFWwindow* source, int code, int, int action, int) {
    if (action != GLFW_RELEASE) queue(source, {key, code});
  });
  glfwSetCharCallback(window, [](GLFWwindow* source, unsigned code) {
    queue(source, {character, static_cast<int>(code)});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* source, int button, int action, int keys) {
    // Shift stands in for a second button.
    queue(source, {action == GLFW_PRESS ? press : release,
                   (keys & GLFW_MOD_SHIFT) != 0 ? GLFW_MOUSE_BUTTON_RIGHT : button});
  });
  glfwSetCursorPosCallback(
      window, [](GLFWwindow* source, double x, double y) { queue(source, {motion, 0, x, y}); });
  glfwSetScrollCallback(
      window, [](GLFWwindow* source, double x, double y) { queue(source, {wheel, 0, x, y}); });
}

void Controls::queue(GLFWwindow* window, const Event& event) {
  std::vector<Event>& events = static_cast<Controls*>(glfwGetWindowUserPointer(window))->events_;
  // Each change copies the scene, and a mouse may report a thousand times a second.
  if (event.kind == Event::Kind::motion && !events.empty() && events.back().kind == event.kind) {
    events.pop_back();
  }
  events.push_back(event);
}

bool Controls::act(const Placement& placement, bool panel_has_mouse, bool panel_has_keys) {
  const std::vector<Event> events = std::exchange(events_, {});
  for (const Event& event : events) {
    if (event.kind == Event::Kind::key) {
      if (!panel_has_keys) on_key(event.code);
    } else if (event.kind == Event::Kind::character) {
      if (!panel_has_keys) on_character(event.code);
    } else {
      on_pointer(event, placement, panel_has_mouse);
    }
  }
  return !events.empty();
}

void Controls::on_key(int key) {
  const auto turn = [&](double right, double up) {
    session_.look(session_.viewpoint().turned(right * key_turn, up * key_turn));
  };
  // clang-format off
  switch (key) {
    case GLFW_KEY_LEFT: return turn(-1, 0);
    case GLFW_KEY_RIGHT: return turn(1, 0);
    case GLFW_KEY_UP: return turn(0, 1);
    case GLFW_KEY_DOWN: return turn(0, -1);
    case GLFW_KEY_PAGE_UP: return turn(0, 0.25);
    case GLFW_KEY_PAGE_DOWN: return turn(0, -0.25);
    case GLFW_KEY_TAB: session_.shows_panel = !session_.shows_panel; return;
    case GLFW_KEY_ESCAPE: session_.quitting = true; return;
    default: return;
  }
  // clang-format on
}

void Controls::on_character(int character) {
  const auto move = [&](double right, double up, double ahead) {
    const Viewpoint viewpoint = session_.viewpoint();
    const double step = key_step * viewpoint.span();
    session_.look(viewpoint.moved(right * step, up * step, ahead * step));
  };
  // clang-format off
  switch (character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character) {
    case 'w': return move(0, 0, 1);
    case 's': return move(0, 0, -1);
    case 'a': return move(-1, 0, 0);
    case 'd': return move(1, 0, 0);
    case 'r': return move(0, 1, 0);
    case 'f': return move(0, -1, 0);
    case '+': return select_next(true);
    case '-': return select_next(false);
    case '4': return nudge({-1, 0, 0});
    case '6': return nudge({1, 0, 0});
    case '8': return nudge({0, 0, -1});
    case '2': return nudge({0, 0, 1});
    case '9': return nudge({0, 1, 0});
    case '3': return nudge({0, -1, 0});
    case ' ': return session_.restart();
    case 'p': return session_.save_image();
    case 'm': return session_.set_marking(!session_.marking());
    case 'h': session_.shows_help = !session_.shows_help; return;
    default: return;
  }
  // clang-format on
}

void Controls::on_pointer(const Event& event, const Placement& placement, bool panel_has_mouse) {
  using enum Event::Kind;
  if (event.kind == wheel && !panel_has_mouse) {
    session_.look(session_.viewpoint().approached(std::pow(wheel_share, event.y)));
  } else if (event.kind == press && !panel_has_mouse) {
    held_ = event.code;
    press_x_ = x_;
    press_y_ = y_;
    dragged_ = false;
  } else if (event.kind == release) {
    if (held_ == GLFW_MOUSE_BUTTON_LEFT && !dragged_) {
      session_.selected = sphere_at(session_.scene(), placement.spot_at(x_, y_));
    }
    held_ = -1;
  } else if (event.kind == motion) {
    const double right = (event.x - std::exchange(x_, event.x)) / placement.height;
    const double up = (std::exchange(y_, event.y) - event.y) / placement.height;
    dragged_ = dragged_ || std::hypot(x_ - press_x_, y_ - press_y_) > click_slack;
    if (held_ < 0 || !dragged_) return;
    // Either way, the scene follows the pointer.
    const Viewpoint from = session_.viewpoint();
    session_.look(held_ == GLFW_MOUSE_BUTTON_LEFT
                      ? from.orbited(right * drag_turn, up * drag_turn)
                      : from.moved(-right * from.span(), -up * from.span(), 0));
  }
}

void Controls::select_next(bool forward) {
  const std::size_t count = session_.scene().spheres.size();
  const std::size_t from = session_.selected.value_or(forward ? count - 1 : 0);
  session_.selected = (from + (forward ? 1 : count - 1)) % count;
}

void Controls::nudge(Vec3 direction) {
  const std::size_t index = session_.selected.value_or(0);
  session_.selected = index;
  Sphere sphere = session_.scene().spheres[index];
  sphere.centre = sphere.centre + direction * (key_step * session_.viewpoint().span() / 2);
  session_.edit(sphere);
}

}  // namespace smallptcl::inline viewer
