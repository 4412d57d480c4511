#include "viewer/viewer.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <csignal>
#include <cstdlib>
#include <tuple>
#include <utility>

#include "util/interrupt.hpp"
#include "viewer/tracing_thread.hpp"
#include "viewer/ui/controls.hpp"
#include "viewer/ui/overlay.hpp"
#include "viewer/ui/panel.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline viewer {
namespace {

/// After the window has gone, a wait that is any longer is explained.
constexpr double silent_wait = 3;

/// Makes the ICD loader show this process that one driver. Call it before any thread starts.
void show_only(const Driver& driver) {
  // It is too late to preload anything. A driver that needs it will list no device here.
  for (const auto& [name, value] : environment_for({driver.library})) {
#ifdef _WIN32
    _putenv_s(name.c_str(), value.c_str());
#else
    setenv(name.c_str(), value.c_str(), 1);
#endif
  }
}

/// A picture of fixed size that is larger than the monitor is shown smaller.
double share_that_fits(const ViewerSettings& settings) {
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  if (!settings.fixed_size() || monitor == nullptr) return 1;
  int width = 0;
  int height = 0;
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &width, &height);
  if (width <= 0 || height <= 0) return 1;
  return std::min({1.0, 1.0 * width / settings.view.width, 1.0 * height / settings.view.height});
}

/// The main thread's part: events in, frames out.
class Viewer {
 public:
  Viewer(const ViewerSettings& settings, const GlWindow& window, Session& session)
      : settings_(settings),
        window_(window.get()),
        session_(session),
        controls_(window_, session),
        overlay_(window_),
        panel_(session, settings.device_info().name),
        tracing_(settings, window, session.request()) {}

  ViewerOutcome run() {
    glfwSwapInterval(1);
    glfwShowWindow(window_);
    while (!should_close()) {
      draw_frame();
      // The panel needs a few frames to follow an event; otherwise only news wakes this thread.
      glfwWaitEventsTimeout(since_input_.seconds() < 0.3 || session_.request().moving ? 0.02
                                                                                      : 0.25);
    }
    glfwHideWindow(window_);
    wait_for_tracing();
    ViewerOutcome outcome = tracing_.take_outcome();
    if (!outcome.speed.empty()) {
      outcome.speed +=
          fmt::format("; a swap takes {:.2f} ms", 1e3 * swap_seconds_ / std::max(swaps_, 1));
    }
    if (const std::optional<DriverError> hang = tracing_.hang())
      settings_.listener.hung(outcome, *hang);
    return outcome;
  }

 private:
  bool should_close() {
    const bool asked =
        std::exchange(session_.quitting, false) || glfwWindowShouldClose(window_) != 0;
    const bool useless = tracing_.hang() && !session_.request().touched;
    const bool forced = tracing_.ended() || interrupted() || useless;
    if (!asked && !forced) return false;
    if (session_.keep_edits() || forced || std::exchange(warned_, true)) return true;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    session_.shows_panel = true;
    session_.notify(
        {session_.notice().text + "; save the scene elsewhere, or quit again to lose the edits",
         true});
    return false;
  }

  void draw_frame() {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(window_, &width, &height);
    if (!settings_.fixed_size() && width > 0 && height > 0) {
      session_.resize(std::min<std::uint32_t>(width, largest_side_),
                      std::min<std::uint32_t>(height, largest_side_));
    }
    int units_across = 0;
    int units_down = 0;
    glfwGetWindowSize(window_, &units_across, &units_down);
    const View& view = session_.order().view;
    const Placement placement(std::max(units_across, 1), std::max(units_down, 1), view.width,
                              view.height);

    overlay_.begin_frame();
    if (controls_.act(placement, overlay_.wants_mouse(), overlay_.wants_keys())) since_input_ = {};
    panel_.lay_out(tracing_.status(), placement);
    tracing_.slot().take([&](const FinishedTexture& frame) { screen_.absorb(frame); });
    exchange_news();

    screen_.draw(width, height);
    overlay_.draw();
    const Stopwatch watch;
    glfwSwapBuffers(window_);
    swap_seconds_ += watch.seconds();
    ++swaps_;
  }

  void exchange_news() {
    for (const SaveRequest& request : session_.take_image_saves()) tracing_.save(request);
    const ViewRequest request = session_.request();
    // Before the driver meets it; but writing out a large scene would hold up a drag.
    const std::tuple state(request.order.serial, request.exposure,
                           session_.history().unsaved_edits);
    if ((!request.moving || session_.scene().spheres.size() < 1000) &&
        std::exchange(kept_state_, state) != state)
      settings_.listener.on_session(request, session_.history());
    tracing_.request(request);
    for (const Notice& notice : tracing_.take_notices()) session_.notify(notice);
  }

  /// Only the timeout tells a hung driver from a busy one, so closing does not shorten it.
  void wait_for_tracing() {
    tracing_.close();
    const Stopwatch waiting;
    bool explained = !settings_.device;
    while (!tracing_.ended() && !tracing_.hang()) {
      tracing_.slot().take([](const FinishedTexture&) {});
      exchange_news();
      if (waiting.seconds() > silent_wait && !std::exchange(explained, true)) {
        std::signal(SIGINT, SIG_DFL);
        settings_.listener.tell(fmt::format(
            "waiting for the driver, which counts as hung after {:g} s; Ctrl-C leaves with no "
            "verdict and no picture",
            settings_.timeout));
      }
      glfwWaitEventsTimeout(0.05);
    }
    exchange_news();
  }

  const ViewerSettings& settings_;
  GLFWwindow* window_;
  Session& session_;
  std::uint32_t largest_side_ = largest_texture_side();
  Controls controls_;
  Overlay overlay_;
  Panel panel_;
  Screen screen_;
  TracingThread tracing_;
  Stopwatch since_input_;
  bool warned_ = false;  ///< that the edits could not be saved
  std::tuple<std::uint64_t, double, bool> kept_state_{1, settings_.exposure,
                                                      session_.history().unsaved_edits};
  double swap_seconds_ = 0;
  int swaps_ = 0;
};

}  // namespace

ViewerOutcome run_viewer(const ViewerSettings& settings) {
  if (settings.device) show_only(settings.device->driver);
  const View& view = settings.view;
  std::unique_ptr<Glfw> glfw;
  std::unique_ptr<GlWindow> window;
  try {
    glfw = std::make_unique<Glfw>();
    const double share = share_that_fits(settings);
    const auto side = [&](std::uint32_t pixels) {
      return std::max(static_cast<int>(pixels * share), 1);
    };
    window = std::make_unique<GlWindow>(*glfw, "smallptcl", side(view.width), side(view.height),
                                        !settings.fixed_size());
  } catch (const DriverError& error) {
    throw bad_input("{}; to render without a window, give -o out.png and no --window",
                    error.what());
  }
  if (std::max(view.width, view.height) > largest_texture_side()) {
    throw bad_input("this display shows at most {} pixels a side; give -o out.png and no --window",
                    largest_texture_side());
  }
  catch_interrupts();
  Session session(settings);
  return Viewer(settings, *window, session).run();
}

}  // namespace smallptcl::inline viewer
