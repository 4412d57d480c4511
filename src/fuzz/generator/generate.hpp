#pragma once

#include "fuzz/generator/features.hpp"
#include "fuzz/interpreter/interpreter.hpp"

namespace smallptcl::fuzz {

/// Raised whenever a seed and a number come to mean another program.
inline constexpr int generator_version = 2;

/// So many programs in a row share their build options, and can be built as one.
inline constexpr std::uint64_t programs_in_batch = 8;

/// A legal program, and what it must leave.
struct Generated {
  Program program;
  Outcome outcome;
};

/// The same on every host.
Generated generate(const Recipe& recipe, std::uint64_t number);

}  // namespace smallptcl::fuzz
