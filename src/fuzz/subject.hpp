// Whatever is given to a driver: a generated program, several of them, or a whole tracer.
#pragma once

#include <span>

#include "fuzz/printer/probe_text.hpp"
#include "fuzz/reducer/reducer.hpp"
#include "fuzz/triage/constructs.hpp"

namespace smallptcl::fuzz {

struct FailureTest {
  /// Runs a probe. If it fails as the first one did, gives the name of a wrong buffer, or "".
  std::function<std::optional<std::string>(const std::string& probe)> run;
  /// Whether to stop with what there is.
  std::function<bool()> spent;
};

struct Subject {
  std::uint64_t number = 0, count = 1;  ///< the programs that it stands for
  std::string probe;                    ///< as a file
  Constructs constructs;
  /// Gives a smaller one that fails alike. See reduce_program().
  std::function<Subject(const std::string& wrong_buffer, const FailureTest&)> reduce;
};

struct Numbered {
  std::uint64_t number = 0;
  Generated generated;
  Constructs constructs = constructs_of(generated.program);
};

Subject subject_of(const Numbered& program);

/// How many of the first can be built as one on every device.
std::ptrdiff_t fitting_in_a_batch(std::span<const Numbered> programs);

/// Programs of one batch in one source. Each one's buffers end in buffer_suffix().
Subject subject_of(const std::vector<Numbered>& programs);
inline std::string buffer_suffix(const Numbered& program) {
  return "_" + std::to_string(program.number);
}

/// Whether that number is a tracer's, and not a generated program's.
bool is_tracer(const Recipe& recipe, std::uint64_t number);

/// A random exact variant that the device can run, on a random scene, with random code behind the
/// decoy's guards. None if the device can run no such variant.
std::optional<Subject> tracer_subject(const Recipe& recipe, std::uint64_t number,
                                      const DeviceInfo& device);

}  // namespace smallptcl::fuzz
