#include "measure/bench_report.hpp"

#include "cli/choices.hpp"
#include "cli/command.hpp"
#include "measure/measure.hpp"
#include "scene/load.hpp"
#include "util/files.hpp"

namespace smallptcl::inline measure {
namespace {

class BenchCommand : public Command {
 public:
  void declare(Options& options) override {
    picture_.declare(options);
    device_.declare(options);
    options.number("--runs", runs_, 1, 1000, "Timed runs (5)");
    options.duration("--run-time", run_seconds_, "About how long each run takes (1s)");
    options.text("--json", "FILE", json_, "Also write the result as JSON");
  }

  ExitStatus run() override {
    if (!json_.empty()) require_writable(json_);
    const PackedScene scene = pack(load_scene(picture_.scene), picture_.view);
    const std::optional<Device> device = device_.one();
    Engine engine(device, picture_.method(), scene);
    const BenchReport report{picture_.scene,     engine.device_name(),
                             engine.math_name(), engine.variant().name(),
                             picture_.view,      bench(engine, scene, runs_, run_seconds_),
                             peak_of(engine),    device};
    print_bench(report);
    if (!json_.empty()) write_bench_json(json_, report);
    return device_.status(ExitStatus::good);
  }

 private:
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
