#include "worker/device_list.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <optional>
#include <set>

#include "opencl/inventory.hpp"
#include "opencl/loader.hpp"
#include "util/hash.hpp"
#include "util/parallel.hpp"
#include "util/text.hpp"
#include "worker/registry.hpp"

namespace smallptcl::inline worker {
namespace {

struct ListDevices {
  static constexpr std::string_view name = "listing its devices";
  std::string library;
  auto fields() { return std::tie(library); }

  Inventory serve(WorkerContext&) const {
    Inventory inventory = take_inventory();
    if (inventory.devices.empty() && inventory.remarks.empty() && inventory.errors.empty()) {
      // The loader passes over a broken driver in silence.
      const std::string cause = why_not_loadable(library);
      inventory.remarks.push_back(cause.empty() ? "it offers no platform" : cause);
    }
    return inventory;
  }
};

struct DriverAnswer {
  Driver driver;
  Inventory inventory;
  std::optional<DriverFailure> failure;
  bool without_loader = false;
};

/// Of the file that holds the driver, and of the library that was asked for if that only wraps it.
std::string build_of(const Driver& driver) {
  Hash hash;
  const auto add = [&](const std::string& path) {
    std::ifstream file(std::filesystem::path(path), std::ios::binary);
    for (std::string block(1 << 18, 0); file.read(block.data(), std::ssize(block)).gcount() > 0;)
      hash.add(std::string_view(block).substr(0, static_cast<std::size_t>(file.gcount())));
    return file.is_open();
  };
  if (!add(driver.file)) return {};
  std::error_code absent;
  if (std::filesystem::path(driver.library).is_absolute() &&
      !std::filesystem::equivalent(driver.library, driver.file, absent))
    add(driver.library);
  return hash.hex();
}

DriverAnswer ask(const Driver& driver, double seconds) {
  DriverAnswer answer{driver};
  try {
    answer.inventory = Worker({driver}).call(ListDevices{driver.library}, {seconds});
    answer.driver.file = answer.inventory.driver_file;
    answer.driver.build = build_of(answer.driver);
    if (!answer.inventory.errors.empty()) {
      answer.failure = {driver.library, {Verdict::api_error, join(answer.inventory.errors, "; ")}};
    }
  } catch (const DriverError& error) {
    answer.inventory.remarks = {error.what()};
    answer.without_loader = !is_fault(error.verdict());
    if (is_fault(error.verdict())) {
      answer.failure = {driver.library, Result().take(error)};
    }
  }
  return answer;
}

/// What it means that a driver which was asked for by name has no device.
DriverFailure as_failure(const DriverAnswer& answer) {
  const std::string& library = answer.driver.library;
  const std::string cause = join(answer.inventory.remarks, "; ");
  if (answer.without_loader || cause.starts_with(library + ": cannot open shared object file")) {
    throw bad_input("--icd {}: {}", library, cause);
  }
  return {library, {Verdict::api_error, cause}};
}

DriverAnswer ask_library(const std::string& library, double seconds) {
  DriverAnswer answer = ask({library}, seconds);
  if (!answer.inventory.devices.empty() || answer.failure) return answer;

  // A driver may need a newer C++ runtime than the one that this program has already loaded.
  if (const std::string runtime = runtime_beside(library); !runtime.empty()) {
    DriverAnswer again = ask({library, runtime}, seconds);
    if (!again.inventory.devices.empty() || again.failure) return again;
  }
  if (library.find("Rusticl") != std::string::npos) {
    answer.inventory.remarks.back() +=
        "; Rusticl shows only the drivers named in RUSTICL_ENABLE, such as radeonsi or llvmpipe";
  }
  return answer;
}

std::vector<DriverAnswer> ask_all(const std::vector<std::string>& libraries, double seconds) {
  std::vector<DriverAnswer> answers(libraries.size());
  parallel_for(answers.size(), answers.size(),
               [&](std::size_t i) { answers[i] = ask_library(libraries[i], seconds); });
  return answers;
}

}  // namespace

DeviceList list_devices(const std::vector<std::string>& icds, double seconds) {
  DeviceList listing;
  for (const std::string& icd : icds) listing.libraries.push_back(resolve_library(icd));
  if (icds.empty()) {
    const Registry registry = read_registry();
    listing = {.problems = registry.problems, .libraries = registry.libraries};
    if (registry.libraries.empty()) {
      listing.problems.push_back(fmt::format(
          "no driver is registered in {}; install your GPU's, or pocl-opencl-icd for the CPU",
          registry.place));
    }
  }
  std::set<std::string> files;
  for (const DriverAnswer& answer : ask_all(listing.libraries, seconds)) {
    const std::string& file = answer.inventory.driver_file;
    if (!file.empty() && !files.insert(file + answer.driver.build).second) continue;
    if (answer.failure) {
      listing.failures.push_back(*answer.failure);
    } else if (!icds.empty() && answer.inventory.devices.empty()) {
      listing.failures.push_back(as_failure(answer));
    } else {
      for (const std::string& remark : answer.inventory.remarks) {
        listing.problems.push_back(fmt::format("{}: {}", answer.driver.library, remark));
      }
    }
    for (std::uint32_t i = 0; i < answer.inventory.devices.size(); ++i) {
      const auto index = static_cast<std::uint32_t>(listing.devices.size());
      listing.devices.push_back({answer.driver, i, index, answer.inventory.devices[i]});
    }
  }
  return listing;
}

std::vector<std::string> unregistered_drivers(const DeviceList& listing) {
  std::vector<std::string> advice;
  for (const DriverAnswer& answer :
       ask_all(other_known_libraries(listing.libraries), listing_seconds)) {
    if (answer.inventory.devices.empty()) continue;
    advice.push_back(fmt::format(
        "{0} is installed but not registered, and has the device {1}; use it with --icd {0}, or "
        "put that library's name in a .icd file in /etc/OpenCL/vendors",
        answer.driver.library, answer.inventory.devices.front().name));
  }
  return advice;
}

std::vector<Device> select_devices(const DeviceList& listing, const std::string& selector) {
  std::vector<Device> chosen = listing.devices;
  const auto index = parse_number<std::uint32_t>(selector);
  // A number that is too large for an index may be a model's, as in "4090".
  const bool by_index = index && (*index < chosen.size() || selector.size() < 3);
  std::erase_if(chosen, [&](const Device& device) {
    if (by_index) return device.index != index;
    const std::string names =
        fmt::format("{}\n{}\n{}", device.info.name, device.info.platform, device.info.version);
    return lower_case(names).find(lower_case(selector)) == std::string::npos;
  });
  if (!chosen.empty()) return chosen;

  if (!listing.failures.empty()) {
    const DriverFailure& failure = listing.failures.front();
    throw DriverError(failure.result.verdict, failure.describe(), failure.result.log);
  }
  if (listing.devices.empty()) {
    std::vector<std::string> lines = listing.problems;
    lines.insert(lines.begin(), "there is no OpenCL device");
    throw Error(ExitStatus::nothing_tested, join(lines, "\n  "));
  }
  const auto title = [](const Device& device) {
    return fmt::format("{} ({})", device.index, printable_line(device.info.name));
  };
  throw bad_input("--device: '{}' matches none of {}", selector,
                  join(listing.devices, ", ", title));
}

bool same_build(const Device& one, const Device& other) {
  return one.info.platform == other.info.platform &&
         one.info.driver_version == other.info.driver_version &&
         one.driver.build == other.driver.build;
}

Device best_device(const std::vector<Device>& devices) {
  return *std::ranges::max_element(devices, {}, [](const Device& device) {
    const DeviceInfo& info = device.info;
    const double width = info.kind == DeviceKind::cpu ? info.vector_width : info.clock_mhz;
    return std::tuple(!info.unusable, !info.inexact, info.kind, width * info.compute_units);
  });
}

}  // namespace smallptcl::inline worker
