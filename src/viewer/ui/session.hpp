#pragma once

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "util/stopwatch.hpp"
#include "viewer/messages.hpp"
#include "viewer/ui/navigation.hpp"
#include "viewer/viewer.hpp"

namespace smallptcl::inline viewer {

/// What the user has chosen and made. A change that is not valid changes nothing, and leaves a
/// notice of why.
class Session {
 public:
  explicit Session(const ViewerSettings& settings);

  const Scene& scene() const { return *order_.scene; }
  const PictureRequest& order() const { return order_; }
  Viewpoint viewpoint() const { return {scene().camera, distance_}; }
  ViewRequest request() const;
  SessionHistory history() const { return {touched_, order_.altered, unsaved_edits_}; }

  void restart();
  void resize(std::uint32_t width, std::uint32_t height);
  void look(const Viewpoint& viewpoint);
  /// Replaces the selected sphere.
  void edit(const Sphere& sphere);
  void choose(const Method& method);
  void open(const std::string& name_or_path);
  void set_marking(bool marking);
  bool marking() const { return marking_; }

  /// Asks for the picture to be saved under `image_name`.
  void save_image();
  /// Those asked for since the last call.
  std::vector<SaveRequest> take_image_saves() { return std::exchange(image_saves_, {}); }
  void save_scene() { save_scene_as(scene_name, "saved "); }
  /// Saves the scene if a sphere has been edited since it was last saved. False if that fails.
  bool keep_edits();

  void notify(const Notice& notice);
  const Notice& notice() const { return notice_; }

  double exposure = 0;
  bool paused = false, shows_panel = true, shows_help = false, quitting = false;
  std::optional<std::size_t> selected;
  std::string image_name, scene_name;

 private:
  void save_scene_as(const std::string& path, const std::string& words);
  void adopt(Scene scene);
  void change(Scene scene);
  void attempt(const std::function<void()>& action);

  const ViewerSettings& settings_;
  PictureRequest order_;
  double distance_ = 1;
  bool marking_ = false, touched_ = false, unsaved_edits_ = false;
  Stopwatch since_change_;
  std::vector<SaveRequest> image_saves_;
  Notice notice_;
};

}  // namespace smallptcl::inline viewer
