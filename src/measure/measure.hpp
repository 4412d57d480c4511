#pragma once

#include <optional>
#include <string>
#include <vector>

#include "measure/worker/behaviour.hpp"
#include "measure/worker/gauges.hpp"
#include "worker/worker.hpp"

namespace smallptcl::inline measure {

/// What a device claims, and what it does. Whatever could not be found out is left empty.
struct Measurements {
  Device device;
  std::optional<Claims> claims;
  std::optional<FloatTraits> fp32;
  std::vector<FreeGroup> free_groups;
  std::array<std::optional<double>, gauge_names.size()> figures;

  std::vector<std::string> problems;  ///< a driver's text, one for each thing that failed
  bool driver_failed = false;

  const std::optional<double>& operator[](Gauge gauge) const {
    return figures.at(static_cast<std::size_t>(gauge));
  }
  /// How many times the rate of one work-group the whole device has.
  std::optional<double> units_at_work() const;
};

/// Goes on past a failure, but not past a hang.
Measurements measure_device(const Device& device);

/// One figure. Throws DriverError.
double measure_on(Worker& worker, Gauge gauge);

}  // namespace smallptcl::inline measure
