#pragma once

#include <vector>

#include "viewer/ui/screen.hpp"
#include "viewer/ui/session.hpp"

struct GLFWwindow;

namespace smallptcl::inline viewer {

/// Turns the window's keys and mouse into changes of the session. Make it before the panel, which
/// then passes every event on.
class Controls {
 public:
  Controls(GLFWwindow* window, Session& session);
  Controls(const Controls&) = delete;
  Controls& operator=(const Controls&) = delete;

  /// Acts on the events since the last call, but for those that the panel wants. They wait for
  /// this call because only then does the panel know what the pointer is over. False if there
  /// were none.
  bool act(const Placement& placement, bool panel_has_mouse, bool panel_has_keys);

 private:
  struct Event {
    enum class Kind { key, character, press, release, motion, wheel } kind;
    int code = 0;
    double x = 0, y = 0;
  };

  static void queue(GLFWwindow* window, const Event& event);
  void on_key(int key);
  void on_character(int character);
  void on_pointer(const Event& event, const Placement& placement, bool panel_has_mouse);
  void select_next(bool forward);
  void nudge(Vec3 direction);

  Session& session_;
  std::vector<Event> events_;
  double x_ = 0, y_ = 0;  ///< the pointer, in the window's coordinates
  int held_ = -1;         ///< the button that went down over the picture
  double press_x_ = 0, press_y_ = 0;
  bool dragged_ = false;
};

}  // namespace smallptcl::inline viewer
