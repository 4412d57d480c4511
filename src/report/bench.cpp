#include "report/bench.hpp"

#include "core/text.hpp"
#include "report/json.hpp"

namespace smallptcl {

void print_bench(const BenchReport& report) {
  const BenchResult& result = report.result;
  fmt::print("device: {}\n", printable_line(report.device));
  fmt::print("scene: {} at {}x{}, {} math\n", printable_line(report.scene), report.view.width,
             report.view.height, report.math);
  fmt::print("rate: {:.5g} Msamples/s (median of {} runs of {} spp; {:.5g} to {:.5g})\n",
             result.median(), result.rates.size(), result.samples, result.rates.front(),
             result.rates.back());
}

void write_bench_json(const std::string& path, const BenchReport& report) {
  Json json = json_report("bench", 1);
  json.update({{"device", report.device},
               {"scene", report.scene},
               {"width", report.view.width},
               {"height", report.view.height},
               {"math", report.math},
               {"variant", report.variant},
               {"spp", report.result.samples},
               {"msamples_per_second", report.result.median()},
               {"runs", report.result.rates}});
  write_json(path, json);
}

}  // namespace smallptcl
