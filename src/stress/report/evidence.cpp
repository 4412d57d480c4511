#include <algorithm>
#include <filesystem>

#include "compare/bitwise.hpp"
#include "image/file.hpp"
#include "report/commands.hpp"
#include "report/devices.hpp"
#include "stress/report/report.hpp"
#include "util/files.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline stress {
namespace {

namespace fs = std::filesystem;

fs::path new_folder(const fs::path& parent) {
  std::error_code error;
  fs::create_directories(parent, error);
  for (unsigned number = 1; !error; ++number) {
    fs::path folder = parent / fmt::format("fault-{}", number);
    if (!fs::exists(folder, error) && fs::create_directory(folder, error)) return folder;
  }
  throw bad_input("cannot make a folder in {}: {}", parent.string(), error.message());
}

}  // namespace

void add_commands(const StressTarget& target, StressFault& fault, const HangTimeouts& timeouts) {
  const auto command = [&](std::vector<std::string> words) {
    if (timeouts.running != HangTimeouts().running) {
      words.insert(words.end(), {"--timeout", fmt::format("{:.3f}", timeouts.running)});
    }
    return command_on(target.device, words);
  };
  fault.command = command({"stress", "--replay", to_string(fault.replay)});
  if (fault.replay.exercise == Exercise::memory) {
    fault.command += fmt::format(" --memory {}", std::max(target.memory, std::uint64_t{1} << 20));
  }
  if (fault.replay.exercise != Exercise::compute) return;
  const auto& [view, samples] = fault.round.pictures[fault.job];
  const TracerSpec spec{fault.round.kernel.variant, fault.round.kernel.scene, view.seed,
                        LightSampling::automatic, Workload{view.width, view.height, samples}};
  fault.diagnosis = command({"diagnose", spec.name(), "-o", "bug"});
}

std::string save_evidence(const std::string& parent, const Device& device, const StressFault& fault,
                          const ProgramSource& source) {
  const fs::path folder = new_folder(parent);
  const auto save = [&](const std::string& name, std::string_view bytes) {
    write_file((folder / name).string(), bytes);
  };
  const Result& failure = fault.result;
  std::string heading;
  for (const auto& [name, value] : provenance()) heading += fmt::format("{}: {}\n", name, value);
  save("fault.txt", fmt::format("{}device: {}\nlibrary: {}\nfault: {}\n{}\nround: {}\n"
                                "build options: {}\nreplay: {}\ndiagnose: {}\n\n{}",
                                heading, device_title(device), printable_line(library_of(device)),
                                printable_line(fault_headline(fault)), fault_finding(fault),
                                to_string(fault.round), source.options, fault.command,
                                fault.diagnosis, printable(failure.log)));
  for (std::size_t unit = 0; unit < source.units.size(); ++unit) {
    save(unit == 0 ? "kernel.cl" : fmt::format("kernel-{}.cl", unit + 1), source.units[unit]);
  }
  if (!failure.actual.pixels.empty()) {
    save("expected.tallies", bytes_in(failure.expected.pixels));
    save("actual.tallies", bytes_in(failure.actual.pixels));
    save("expected.png", encode_png(to_image(failure.expected)));
    save("actual.png", encode_png(to_image(failure.actual)));
    save("difference.png", encode_png(difference_image(failure.expected, failure.actual)));
  }
  return folder.string();
}

}  // namespace smallptcl::inline stress
