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
  for (std::size_t i = 0; i < feature_names.size(); ++i) {
    const auto feature = static_cast<Feature>(i);
    const unsigned odds = feature == Feature::loops ? eighths + 2 : eighths;
    features.set(feature, chosen(recipe, feature, random.below(8) < odds));
  }
  return features;
}

}  // namespace

Generated generate(const Recipe& recipe, std::uint64_t number) {
  constexpr int most_repairs = 8;
  Random random{recipe.seed, number};
  const Features features = swarm(recipe, random);
  const BuildOptions options = options_of(recipe, number / programs_in_batch);
  while (true) {
    Program program = Generator(random, features, options).write();
    Outcome outcome = interpret(program);
    for (int i = 0; i < most_repairs && !outcome.offences.empty() && repair(program, outcome); ++i)
      outcome = interpret(program);
    if (outcome.offences.empty() && outcome.changes_an_output())
      return {std::move(program), std::move(outcome)};
  }
}

}  // namespace smallptcl::fuzz
