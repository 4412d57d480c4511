#include "reduce/reduce.hpp"

#include "reduce/source_reducer.hpp"
#include "triage/site.hpp"
#include "util/interrupt.hpp"
#include "util/stopwatch.hpp"
#include "util/text.hpp"

namespace smallptcl::inline reduce {

#ifdef __linux__

namespace {

class Reducer {
 public:
  Reducer(const Reproducer& first, const ReduceSettings& settings)
      : first_(first),
        settings_(settings),
        faulty_(settings.faulty, settings.timeout),
        state_(settings.earlier) {
    state_.lines_before = kernel_lines(first.probe);
  }

  Reduction reduce() {
    if (settings_.cut_inputs && !state_.best)
      settings_.cut_inputs(std::bind_front(&Reducer::try_inputs, this));
    faulty_.worker.stop();
    bool changed = false;
    const auto keep_smaller = [&](Reproducer smaller) {
      changed = state_.source_changed = true;
      keep(std::move(smaller));
    };
    SourceReducer source((state_.best ? *state_.best : first_).probe, first_.result, settings_,
                         {[&] { return goes_on(); }, [&] { ++state_.trials; }, keep_smaller});
    const std::string ending = goes_on() ? source.reduce() : "";
    state_.ending = goes_on() ? ending : (interrupted() ? "interrupted" : "the time ran out");
    if (state_.best) {
      if (changed) state_.best->probe.programs[0].units[0] = source.tidy_source();
      confirm(*state_.best);
    }
    state_.seconds = seconds();
    return state_;
  }

 private:
  bool goes_on() const { return !interrupted() && watch_.seconds() < settings_.budget; }
  double seconds() const { return settings_.earlier.seconds + watch_.seconds(); }

  void keep(Reproducer reproducer) {
    state_.best = std::move(reproducer);
    state_.seconds = seconds();
    settings_.on_progress(state_);
  }

  bool try_inputs(const std::function<Probe()>& probe, const std::string& inputs,
                  const std::function<bool(const Result&)>& plainly) {
    if (!goes_on()) return false;
    ++state_.trials;
    Reproducer smaller{probe()};
    smaller.result = faulty_.run(smaller.probe);
    if (!fail_the_same_way(smaller.result, first_.result) || !plainly(smaller.result)) return false;
    state_.inputs = inputs;
    keep(std::move(smaller));
    return true;
  }

  /// Has it fail once more, in a process that has seen no other.
  void confirm(Reproducer& last) {
    last.result = faulty_.run(last.probe);
    last.binaries = probe_binaries(faulty_.worker, last.probe, faulty_.deadline);
    if (!is_fault(last.result.verdict)) state_.ending += "; the result did not fail again";
  }

  const Reproducer& first_;
  const ReduceSettings& settings_;
  Stopwatch watch_;
  Replayer faulty_;
  Reduction state_;
};

}  // namespace

void require_reduction_tools() {
  for (const char* program : {"cvise", "cpp"}) {
    if (is_installed(program)) continue;
    throw Error(ExitStatus::nothing_tested,
                fmt::format("--reduce needs {0}; on Debian and Ubuntu, install {0}", program));
  }
}

Reduction reduce_reproducer(const Reproducer& first, const ReduceSettings& settings) {
  return Reducer(first, settings).reduce();
}
#else
void require_reduction_tools() { throw Error(ExitStatus::nothing_tested, "--reduce needs Linux"); }

Reduction reduce_reproducer(const Reproducer&, const ReduceSettings&) {
  require_reduction_tools();
  return {};
}
#endif

std::size_t kernel_lines(const Probe& probe) {
  std::size_t lines = 0;
  for (const ProgramSource& program : probe.programs) {
    for (const std::string& unit : program.units) {
      for (const std::string& line : split(unit, '\n')) lines += trim(line).empty() ? 0 : 1;
    }
  }
  return lines;
}

}  // namespace smallptcl::inline reduce
