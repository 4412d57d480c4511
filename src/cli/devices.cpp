#include "report/devices.hpp"

#include "cli/command.hpp"
#include "core/files.hpp"

namespace smallptcl {
namespace {

class DevicesCommand : public Command {
 public:
  void declare(Options& options) override {
    options.texts("--icd", "LIBRARY", icds_,
                  "Ask this driver, not the registered ones; may repeat");
    options.text("--json", "FILE", json_, "Also write the list as JSON");
  }

  ExitStatus run() override {
    if (!json_.empty()) require_writable(json_);
    const Survey survey = survey_devices(icds_);
    std::vector<std::string> advice;
    if (icds_.empty()) advice = unregistered_drivers(survey);
    print_devices(survey, advice);
    if (!json_.empty()) write_devices_json(json_, survey, advice);
    return survey.devices.empty() ? ExitStatus::nothing_tested : ExitStatus::good;
  }

 private:
  std::vector<std::string> icds_;
  std::string json_;
};

const bool registered = register_command<DevicesCommand>("devices", "Lists the OpenCL devices.");

}  // namespace
}  // namespace smallptcl
