#include "viewer/guard/crash_guard.hpp"

#include "scene/load.hpp"
#include "util/text.hpp"
#include "viewer/guard/shared_bytes.hpp"
#include "viewer/guard/window_process.hpp"
#include "viewer/saving.hpp"
#include "worker/wire.hpp"

namespace smallptcl::inline viewer {
namespace {

struct KeptSession {
  std::string name, scene, variant;
  View view;
  double exposure = 0;
  bool fast_math = false;
  SessionHistory history;
  auto fields() { return std::tie(name, scene, variant, view, exposure, fast_math, history); }
};

/// What the parent tells a child that follows a crash.
struct Reopening {
  std::string crash;
  Presentation path = Presentation::readback;
  auto fields() { return std::tie(crash, path); }
};

struct Kept {
  SharedBytes session, film, path, reopening;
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

void save_what_is_left(const ViewerSettings& settings, const Conclude& conclude) {
  if (settings.history.unsaved_edits)
    settings.listener.tell("saved the edited scene as " +
                           save_scene(settings.scene, default_name(settings.scene, ".toml")));
  if (settings.film.samples == 0) return;
  const PackedScene scene = pack(settings.scene, settings.view);
  const Variant variant = settings.method.resolve(settings.device_info(), scene);
  conclude(to_rendering(
      settings.film,
      notes_on(scene, settings.method.math_name(variant), settings.device_info().name), {}));
}

}  // namespace

void guard_against_crashes(ViewerSettings& settings, const Conclude& conclude) {
  const Kept kept;
  while (const std::optional<ProcessDeath> death = continue_in_child()) {
    restore(kept, settings);
    const std::string bytes = kept.path.read();
    kept.path.write({});
    const Presentation path = bytes.empty() ? Presentation::readback : decoded<Presentation>(bytes);
    const bool by_driver = path != Presentation::readback && !death->from_outside;
    const std::string cause = "the window's process " + death->how;
    if (by_driver)
      settings.crash = fmt::format("the driver crashed on the {} path: {}", to_string(path), cause);
    if (!by_driver || settings.forced_path) {
      save_what_is_left(settings, conclude);
      if (settings.crash.empty()) throw HostError(cause);
      throw DriverError(Verdict::crash, settings.crash);
    }
    kept.reopening.write({encoded(Reopening{settings.crash, path_below(path)})});
    settings.listener.tell(
        fmt::format("{}; the window opens again at {} spp", settings.crash, settings.film.samples));
  }

  if (const std::string bytes = kept.reopening.read(); !bytes.empty()) {
    const auto reopening = decoded<Reopening>(bytes);
    settings.crash = reopening.crash;
    settings.first_path = reopening.path;
    restore(kept, settings);
  }
  keep_in(kept, settings.listener);
}

}  // namespace smallptcl::inline viewer
