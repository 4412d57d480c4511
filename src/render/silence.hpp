#pragma once

#include <algorithm>
#include <optional>

namespace smallptcl::inline render {

/// Tells a device that may hang from one that is merely slow, by the pauses between its answers.
class Silence {
 public:
  /// Its first answer may include a build, so only what follows that one is measured.
  void begin_pass(double now) {
    if (has_answered_) since_ = now;
  }
  void hear(double now) {
    longest_ = std::max(longest_, now - since_.value_or(now));
    since_ = now;
    has_answered_ = true;
  }
  void end_pass() { since_.reset(); }

  /// Whether it has now been silent for over two seconds, and ten times as long as ever before.
  bool is_unusual(double now) const {
    return now - since_.value_or(now) > std::max(2.0, 10 * longest_);
  }

 private:
  std::optional<double> since_;
  double longest_ = 0;
  bool has_answered_ = false;
};

}  // namespace smallptcl::inline render
