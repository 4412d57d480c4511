#include "viewer/crash_guard.hpp"

#ifdef __linux__
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <csignal>
#include <cstring>

#include "scene/load.hpp"
#include "util/text.hpp"
#include "viewer/saving.hpp"
#include "worker/wire.hpp"

namespace smallptcl::inline viewer {
namespace {

/// Bytes that outlive the child that wrote them. A write that is cut short leaves the one before.
class SharedBytes {
 public:
  SharedBytes()
      : files_{memfd_create("kept", MFD_CLOEXEC), memfd_create("kept", MFD_CLOEXEC)},
        state_(mmap(nullptr, sizeof(State), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1,
                    0)) {
    if (state_ == MAP_FAILED || std::ranges::min(files_) < 0)
      throw HostError("cannot share memory with the window");
  }

  void write(std::initializer_list<std::string_view> parts) const {
    State& state = *static_cast<State*>(state_);
    const int other = 1 - state.latest;
    off_t size = 0;
    for (const std::string_view part : parts) {
      // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size is given
      if (pwrite(files_.at(other), part.data(), part.size(), size) != std::ssize(part)) return;
      size += std::ssize(part);
    }
    state.sizes.at(other) = size;
    state.latest = other;
  }

  std::string read() const {
    const State& state = *static_cast<State*>(state_);
    std::string bytes(state.sizes.at(state.latest), 0);
    return pread(files_.at(state.latest), bytes.data(), bytes.size(), 0) == std::ssize(bytes)
               ? bytes
               : "";
  }

 private:
  struct State {
    std::atomic<int> latest;
    std::array<std::size_t, 2> sizes;
  };
  std::array<int, 2> files_;
  void* state_;
};

struct KeptSession {
  std::string name, scene, variant;
  View view;
  double exposure = 0;
  bool fast_math = false;
  SessionHistory history;
  auto fields() { return std::tie(name, scene, variant, view, exposure, fast_math, history); }
};

struct Kept {
  SharedBytes session, film, path;
};

/// Which picture a film belongs to.
std::string key_of(const PackedScene& scene, const Method& method) {
  return fmt::format("{} {} {}\n", digest_of(scene), method.variant, method.fast_math);
}

void keep_in(const Kept& kept, ViewerListener& listener) {
  listener.presenting = [kept, shown = listener.presenting](Presentation path) {
    kept.path.write({bytes_of(path)});
    shown(path);
  };
  listener.on_session = [kept](const ViewRequest& request, const SessionHistory& history) {
    const PictureRequest& order = request.order;
    kept.session.write(
        {encoded(KeptSession{order.scene->name, to_toml(*order.scene), order.method.variant,
                             order.view, request.exposure, order.method.fast_math, history})});
  };
  listener.on_film = [kept](const RenderSetup& setup, const Film& film) {
    kept.film.write(
        {key_of(setup.scene, setup.method), bytes_of(film.samples), bytes_in(film.pixels)});
  };
}

void restore(const Kept& kept, ViewerSettings& settings) {
  if (const std::string bytes = kept.session.read(); !bytes.empty()) {
    const auto session = decoded<KeptSession>(bytes);
    settings.scene = parse_toml(session.scene, session.name);
    settings.view = session.view;
    settings.method = {session.variant, session.fast_math};
    settings.exposure = session.exposure;
    settings.history = session.history;
  }
  const PackedScene scene = pack(settings.scene, settings.view);
  const std::string bytes = kept.film.read();
  const std::string key = key_of(scene, settings.method);
  settings.film = {};
  if (!bytes.starts_with(key)) return;
  std::string_view rest = std::string_view(bytes).substr(key.size());
  settings.film = Film(scene.whole_image(), scene.quantum);
  decode(rest, settings.film.samples);
  take_bytes(rest, settings.film.pixels.data(), bytes_in(settings.film.pixels).size());
}

std::atomic<pid_t> window_process = 0;

extern "C" void pass_on(int signal) { kill(window_process, signal); }

/// The signal of its crash; none in the child.
std::optional<int> run_child() {
  const pid_t parent = getpid();
  constexpr std::array requests{SIGINT, SIGTERM, SIGHUP};
  const pid_t child = fork();
  if (child < 0) throw HostError("cannot start the window's process");
  if (child == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(1);
    return std::nullopt;
  }
  window_process = child;
  std::array<void (*)(int), requests.size()> before{};
  std::ranges::transform(requests, before.begin(),
                         [](int request) { return std::signal(request, pass_on); });
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
  if (WIFEXITED(status)) _exit(WEXITSTATUS(status));
  for (std::size_t i = 0; i < requests.size(); ++i) std::signal(requests.at(i), before.at(i));
  if (std::ranges::count(requests, WTERMSIG(status)) > 0) std::raise(WTERMSIG(status));
  return WTERMSIG(status);
}

}  // namespace

void guard_against_crashes(ViewerSettings& settings,
                           const std::function<void(const Rendering&)>& conclude) {
  const Kept kept;
  keep_in(kept, settings.listener);
  while (const std::optional<int> signal = run_child()) {
    restore(kept, settings);
    const std::string bytes = kept.path.read();
    kept.path.write({});
    const Presentation path = bytes.empty() ? Presentation::readback : decoded<Presentation>(bytes);
    const bool by_driver = path != Presentation::readback && *signal != SIGKILL;
    const std::string cause =
        fmt::format("the window's process died of signal {} ({})", *signal, strsignal(*signal));
    if (by_driver)
      settings.crash = fmt::format("the driver crashed on the {} path: {}", to_string(path), cause);
    if (by_driver && !settings.forced_path) {
      settings.first_path =
          path == Presentation::texture ? Presentation::buffer : Presentation::readback;
      settings.listener.tell(fmt::format("{}; the window opens again at {} spp", settings.crash,
                                         settings.film.samples));
      continue;
    }
    if (settings.history.unsaved_edits)
      settings.listener.tell("saved the edited scene as " +
                             save_scene(settings.scene, default_name(settings.scene, ".toml")));
    if (settings.film.samples > 0) {
      const PackedScene scene = pack(settings.scene, settings.view);
      const Variant variant = settings.method.resolve(settings.device_info(), scene);
      conclude(to_rendering(
          settings.film,
          notes_on(scene, settings.method.math_name(variant), settings.device_info().name), {}));
    }
    if (settings.crash.empty()) throw HostError(cause);
    throw DriverError(Verdict::crash, settings.crash);
  }
}

}  // namespace smallptcl::inline viewer
#else
void smallptcl::viewer::guard_against_crashes(ViewerSettings&,
                                              const std::function<void(const Rendering&)>&) {}
#endif
