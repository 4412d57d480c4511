#pragma once

#include <string>

#include "viewer/ui/screen.hpp"
#include "viewer/ui/session.hpp"

namespace smallptcl {

/// The widgets that show the status and change the session.
class Panel {
 public:
  Panel(Session& session, std::string device_name);

  /// Call it within the overlay's frame.
  void lay_out(const Status& status, const Placement& placement);

 private:
  void facts(const Status& status);
  void picture(const Status& status);
  void kernel(const Status& status);
  void sphere(std::size_t index);
  void saving();

  Session& session_;
  std::string device_name_;
  std::string typed_scene_, typed_variant_;
};

}  // namespace smallptcl
