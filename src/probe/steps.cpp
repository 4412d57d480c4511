#include "probe/steps.hpp"

#include <bit>
#include <limits>

namespace smallptcl::inline probe {
namespace {

using Kind = ProbeStep::Kind;

ProbeArgument read_argument(Directive& directive, ProbeDraft& draft) {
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
  if (!probe.out_of_order) throw directive.error("'after' needs @queue out-of-order");
  step.after.clear();
  if (directive.accept("none")) return;
  if (probe.steps.empty()) throw directive.error("the first step has none to wait for");
  const auto earlier = static_cast<std::uint32_t>(probe.steps.size());
  do {
    step.after.push_back(directive.take_count("an earlier step's number", 1, earlier) - 1);
  } while (directive.accept(","));
}

void read_clauses(Directive& directive, ProbeDraft& draft, ProbeStep& step) {
  const bool launch = step.kind == Kind::launch;
  const bool stores = step.kind == Kind::write || step.kind == Kind::fill;
  while (!directive.done()) {
    if (directive.accept("after")) {
      read_after(directive, draft.probe, step);
    } else if ((launch && directive.accept("global")) || (stores && directive.accept("size"))) {
      step.size = directive.take_shape("the size", 1);
    } else if ((launch || stores) && directive.accept("offset")) {
      step.offset = directive.take_shape("the offset", 0);
    } else if (launch && directive.accept("local")) {
      step.local = directive.take_shape("the local size", 1);
    } else if (launch && directive.accept("program")) {
      const auto programs = static_cast<std::uint32_t>(draft.probe.programs.size());
      step.program = directive.take_count("the program's number", 1, programs) - 1;
    } else if (stores && directive.accept("with")) {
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

/// Also gives the step the whole of its target, if it names no part.
void check_store(const Directive& directive, const ProbeMemory& target, ProbeStep& step) {
  using Shape = std::vector<std::uint64_t>;
  const Shape whole =
      target.is_image() ? Shape{target.width, target.height} : Shape{target.bytes.size()};
  if (step.offset.empty()) step.offset.resize(whole.size());
  if (step.size.empty()) step.size = whole;
  if (step.offset.size() != whole.size() || step.size.size() != whole.size()) {
    throw directive.error("offset and size are bytes of a buffer, or XxY pixels of an image");
  }
  std::uint64_t bytes = target.is_image() ? image_formats()[target.format].pixel_bytes : 1;
  for (std::size_t i = 0; i < whole.size(); ++i) {
    if (step.offset[i] + step.size[i] > whole[i]) {
      throw directive.error("offset and size reach beyond {}", target.name);
    }
    bytes *= step.size[i];
  }
  const std::size_t given = step.bytes.size();
  if (given == 0) throw directive.error("the values are missing, as in 'with uint 7'");
  if (step.kind == Kind::write) {
    if (given != bytes) throw directive.error("{} bytes are given for {}", given, bytes);
  } else if (target.is_image()) {
    if (given != 16) throw directive.error("a colour is four floats, ints or uints");
  } else if (!std::has_single_bit(given) || given > 128 || (bytes | step.offset[0]) % given != 0) {
    throw directive.error("a pattern has 1, 2, 4 ... 128 bytes, and divides offset and size");
  }
}

void check_copy(const Directive& directive, const ProbeMemory& source, const ProbeMemory& target) {
  if (&source == &target || source.bytes.size() != target.bytes.size() ||
      (source.is_image() && target.is_image())) {
    throw directive.error("a copy is between two buffers, or a buffer and an image, of one size");
  }
}

}  // namespace

ProbeStep read_step(Directive& directive, ProbeDraft& draft) {
  const Probe& probe = draft.probe;
  ProbeStep step{.line = directive.line()};
  if (probe.out_of_order && !probe.steps.empty()) {
    step.after = {static_cast<std::uint32_t>(probe.steps.size() - 1)};
  }
  if (directive.name() == "launch") {
    step.kernel = directive.take("the kernel's name");
    directive.require("(");
    do {
      step.arguments.push_back(read_argument(directive, draft));
    } while (directive.accept(","));
    directive.require(")");
    read_clauses(directive, draft, step);
    check_launch(directive, step);
  } else if (directive.name() == "copy") {
    step.kind = Kind::copy;
    step.source = draft.take_memory(directive);
    directive.require("to");
    step.target = draft.take_memory(directive);
    read_clauses(directive, draft, step);
    check_copy(directive, probe.memory[step.source], probe.memory[step.target]);
  } else {
    step.kind = directive.name() == "fill" ? Kind::fill : Kind::write;
    step.target = draft.take_memory(directive);
    read_clauses(directive, draft, step);
    check_store(directive, probe.memory[step.target], step);
  }
  return step;
}

}  // namespace smallptcl::inline probe
