#include "tracer/covering.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <set>

namespace smallptcl::inline tracer {
namespace {

struct Setting {
  Axis axis;
  std::string_view choice;
  auto operator<=>(const Setting&) const = default;
};
using Pair = std::pair<Setting, Setting>;

/// The variant, or with masked materials if lanes need them; none if that is not enough.
std::optional<Variant> mended(const Variant& variant, const Pair& kept) {
  if (can_pair(variant)) return variant;
  if (kept.first.axis == Axis::materials || kept.second.axis == Axis::materials) return {};
  const Variant masked = variant.with(Axis::materials, "masked");
  return can_pair(masked) ? std::optional(masked) : std::nullopt;
}

std::optional<Variant> baseline_with(const Pair& pair) {
  const auto& [first, second] = pair;
  return mended(Variant().with(first.axis, first.choice).with(second.axis, second.choice), pair);
}

std::vector<Pair> pairs_in(const Variant& variant) {
  std::vector<Pair> pairs;
  for (const AxisTable& a : axes()) {
    for (const AxisTable& b : axes()) {
      if (a.axis >= b.axis) continue;
      pairs.push_back({{a.axis, variant[a.axis].name}, {b.axis, variant[b.axis].name}});
    }
  }
  return pairs;
}

std::vector<Setting> settings_up_to(int tier) {
  std::vector<Setting> settings;
  for (const AxisTable& table : axes()) {
    for (const Choice& choice : table.choices) {
      if (choice.tier <= tier && is_paired(table.axis, choice))
        settings.push_back({table.axis, choice.name});
    }
  }
  return settings;
}

/// Adds variants until every legal pair of the settings occurs in one.
void cover(const std::vector<Setting>& settings, std::vector<Variant>& variants) {
  std::set<Pair> missing;
  for (const Setting& a : settings) {
    for (const Setting& b : settings) {
      if (a.axis < b.axis && baseline_with({a, b})) missing.insert({a, b});
    }
  }
  const auto gain = [&](const Variant& variant) {
    return std::ranges::count_if(pairs_in(variant),
                                 [&](const Pair& pair) { return missing.contains(pair); });
  };
  const auto tick_off = [&](const Variant& variant) {
    for (const Pair& pair : pairs_in(variant)) missing.erase(pair);
  };
  std::ranges::for_each(variants, tick_off);

  // Each variant starts from a missing pair, and climbs by random changes that lose nothing.
  std::mt19937 random(1);
  while (!missing.empty()) {
    Variant best = baseline_with(*missing.begin()).value_or(Variant());
    auto best_gain = gain(best);
    for (int attempt = 0; attempt < 200; ++attempt) {
      const Setting& change = settings[random() % settings.size()];
      const Variant candidate = best.with(change.axis, change.choice);
      if (const auto score = can_pair(candidate) ? gain(candidate) : 0; score >= best_gain) {
        best = candidate;
        best_gain = score;
      }
    }
    tick_off(best);
    variants.push_back(best);
  }
}

}  // namespace

std::vector<Variant> single_changes() {
  std::vector<Variant> variants;
  for (const AxisTable& table : axes()) {
    for (const Choice& choice : std::span(table.choices).subspan(1)) {
      const Setting setting{table.axis, choice.name};
      if (const auto variant = baseline_with({setting, setting})) variants.push_back(*variant);
    }
  }
  return variants;
}

bool is_paired(Axis axis, const Choice& choice) {
  if (axis == Axis::math) return choice.name == "exact";
  return axis != Axis::std || choice.name == "unset" || choice.name == "1.2";
}

bool can_pair(const Variant& variant) {
  return conflict_in(variant).empty() && !(variant.lanes() > 1 && variant.is(Axis::batch, "long"));
}

std::vector<Variant> pairwise_variants() {
  int top_tier = 0;
  for (const AxisTable& table : axes()) {
    for (const Choice& choice : table.choices) top_tier = std::max(top_tier, choice.tier);
  }
  std::vector<Variant> variants;
  for (int tier = 0; tier <= top_tier; ++tier) cover(settings_up_to(tier), variants);
  return variants;
}

}  // namespace smallptcl::inline tracer
