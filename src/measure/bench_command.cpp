#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "measure/bench.hpp"
#include "measure/measure.hpp"
#include "report/devices.hpp"
#include "report/json.hpp"
#include "scene/load.hpp"
#include "util/files.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::inline measure {
namespace {

class BenchCommand : public Command {
 public:
  void declare(Options& options) override {
    picture_.declare(options);
    device_.declare(options, {"all", "host"});
    options.number("--runs", runs_, 1, 1000, "Timed runs (5)");
    options.duration("--run-time", run_seconds_, "About how long each run takes (1s)");
    options.text("--json", "FILE", json_, "Also write the result as JSON");
  }

  ExitStatus run() override {
    const PackedScene scene = pack(picture_.load(), picture_.view);
    require_outputs({json_});
    const std::vector<std::optional<Device>> devices = device_.several();
    ExitStatus status = ExitStatus::good;
    Json results = Json::array();
    for (const std::optional<Device>& device : devices) {
      try {
        results.push_back(measure(device, scene));
      } catch (const DriverError& failure) {
        const DriverError error = with_advice(failure, picture_, scene, device, 16);
        if (!device || devices.size() == 1) throw DriverError(error);
        tell(fmt::format("device {} has no speed:", device_title(*device)));
        for (const std::string& line : split(error.what(), '\n')) say(line);
        if (status != ExitStatus::driver_fault) status = error.status();
      }
    }
    if (!json_.empty() && !results.empty()) {
      Json report = json_report("bench", 1);
      report.update(results.front());
      report["results"] = results;
      write_text(json_, [&] { return json_text(report); });
    }
    return device_.status(status);
  }

 private:
  /// Prints the figures, and gives them.
  Json measure(const std::optional<Device>& device, const PackedScene& scene) const {
    Engine engine(device, picture_.method(), scene);
    const BenchResult result = bench(engine, scene, runs_, run_seconds_);
    print_out("device: {}\n", printable_line(engine.device_name()));
    if (device) print_out("driver: {}\n", driver_title(*device));
    print_out("scene: {} at {}x{}, {} math\n", printable_line(picture_.scene), scene.view.width,
              scene.view.height, engine.math_name());
    print_out(
        "rate: {:.5g} Msamples/s (median of {} runs of {} spp; {:.5g} to {:.5g}, a spread of "
        "{:.1f}%)\n",
        result.median(), result.rates.size(), result.samples, result.rates.front(),
        result.rates.back(), 100 * result.spread());

    Json json({{"device", engine.device_name()},
               {"scene", picture_.scene},
               {"width", scene.view.width},
               {"height", scene.view.height},
               {"math", engine.math_name()},
               {"variant", engine.variant().name()},
               {"spp", result.samples},
               {"msamples_per_second", result.median()},
               {"spread", result.spread()},
               {"runs", result.rates}});
    if (device) json["driver"] = json_of(*device);
    if (const std::optional<double> peak = peak_of(engine)) {
      // What the device could have calculated in the time of one sample; the fewer, the better.
      const double flops_per_sample = 1000 * *peak / result.median();
      print_out(
          "peak: {:.5g} GFLOPS in fp32; a sample takes as long as {:.0f} operations at that peak\n",
          *peak, flops_per_sample);
      json.update({{"peak_fp32_gflops", *peak}, {"peak_flops_per_sample", flops_per_sample}});
    }
    return json;
  }

  /// The tracer's rate stands without it, so a failure here is only told.
  static std::optional<double> peak_of(Engine& engine) {
    if (engine.worker() == nullptr) return {};
    try {
      return measure_on(*engine.worker(), Gauge::fp32);
    } catch (const DriverError& error) {
      tell(fmt::format("the peak could not be measured: {}", error.what()));
      return {};
    }
  }

  PictureChoice picture_;
  DeviceChoice device_;
  std::uint32_t runs_ = 5;
  double run_seconds_ = 1;
  std::string json_;
};

const bool has_bench = register_command<BenchCommand>("bench", "Measures the tracer's speed.");

}  // namespace
}  // namespace smallptcl::inline measure
