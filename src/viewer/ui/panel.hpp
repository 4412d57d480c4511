#pragma once

#include <string>

#include "viewer/ui/screen.hpp"
#include "viewer/ui/session.hpp"

namespace smallptcl::inline viewer {

/// The widgets that show the status and change the session.
class Panel {
 public:
  Panel(Session& session, std::string device_name);

  /// Call it within the overlay's frame.
  void lay_out(const ViewerStatus& status, const Placement& placement);

 private:
  void facts(const ViewerStatus& status);
  void picture(const ViewerStatus& status);
  void kernel(const ViewerStatus& status);
  void sphere(std::size_t index);
  void saving();

  Session& session_;
  std::string device_name_;
  std::string typed_scene_, typed_variant_;
};

}  // namespace smallptcl::inline viewer
