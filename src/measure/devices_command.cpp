#include <algorithm>

#include "cli/command.hpp"
#include "measure/devices_report.hpp"
#include "util/files.hpp"
#include "util/output.hpp"

namespace smallptcl::inline measure {
namespace {

class DevicesCommand : public Command {
 public:
  void declare(Options& options) override {
    options.texts("--icd", "LIBRARY", icds_,
                  "Ask this driver, not the registered ones; may repeat");
    options.flag("--measure", measure_, "Set what each device claims beside what it does");
    options.text("--device", "SEL", selector_, "Measure only this: an index, or part of a name");
    options.text("--json", "FILE", json_, "Also write the list as JSON");
  }

  ExitStatus run() override {
    if (!selector_.empty() && !measure_) throw bad_input("--device goes with --measure");
    if (!json_.empty()) require_writable(json_);
    const DeviceList listing = list_devices(icds_);
    std::vector<std::string> advice;
    if (icds_.empty()) advice = unregistered_drivers(listing);
    std::vector<Device> chosen;
    if (measure_ && !listing.devices.empty()) chosen = select_devices(listing, selector_);
    print_devices(listing, advice);

    // One at a time, for they may share a processor or a bus.
    std::vector<Measurements> measured;
    for (const Device& device : chosen) {
      print_text(measurements_text(measured.emplace_back(measure_device(device))));
    }
    write_text(json_, [&] { return json_text(devices_values(listing, advice, measured)); });
    if (!listing.failures.empty() || std::ranges::any_of(measured, &Measurements::driver_failed)) {
      return ExitStatus::driver_fault;
    }
    const auto answered = [](const Measurements& found) { return found.claims.has_value(); };
    const bool any = measure_ ? std::ranges::any_of(measured, answered) : !listing.devices.empty();
    return any ? ExitStatus::good : ExitStatus::nothing_tested;
  }

 private:
  std::vector<std::string> icds_;
  bool measure_ = false;
  std::string selector_, json_;
};

const bool has_devices =
    register_command<DevicesCommand>("devices", "Lists the OpenCL devices, and measures them.");

}  // namespace
}  // namespace smallptcl::inline measure
