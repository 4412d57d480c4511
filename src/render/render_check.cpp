#include "render/render_check.hpp"

#include <fmt/core.h>

#include "compare/statistics.hpp"
#include "render/engine.hpp"

namespace smallptcl::inline render {
namespace {

/// Every pixel counts its own samples, which shows lost work anywhere in the image.
std::string wrong_count(const Film& film, bool exact, double risk) {
  if (!exact) {
    const auto counts = judge_counts(film, risk);
    return counts && counts->first == Verdict::fail ? counts->second : "";
  }
  for (std::size_t i = 0; i < film.pixels.size(); ++i) {
    if (film.pixels[i].count == film.samples) continue;
    return fmt::format("pixel ({}, {}) does not hold the samples that were asked for",
                       i % film.region.width, i / film.region.width);
  }
  return {};
}

}  // namespace

RenderCheck::RenderCheck(const PackedScene& scene, const Variant& variant, bool on_device)
    : exact_(variant.exact()) {
  if (on_device) spot_check_.emplace(scene, oracle_for(variant), exact_);
}

std::string RenderCheck::check(const Film& film, double device_seconds) {
  // The shares 1 / (n (n + 1)) add up to one however long the render lasts. Two tests split each.
  const auto number = static_cast<double>(++checks_);
  const double risk = false_failure_risk / (number * (number + 1)) / 2;
  std::string wrong = wrong_count(film, exact_, risk);
  if (wrong.empty() && spot_check_) wrong = spot_check_->check(film, device_seconds, risk);
  return wrong;
}

}  // namespace smallptcl::inline render
