#include "tracer/covering.hpp"

#include <algorithm>
#include <optional>
#include <random>
#include <set>

namespace smallptcl::inline tracer {
namespace {

using Pair = std::pair<Choice, Choice>;

/// The variant, or with masked materials if lanes need them; none if that is not enough.
std::optional<Variant> made_pairable(const Variant& variant, const Pair& kept) {
  if (can_pair(variant)) return variant;
  if (kept.first.axis == Axis::materials || kept.second.axis == Axis::materials) return {};
  const Variant masked = variant.with("materials=masked");
  return can_pair(masked) ? std::optional(masked) : std::nullopt;
}

std::optional<Variant> baseline_with(const Pair& pair) {
  const auto& [first, second] = pair;
  return made_pairable(Variant().with(first).with(second), pair);
}

std::vector<Pair> pairs_in(const Variant& variant) {
  std::vector<Pair> pairs;
  for (const Axis a : all_axes) {
    for (const Axis b : all_axes) {
      if (a < b) pairs.emplace_back(variant[a], variant[b]);
    }
  }
  return pairs;
}

/// Adds variants until every legal pair of the choices occurs in one.
void cover(const std::vector<Choice>& choices, std::vector<Variant>& variants) {
  std::set<Pair> missing;
  for (const Choice& a : choices) {
    for (const Choice& b : choices) {
      if (a.axis < b.axis && baseline_with({a, b})) missing.insert({a, b});
    }
  }
  const auto gain = [&](const Variant& variant) {
    return std::ranges::count_if(pairs_in(variant),
                                 [&](const Pair& pair) { return missing.contains(pair); });
  };
  const auto mark_covered = [&](const Variant& variant) {
    for (const Pair& pair : pairs_in(variant)) missing.erase(pair);
  };
  std::ranges::for_each(variants, mark_covered);

  // Each variant starts from a missing pair, and climbs by random changes that lose nothing.
  std::mt19937 random(1);
  while (!missing.empty()) {
    Variant best = baseline_with(*missing.begin()).value_or(Variant());
    auto best_gain = gain(best);
    for (int attempt = 0; attempt < 200; ++attempt) {
      const Choice& change = choices[random() % choices.size()];
      const Variant candidate = best.with(change);
      if (const auto score = can_pair(candidate) ? gain(candidate) : 0; score >= best_gain) {
        best = candidate;
        best_gain = score;
      }
    }
    mark_covered(best);
    variants.push_back(best);
  }
}

}  // namespace

std::vector<Variant> single_changes() {
  std::vector<Variant> variants;
  for (const Choice& choice : all_choices) {
    if (Variant().is(choice)) continue;
    if (choice.axis == Axis::compact)
      variants.push_back(Variant().with("loop=wavefront").with(choice));
    if (const auto variant = baseline_with({choice, choice})) variants.push_back(*variant);
  }
  return variants;
}

bool is_paired(const Choice& choice) {
  const Variant variant = Variant().with(choice);
  const bool newer = choice.axis == Axis::compact || (choice.tier > 1 && !choice.needs.empty());
  return !newer && variant.is("math=exact") && (variant.is("std=unset") || variant.is("std=1.2"));
}

bool can_pair(const Variant& variant) {
  return conflict_in(variant).empty() && !(variant.lanes() > 1 && variant.is("batch=long"));
}

std::vector<Variant> pairwise_variants() {
  std::vector<Variant> variants;
  for (int tier = 0; tier <= std::ranges::max(all_choices, {}, &Choice::tier).tier; ++tier) {
    std::vector<Choice> choices;
    std::ranges::copy_if(all_choices, std::back_inserter(choices), [&](const Choice& choice) {
      return choice.tier <= tier && is_paired(choice);
    });
    cover(choices, variants);
  }
  return variants;
}

}  // namespace smallptcl::inline tracer
