#include "util/provenance.hpp"

#include <fmt/chrono.h>

#include <unistd.h>

#include <array>
#include <ctime>

#include "util/environment.hpp"
#include "util/text.hpp"
#include "util/version.hpp"

namespace smallptcl::inline util {
namespace {

std::string date, command;

}  // namespace

void remember_invocation(std::vector<std::string> arguments) {
  date = fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(std::time(nullptr)));
  if (!arguments.empty()) arguments[0] = "smallptcl";
  command = shell_command(arguments);
}

const std::string& start_date() { return date; }

std::string host_name() {
#ifdef _WIN32
  return environment_value("COMPUTERNAME");
#else
  std::array<char, 257> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
#endif
}

const std::string& command_line() { return command; }

std::vector<std::pair<std::string, std::string>> provenance() {
  std::vector<std::pair<std::string, std::string>> facts{
      {"smallptcl", fmt::format("{}, tracer version {}", program_version(), tracer_version)},
      {"date", date},
      {"host", host_name()},
      {"command", command}};
  for (const auto& [name, value] : driver_variables()) {
    facts.emplace_back("environment", fmt::format("{}={}", name, shell_word(value)));
  }
  return facts;
}

}  // namespace smallptcl::inline util
