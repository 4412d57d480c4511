#include "viewer/ui/session.hpp"

#include "image/file.hpp"
#include "scene/load.hpp"
#include "viewer/saving.hpp"

namespace smallptcl::inline viewer {
namespace {

/// Longer than the pauses within a drag, or between the repeats of a held key.
constexpr double stillness_seconds = 0.15;

}  // namespace

Session::Session(const ViewerSettings& settings)
    : settings_(settings), order_{.serial = 1, .view = settings.view, .method = settings.method} {
  exposure = settings.exposure;
  adopt(settings.scene);
  touched_ = settings.history.touched;
  order_.altered = settings.history.altered;
  unsaved_edits_ = settings.history.unsaved_edits;
}

ViewRequest Session::request() const {
  const bool moving = order_.serial > 1 && since_change_.seconds() < stillness_seconds;
  return {order_, exposure, paused, moving, marking_, touched_};
}

void Session::restart() {
  ++order_.serial;
  touched_ = true;
  since_change_ = {};
  if (notice_.bad) notice_ = {};
}

void Session::resize(std::uint32_t width, std::uint32_t height) {
  if (width == order_.view.width && height == order_.view.height) return;
  order_.view.width = width;
  order_.view.height = height;
  // A window manager resizes too, so this is no sign that anyone is watching.
  ++order_.serial;
  since_change_ = {};
}

void Session::look(const Viewpoint& viewpoint) {
  attempt([&] {
    Scene changed = scene();
    changed.camera = viewpoint.camera;
    change(std::move(changed));
    distance_ = viewpoint.distance;
  });
}

void Session::edit(const Sphere& sphere) {
  if (!selected) return;
  Scene changed = scene();
  changed.spheres.at(*selected) = sphere;
  attempt([&] {
    change(std::move(changed));
    unsaved_edits_ = true;
  });
}

void Session::choose(const Method& method) {
  attempt([&] {
    method.resolve(settings_.device_info(), PackedScene{});
    order_.method = method;
    ++order_.setup;
    restart();
  });
}

void Session::open(const std::string& name_or_path) {
  attempt([&] {
    Scene opened = load_scene(name_or_path);
    if (!keep_edits()) return;
    adopt(std::move(opened));
    ++order_.setup;
    restart();
  });
}

void Session::set_marking(bool marking) {
  marking_ = marking;
  if (!marking) return;
  ++order_.setup;
  restart();  // so that every sample in the picture has been compared
}

void Session::save_image() {
  attempt([&] {
    require_image_path(unused_name(image_name));
    image_saves_.push_back({request().holding(), image_name});
    notice_ = {"saving at the end of this pass"};
  });
}

void Session::save_scene_as(const std::string& path, const std::string& words) {
  attempt([&] {
    notify({words + smallptcl::save_scene(scene(), path)});
    unsaved_edits_ = false;
  });
}

bool Session::keep_edits() {
  if (unsaved_edits_) save_scene_as(default_name(scene(), ".toml"), "saved the edited scene as ");
  return !unsaved_edits_;
}

void Session::notify(const Notice& notice) {
  notice_ = notice;
  settings_.listener.tell(notice.text);
}

void Session::adopt(Scene scene) {
  distance_ = Viewpoint::of(scene).distance;
  image_name = default_name(scene, ".png");
  scene_name = default_name(scene, ".toml");
  selected.reset();
  order_.scene = std::make_shared<const Scene>(std::move(scene));
  order_.altered = false;
}

void Session::change(Scene scene) {
  validate(scene);
  order_.scene = std::make_shared<const Scene>(std::move(scene));
  order_.altered = true;
  restart();
}

void Session::attempt(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    // A drag repeats its error at every step.
    if (notice_.text != error.what()) notify({error.what(), true});
  }
}

}  // namespace smallptcl::inline viewer
