#include "viewer/present/fallback.hpp"

#include "interop/worker/sharing_test.hpp"

namespace smallptcl::inline viewer {
namespace {

/// For each stage of a trial, where missing it costs only the path and is no verdict.
constexpr double short_wait = 10;

Result try_path(const ViewerSettings& settings, Presentation path) {
  if (!settings.device) return {Verdict::unsupported, "the host traces without OpenCL"};
  const bool hurried = !settings.forced_path && short_wait < settings.timeout;
  Result trial = try_sharing(
      *settings.device,
      path == Presentation::texture ? Route::kernel_to_texture : Route::kernel_to_buffer,
      hurried ? short_wait : settings.timeout);
  if (hurried && trial.verdict == Verdict::timeout) {
    trial.detail += fmt::format(", or is only slow: --present {} waits longer", to_string(path));
  }
  return trial;
}

}  // namespace

PresenterFallback::PresenterFallback(const ViewerSettings& settings, Watchdog& watchdog)
    : settings_(settings),
      watchdog_(watchdog),
      path_(settings.forced_path.value_or(settings.first_path)) {}

std::unique_ptr<Presenter> PresenterFallback::open() {
  const std::optional<Device>& device = settings_.device;
  while (path_ != Presentation::readback) {
    const Result trial = try_path(settings_, path_);
    if (trial.verdict == Verdict::pass) break;
    give_up(trial.verdict, trial.detail);
  }
  const Deadline deadline{settings_.timeout, true};
  std::unique_ptr<Presenter> presenter =
      device && path_ != Presentation::readback
          ? make_sharing_presenter(*device, path_, deadline, watchdog_)
          : make_readback_presenter(device, deadline);
  settings_.listener.presenting(path_);
  return presenter;
}

void PresenterFallback::give_up(Verdict verdict, const std::string& cause) {
  if (settings_.forced_path || path_ == Presentation::readback) {
    exhausted_ = true;
    throw DriverError(verdict,
                      fmt::format("--present {} cannot work: {}", to_string(path_), cause));
  }
  settings_.listener.tell(
      refusals_.emplace_back(fmt::format("{} refused: {}", to_string(path_), cause)));
  path_ = path_below(path_);
}

}  // namespace smallptcl::inline viewer
