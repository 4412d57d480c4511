#pragma once

#include <string>

#include "campaign/bench.hpp"

namespace smallptcl {

struct BenchReport {
  std::string scene, device, math, variant;
  View view;
  BenchResult result;
};

void print_bench(const BenchReport& report);
void write_bench_json(const std::string& path, const BenchReport& report);

}  // namespace smallptcl
