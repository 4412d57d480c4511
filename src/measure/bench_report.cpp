#include "measure/bench_report.hpp"

#include "report/json.hpp"
#include "util/text.hpp"

namespace smallptcl::inline measure {
namespace {

/// From the slowest run to the quickest, as a share of the median.
double spread_of(const BenchResult& result) {
  return (result.rates.back() - result.rates.front()) / result.median();
}

/// What the device could have calculated in the time of one sample; the fewer, the better.
double peak_flops_per_sample(double peak_gflops, const BenchResult& result) {
  return 1000 * peak_gflops / result.median();
}

}  // namespace

void print_bench(const BenchReport& report) {
  const BenchResult& result = report.result;
  fmt::print("device: {}\n", printable_line(report.device));
  fmt::print("scene: {} at {}x{}, {} math\n", printable_line(report.scene), report.view.width,
             report.view.height, report.math);
  fmt::print(
      "rate: {:.5g} Msamples/s (median of {} runs of {} spp; {:.5g} to {:.5g}, a spread of "
      "{:.1f}%)\n",
      result.median(), result.rates.size(), result.samples, result.rates.front(),
      result.rates.back(), 100 * spread_of(result));
  if (!report.peak_gflops) return;
  fmt::print(
      "peak: {:.5g} GFLOPS in fp32; a sample takes as long as {:.0f} operations at that peak\n",
      *report.peak_gflops, peak_flops_per_sample(*report.peak_gflops, result));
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
               {"spread", spread_of(report.result)},
               {"runs", report.result.rates}});
  if (report.driver) json["driver"] = json_of(*report.driver);
  if (report.peak_gflops) {
    json["peak_fp32_gflops"] = *report.peak_gflops;
    json["peak_flops_per_sample"] = peak_flops_per_sample(*report.peak_gflops, report.result);
  }
  write_json(path, json);
}

}  // namespace smallptcl::inline measure
