#include "measure/measure.hpp"

namespace smallptcl::inline measure {
namespace {

constexpr Deadline deadline{120};

}  // namespace

std::optional<double> Measurements::units_at_work() const {
  const std::optional<double>& all = (*this)[Gauge::fp32];
  const std::optional<double>& one = (*this)[Gauge::fp32_one_group];
  if (!all || !one) return {};
  return *all / *one;
}

double measure_on(Worker& worker, Gauge gauge) { return worker.call(Measure{gauge}, deadline); }

Measurements measure_device(const Device& device) {
  Measurements found{device};
  if (device.info.unusable) {
    found.problems.push_back(device.info.unusable.reason);
    return found;
  }
  Worker worker(device);
  bool hung = false;
  const auto attempt = [&](std::string_view what, const auto& work) {
    try {
      if (!hung) work();
    } catch (const DriverError& error) {
      if (!is_fault(error.verdict())) return;
      found.problems.push_back(fmt::format("{}: {}", what, error.what()));
      found.driver_failed = true;
      hung = error.verdict() == Verdict::timeout;
    }
  };
  attempt("claims", [&] { found.claims = worker.call(ReadClaims{}, deadline); });
  attempt("fp32", [&] { found.fp32 = worker.call(ObserveFloats{}, deadline); });
  attempt("free_groups", [&] { found.free_groups = worker.call(ObserveFreeGroups{}, deadline); });
  for (std::size_t i = 0; i < gauge_names.size(); ++i) {
    attempt(gauge_names.at(i),
            [&] { found.figures.at(i) = measure_on(worker, static_cast<Gauge>(i)); });
  }
  return found;
}

}  // namespace smallptcl::inline measure
