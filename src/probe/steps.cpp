#include "probe/steps.hpp"

#include <algorithm>
#include <limits>

#include "probe/transfers.hpp"

namespace smallptcl::inline probe {
namespace {

ProbeArgument read_sampler(Directive& directive) {
  ProbeArgument sampler{ProbeArgument::Kind::sampler};
  for (const std::string_view setting : sampler_words) {
    const std::vector<std::string> words = split(setting, ' ');
    const std::string_view word = directive.take(join(words, " or "));
    const auto found = std::ranges::find(words, word);
    if (found == words.end())
      throw directive.error("{} is none of {}", quoted_word(word), join(words, ", "));
    sampler.bytes += static_cast<char>(found - words.begin());
  }
  if (sampler.bytes[0] == 0 && sampler.bytes[1] > 2)
    throw directive.error("a sampler repeats only with normalised coordinates");
  return sampler;
}

ProbeArgument read_argument(Directive& directive, ProbeDraft& draft) {
  // A buffer may have the name of a word that begins an argument.
  if (const std::string_view next = directive.peek(1);
      (next == "," || next == ")") && draft.memory_index.contains(directive.peek()))
    return {ProbeArgument::Kind::memory, draft.take_memory(directive)};
  if (directive.accept("sampler")) return read_sampler(directive);
  if (directive.accept("address")) {
    const std::uint32_t memory = draft.take_memory(directive);
    if (!draft.probe.memory[memory].svm) throw directive.error("only an svm buffer has an address");
    return {ProbeArgument::Kind::address, memory};
  }
  if (directive.accept("local")) {
    return {ProbeArgument::Kind::local, directive.take_count("the size in bytes", 1, 1U << 30)};
  }
  if (value_type_named(directive.peek())) {
    return {ProbeArgument::Kind::value, 0, read_values(directive, ListUse::argument, draft).bytes};
  }
  if (directive.peek().find_first_of("0123456789-.") == 0) {
    throw directive.error("a value needs its type, as in 'uint 6'");
  }
  return {ProbeArgument::Kind::memory, draft.take_memory(directive)};
}

void read_after(Directive& directive, const Probe& probe, ProbeStep& step) {
  step.after.clear();
  if (directive.accept("none")) {
    if (probe.out_of_order) return;
    throw directive.error("'after' needs @queue out-of-order, a user event or another queue");
  }
  if (probe.steps.empty()) throw directive.error("the first step has none to wait for");
  const auto earlier = static_cast<std::uint32_t>(probe.steps.size());
  do {
    step.after.push_back(directive.take_count("an earlier step's number", 1, earlier) - 1);
  } while (directive.accept(","));
}

void read_clauses(Directive& directive, ProbeDraft& draft, ProbeStep& step) {
  const bool launch = step.kind == ProbeStep::Kind::launch;
  const bool copy = step.kind == ProbeStep::Kind::copy;
  const bool transfer = step.has_target();
  while (!directive.done()) {
    if (step.kind != ProbeStep::Kind::event && directive.accept("after")) {
      read_after(directive, draft.probe, step);
    } else if (step.is_command() && directive.accept("queue")) {
      step.queue = directive.take_count("the queue's number", 1, max_probe_queues) - 1;
    } else if ((launch && directive.accept("global")) || (transfer && directive.accept("size"))) {
      step.size = directive.take_shape("the size", 1);
    } else if ((launch || transfer) && directive.accept("offset")) {
      step.offset = directive.take_shape("the offset", 0);
    } else if (transfer && directive.accept("pitch")) {
      step.pitch = directive.take_shape("the pitch", 1);
    } else if (copy && directive.accept("from")) {
      step.from = directive.take_shape("the source's offset", 0);
    } else if (copy && directive.accept("from-pitch")) {
      step.from_pitch = directive.take_shape("the source's pitch", 1);
    } else if (launch && directive.accept("local")) {
      step.local = directive.take_shape("the local size", 1);
    } else if (launch && directive.accept("program")) {
      const auto programs = static_cast<std::uint32_t>(draft.probe.programs.size());
      step.program = directive.take_count("the program's number", 1, programs) - 1;
    } else if (transfer && !copy && directive.accept("with")) {
      step.bytes = read_values(directive, ListUse::contents, draft).bytes;
    } else {
      directive.require_end();
    }
  }
}

void check_launch(const Directive& directive, const ProbeStep& step) {
  if (step.size.empty()) throw directive.error("the size is missing, as in 'global 64'");
  for (const auto* shape : {&step.local, &step.offset}) {
    if (!shape->empty() && shape->size() != step.size.size()) {
      throw directive.error("global, local and offset must have as many dimensions as each other");
    }
  }
  constexpr std::uint64_t most = std::numeric_limits<std::uint32_t>::max();
  std::uint64_t items = 1;
  for (std::size_t i = 0; i < step.size.size(); ++i) {
    items *= step.size[i];
    if (items > most || (!step.offset.empty() && step.offset[i] + step.size[i] > most)) {
      throw directive.error("the work-items' number and ids must fit 32 bits");
    }
    if (!step.local.empty() && step.size[i] % step.local[i] != 0) {
      throw directive.error("the local size {} does not divide the global size {}", step.local[i],
                            step.size[i]);
    }
  }
}

void read_operands(Directive& directive, ProbeDraft& draft, ProbeStep& step) {
  const std::vector<ProbeStep>& earlier = draft.probe.steps;
  if (step.kind == ProbeStep::Kind::launch) {
    step.kernel = directive.take("the kernel's name");
    directive.require("(");
    while (directive.peek() != ")" && (step.arguments.empty() || directive.accept(",")))
      step.arguments.push_back(read_argument(directive, draft));
    directive.require(")");
  } else if (step.kind == ProbeStep::Kind::signal) {
    step.source = directive.take_count("the event's step", 1, UINT32_MAX) - 1;
    if (step.source >= earlier.size() || earlier[step.source].kind != ProbeStep::Kind::event)
      throw directive.error("step {} is no earlier @event", step.source + 1);
  } else if (step.kind == ProbeStep::Kind::copy) {
    step.source = draft.take_memory(directive);
    directive.require("to");
  }
  if (step.has_target()) step.target = draft.take_memory(directive);
}

}  // namespace

ProbeStep read_step(Directive& directive, ProbeDraft& draft) {
  const Probe& probe = draft.probe;
  ProbeStep step{.kind = static_cast<ProbeStep::Kind>(
                     std::ranges::find(step_names, directive.name()) - step_names.begin()),
                 .line = directive.line()};
  if (probe.out_of_order && step.is_command() && draft.last_command)
    step.after = {*draft.last_command};
  read_operands(directive, draft, step);
  read_clauses(directive, draft, step);
  if (step.kind == ProbeStep::Kind::launch) check_launch(directive, step);
  if (step.has_target()) complete_transfer(directive, probe, step);
  const auto implied = [&](std::uint32_t other) {
    return probe.steps[other].is_command() && probe.steps[other].queue == step.queue;
  };
  if (!probe.out_of_order && step.is_command() && std::ranges::any_of(step.after, implied))
    throw directive.error("'after' needs @queue out-of-order, a user event or another queue");
  if (step.is_command()) draft.last_command = static_cast<std::uint32_t>(probe.steps.size());
  return step;
}

}  // namespace smallptcl::inline probe
