// write_reproducers FOLDER: gives each built-in probe a folder there, with repro.cl and repro.c.
#include <filesystem>

#include "diagnose/report/host_program.hpp"
#include "probe/library.hpp"
#include "util/files.hpp"

int main(int, char** argv) try {
  for (const auto& [name, probe] : smallptcl::load_probes({})) {
    const std::filesystem::path folder = std::filesystem::path(argv[1]) / name;
    std::filesystem::create_directories(folder);
    smallptcl::write_file((folder / "repro.cl").string(), probe.text);
    smallptcl::write_file((folder / "repro.c").string(), smallptcl::host_program(probe, "", 60));
  }
} catch (...) {
  return 1;
}
