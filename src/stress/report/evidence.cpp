#include "stress/report/evidence.hpp"

#include <algorithm>
#include <filesystem>

#include "compare/bitwise.hpp"
#include "image/file.hpp"
#include "report/devices.hpp"
#include "stress/report/report.hpp"
#include "util/environment.hpp"
#include "util/files.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"

namespace smallptcl::inline stress {
namespace {

namespace fs = std::filesystem;

std::string this_program() {
  std::error_code error;
  const fs::path path = fs::canonical("/proc/self/exe", error);
  return error ? "smallptcl" : path.string();
}

fs::path new_folder(const fs::path& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  for (unsigned number = 1; !error; ++number) {
    fs::path folder = parent / fmt::format("fault-{}", number);
    if (!fs::exists(folder, error) && fs::create_directory(folder, error)) return folder;
  }
  throw bad_input("cannot make a folder in {}: {}", parent.string(), error.message());
}

std::string_view bytes_of(const Film& film) {
  return {reinterpret_cast<const char*>(film.pixels.data()), film.pixels.size() * sizeof(Tally)};
}

}  // namespace

std::string replay_command(const StressTarget& target, const StressFault& fault,
                           const HangTimeouts& timeouts) {
  std::string command;
  for (const auto& [name, value] : compiler_variables()) {
    command +=
        (command.empty() ? "env " : "") + shell_word(fmt::format("{}={}", name, value)) + " ";
  }
  command += fmt::format("{} stress --icd {} --device {} --replay {}", shell_word(this_program()),
                         shell_word(target.device.driver.library), target.device.index_in_driver,
                         shell_word(to_string(fault.replay)));
  if (fault.replay.exercise == Exercise::memory) {
    command += fmt::format(" --memory {}", std::max(target.memory, std::uint64_t{1} << 20));
  }
  if (timeouts.running != HangTimeouts().running) {
    command += fmt::format(" --timeout {:.3f}", timeouts.running);
  }
  return command;
}

std::string save_evidence(const std::string& parent, const Device& device, const StressFault& fault,
                          const ProgramSource& source) {
  const fs::path folder = new_folder(parent);
  const auto save = [&](const std::string& name, std::string_view bytes) {
    write_file((folder / name).string(), bytes);
  };
  const Mishap& mishap = fault.mishap;
  std::string heading;
  for (const auto& [name, value] : provenance()) heading += fmt::format("{}: {}\n", name, value);
  save("fault.txt",
       fmt::format("{}device: {}\nlibrary: {}\nfault: {}\n{}\nround: {}\n"
                   "build options: {}\nreplay: {}\n\n{}",
                   heading, device_title(device), printable_line(library_of(device)),
                   printable_line(fault_headline(fault)), fault_finding(fault),
                   to_string(fault.round), source.options, fault.command, printable(mishap.log)));
  for (std::size_t unit = 0; unit < source.units.size(); ++unit) {
    save(unit == 0 ? "kernel.cl" : fmt::format("kernel-{}.cl", unit + 1), source.units[unit]);
  }
  if (!mishap.actual.pixels.empty()) {
    save("expected.tallies", bytes_of(mishap.expected));
    save("actual.tallies", bytes_of(mishap.actual));
    save("expected.png", encode_png(to_image(mishap.expected)));
    save("actual.png", encode_png(to_image(mishap.actual)));
    save("difference.png", encode_png(difference_image(mishap.expected, mishap.actual)));
  }
  return folder.string();
}

}  // namespace smallptcl::inline stress
