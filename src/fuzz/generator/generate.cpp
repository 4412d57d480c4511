#include "fuzz/generator/generate.hpp"

#include <algorithm>

#include "fuzz/generator/generator.hpp"
#include "fuzz/generator/repair.hpp"

namespace smallptcl::fuzz {
namespace {

bool chosen(const Recipe& recipe, Feature feature, bool by_chance) {
  return !recipe.never.has(feature) && (recipe.always.has(feature) || by_chance);
}

BuildOptions options_of(const Recipe& recipe, std::uint64_t batch) {
  Random random{recipe.seed, batch, 1};
  BuildOptions options{random.pick<std::string_view>({"", "", "", "1.2", "2.0", "3.0"}),
                       chosen(recipe, Feature::unoptimised, random.one_in(8)),
                       chosen(recipe, Feature::rounded_divide, random.one_in(4))};
  if (std::ranges::count(recipe.standards, options.standard) == 0) options.standard = {};
  return options;
}

/// Leaving features out lets the others reach depths that they never would among all.
Features swarm(const Recipe& recipe, Random& random) {
  const unsigned eighths = random.between(2, 6);
  Features features;
  for (std::size_t i = 0; i < static_cast<std::size_t>(first_newer_feature); ++i) {
    const auto feature = static_cast<Feature>(i);
    const unsigned odds = feature == Feature::loops ? eighths + 2 : eighths;
    features.set(feature, chosen(recipe, feature, random.below(8) < odds));
  }
  return features;
}

/// One batch in three has some of them. The language's version is then the device's to choose.
void add_newer_features(const Recipe& recipe, std::uint64_t batch, Features& features,
                        BuildOptions& options) {
  Random random{recipe.seed, batch, 3};
  const bool newer = random.one_in(3);
  for (auto i = static_cast<std::size_t>(first_newer_feature); i < feature_names.size(); ++i) {
    const auto feature = static_cast<Feature>(i);
    features.set(feature, chosen(recipe, feature,
                                 random.one_in(feature == Feature::spirv ? 3 : 2) && newer));
    if (features.has(feature)) options.standard = {};
  }
  options.spirv = features.has(Feature::spirv);
  const auto implies = [&](Feature own, Feature other) {
    if (features.has(own) && !recipe.never.has(other)) features.set(other);
  };
  implies(Feature::device_atomics, Feature::c11_atomics);
  implies(Feature::c11_atomics, Feature::atomics);
  implies(Feature::generic_pointers, Feature::pointers);
}

}  // namespace

Generated generate(const Recipe& recipe, std::uint64_t number) {
  constexpr int most_repairs = 8;
  Random random{recipe.seed, number};
  Features features = swarm(recipe, random);
  BuildOptions options = options_of(recipe, number / programs_in_batch);
  add_newer_features(recipe, number / programs_in_batch, features, options);
  while (true) {
    Program program = Generator(random, features, options).write();
    Outcome outcome = interpret(program);
    for (int i = 0; i < most_repairs && !outcome.violations.empty() && repair(program, outcome);
         ++i)
      outcome = interpret(program);
    if (outcome.violations.empty() && outcome.changes_an_output())
      return {std::move(program), std::move(outcome)};
  }
}

}  // namespace smallptcl::fuzz
