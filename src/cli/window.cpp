#include "cli/window.hpp"

#ifdef SMALLPTCL_WINDOW
#include <cstdlib>

#include "util/output.hpp"
#include "util/text.hpp"
#include "viewer/guard/crash_guard.hpp"

namespace smallptcl::inline cli {
namespace {

void print_field(std::string_view name, std::string_view value) {
  print_out("{}: {}\n", name, printable_line(value));
}

void report(const ViewerOutcome& outcome, const Conclude& conclude) {
  if (!outcome.speed.empty()) tell(outcome.speed);
  if (!outcome.texels.empty()) print_field("texels", outcome.texels);
  if (outcome.rendering) conclude(*outcome.rendering);
  if (outcome.failure) std::rethrow_exception(outcome.failure);
}

/// Runs no destructor and no exit handler, since those would wait for the driver.
[[noreturn]] void exit_after_hang(const ViewerOutcome& outcome, const DriverError& hang,
                                  const Conclude& conclude) {
  try {
    report(outcome, conclude);
  } catch (const std::exception& error) {
    tell(error.what());
  }
  tell(hang.what());
  std::_Exit(static_cast<int>(hang.status()));
}

}  // namespace

void show_window(const WindowRequest& request, const Conclude& conclude) {
  const auto hung = [&](const ViewerOutcome& outcome, const DriverError& hang) {
    exit_after_hang(outcome, hang, conclude);
  };
  ViewerSettings settings{
      .device = request.device.one(),
      .scene = request.scene,
      .view = request.picture.view,
      .method = request.picture.method(),
      .goal = request.samples,
      .keeps_picture = request.has_outputs,
      .with_variance = request.with_variance,
      .timeout = request.timeout,
      .exposure = request.exposure,
      .listener = {[](Presentation path) { print_field("present", to_string(path)); }, tell, hung,
                   request.on_update}};
  for (const Presentation path :
       {Presentation::texture, Presentation::buffer, Presentation::readback}) {
    if (request.present == to_string(path)) settings.forced_path = path;
  }
  // A mistyped variant is refused before any window opens.
  settings.method.resolve(settings.device_info(), PackedScene{});
  print_field("device", settings.device_info().name);

  guard_against_crashes(settings, conclude);
  report(run_viewer(settings), conclude);
  if (!settings.crash.empty()) throw DriverError(Verdict::crash, settings.crash);
}

}  // namespace smallptcl::inline cli
#else
void smallptcl::cli::show_window(const WindowRequest&,
                                 const std::function<void(const Rendering&)>&) {
  throw bad_input(
      "this program was built without a window (SMALLPTCL_WINDOW=OFF); give -o out.png and no "
      "--window");
}
#endif
