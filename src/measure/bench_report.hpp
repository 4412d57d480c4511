#pragma once

#include <optional>
#include <string>

#include "measure/bench.hpp"

namespace smallptcl::inline measure {

struct BenchReport {
  std::string scene, device, math, variant;
  View view;
  BenchResult result;
  std::optional<double> peak_gflops;  ///< the device's, in single precision; none on the host
  std::optional<Device> driver;       ///< none on the host
};

void print_bench(const BenchReport& report);
void write_bench_json(const std::string& path, const BenchReport& report);

}  // namespace smallptcl::inline measure
