#include "diagnose/report/report.hpp"

#include <algorithm>
#include <bit>

#include "report/devices.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

/// More backticks than any run in the text.
std::string fence_for(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (text.find(fence) != std::string_view::npos) fence += fence;
  return fence;
}

std::string code(std::string_view text) {
  const std::string line = printable_line(text);
  const std::string fence = fence_for(line, 1);
  const char* gap = fence.size() > 1 || line.empty() ? " " : "";
  return fmt::format("{0}{1}{2}{1}{0}", fence, gap, line);
}

std::string block(std::string_view language, std::string_view text) {
  return fmt::format("{0}{1}\n{2}\n{0}\n\n", fence_for(text, 3), language, printable(trim(text)));
}

std::string name_of(const Device& device) {
  return fmt::format("{} ({}, driver {})", device.info.name, device.info.platform,
                     device.info.driver_version);
}

std::string told(Verdict verdict, const std::string& detail) {
  return fmt::format("{}{}{}", to_string(verdict), detail.empty() ? "" : ": ", detail);
}

std::string told(const Tally& tally) {
  return fmt::format("sums {} {} {}, path digest {:#010x}, {} samples", tally.sum[0], tally.sum[1],
                     tally.sum[2], tally.trail, tally.count);
}

std::string told(const FirstWrongValue& wrong_value) {
  const PathValue& value = wrong_value.expected;
  const std::string where =
      fmt::format("stage {}{}", value.stage,
                  value.bounce > 0 ? fmt::format(" of bounce {}", value.bounce) : "");
  switch (wrong_value.kind) {
    case FirstWrongValue::Kind::value:
      if (!value.real) {
        return fmt::format("{}: {} expected {}, actual {}", where, value.name, value.bits,
                           wrong_value.actual);
      }
      return fmt::format("{}: {} expected {} ({:#010x}), actual {} ({:#010x}), {} ulps apart",
                         where, value.name, std::bit_cast<float>(value.bits), value.bits,
                         std::bit_cast<float>(wrong_value.actual), wrong_value.actual,
                         ulps_between(value.bits, wrong_value.actual));
    case FirstWrongValue::Kind::ended:
      return fmt::format("{}: {} expected {}, but the path missed, or was not traced this far",
                         where, value.name, value.bits);
    case FirstWrongValue::Kind::carried:
      return fmt::format(
          "{}: {} is right, but the loop repeats this step or loses the path's state", where,
          value.name);
    case FirstWrongValue::Kind::summed:
      return "stage summing: every value along the path is right, and the pixel's sums are not";
    case FirstWrongValue::Kind::unwatched:
      return "stage storing: the pixel does not hold what its own paths left";
    case FirstWrongValue::Kind::vanished:
      return "instrumenting makes the bug vanish, so no stage or value can be named";
    case FirstWrongValue::Kind::broke:
      break;
  }
  return "the instrumented program gave no result: " + wrong_value.obstacle;
}

using Facts = std::vector<std::pair<std::string, std::string>>;

Facts location(const Diagnosis& diagnosis) {
  if (!diagnosis.place) return {};
  const Place& place = *diagnosis.place;
  Facts facts{{"pixel", fmt::format("({}, {})", place.x, place.y)},
              {"expected", told(place.expected)},
              {"actual", told(place.actual)},
              {"sample", fmt::format("{}{}", place.sample,
                                     place.alone ? "" : ", but only after the samples before it")},
              {"bounce", std::to_string(place.bounce)}};
  if (diagnosis.wrong_value) facts.emplace_back("value", told(*diagnosis.wrong_value));
  return facts;
}

std::string bullets(const Facts& facts) {
  std::string text;
  for (const auto& [name, value] : facts) text += fmt::format("- {}: {}\n", name, code(value));
  return text + "\n";
}

std::string workaround_table(const std::vector<Workaround>& workarounds) {
  std::string text = "| Change | Result |\n|---|---|\n";
  for (const Workaround& workaround : workarounds) {
    std::string result = fmt::format("no cure ({})", to_string(workaround.verdict));
    if (workaround.verdict == Verdict::pass) {
      result = "**cures it**";
    } else if (!is_fault(workaround.verdict)) {
      std::string reason = workaround.detail;
      std::ranges::replace(reason, '|', '/');  // it would end the cell, even in a code span
      result = "not tried: " + code(reason);
    }
    text += fmt::format("| {} | {} |\n", workaround.change, result);
  }
  return text + "\n";
}

std::string how_to_run(const BugReport& bug) {
  const Diagnosis& diagnosis = bug.diagnosis;
  std::string text =
      "## To reproduce\n\n" + block("sh", "cc repro.c -lOpenCL -o repro && ./repro") +
      "The program builds `repro.cl`, runs it and checks what it leaves. It exits with 1 on a "
      "wrong value, an error, a crash or a hang, and with 0 if all is right. An argument chooses "
      "the device, by its index or part of its name.\n\n";
  if (!diagnosis.reproduced()) {
    text +=
        "**These launches did not fail when they were replayed.** The fault is intermittent, "
        "or needs more of the case than they hold.\n\n";
  }
  if (!diagnosis.substitution.empty()) text += diagnosis.substitution + "\n\n";
  Facts facts;
  if (diagnosis.tile) {
    text += diagnosis.tile->job.variant.exact()
                ? "The kernel is a path tracer that uses only operations whose results OpenCL "
                  "defines to the bit. The expected bits are from the same source, run as C++.\n\n"
                : "The kernel is a path tracer with inexact arithmetic, so only the picture's "
                  "totals are checked. A wrong total is visibly wrong; it does not prove that the "
                  "driver breaks the specification.\n\n";
    facts = {{"variant", diagnosis.tile->job.variant.name()},
             {"traces", describe(*diagnosis.tile)}};
  }
  const Reproducer& reproducer = diagnosis.reproducer;
  const std::string& options = reproducer.probe.programs.at(0).options;
  facts.emplace_back("build options", options.empty() ? "none" : options);
  facts.emplace_back("on this device", told(reproducer.result.verdict, reproducer.result.detail));
  if (bug.witness) {
    facts.emplace_back("on " + code(name_of(*bug.witness)),
                       told(bug.on_witness.verdict, bug.on_witness.detail));
  }
  if (bug.reduction && bug.reduction->best) text += "Before reduction, in `unreduced/`:\n\n";
  return text + bullets(facts);
}

Facts reduction_facts(const Reduction& reduction) {
  Facts facts;
  if (reduction.best) {
    const Result& result = reduction.best->result;
    facts = {{"reduced", fmt::format("from {} to {} lines of kernel in {:.0f} s and {} trials",
                                     reduction.lines_before, kernel_lines(reduction.best->probe),
                                     reduction.seconds, reduction.trials)},
             {"reduced result", told(result.verdict, result.detail)}};
  }
  if (!reduction.inputs.empty()) facts.emplace_back("reduced inputs", reduction.inputs);
  facts.emplace_back("reduction ended", reduction.ending);
  return facts;
}

std::string reduction_section(const Reduction& reduction) {
  std::string text = "## Reduction\n\n" + bullets(reduction_facts(reduction));
  if (!reduction.best || !reduction.source_changed) return text;
  text +=
      "The expected values of the reduced kernel are those on which the second driver and "
      "Oclgrind agree. Oclgrind finds no invalid access, data race or uninitialised value.\n\n";
  constexpr std::size_t pasteable_lines = 150;
  if (kernel_lines(reduction.best->probe) > pasteable_lines) return text;
  return text + block("c", to_text(reduction.best->probe));
}

}  // namespace

std::string diagnosis_markdown(const BugReport& bug) {
  const Diagnosis& diagnosis = bug.diagnosis;
  const DeviceInfo& info = diagnosis.device.info;
  std::string text = fmt::format("# {}: {} on {}\n\n", code(diagnosis.name),
                                 to_string(diagnosis.result.verdict), code(info.name)) +
                     block("text", diagnosis.result.detail) + how_to_run(bug);
  if (bug.reduction) text += reduction_section(*bug.reduction);
  if (diagnosis.place) {
    text +=
        "## Where it first goes wrong\n\nPixel, sample and bounce are from the failing binary; "
        "the bounce is the least depth limit at which the pixel is wrong. The value is from an "
        "instrumented build.\n\n" +
        bullets(location(diagnosis));
  }
  if (!diagnosis.workarounds.empty())
    text += "## What cures it\n\n" + workaround_table(diagnosis.workarounds);

  constexpr std::size_t pasteable_bytes = 4000;
  const Result& result = diagnosis.reproducer.result;
  const std::string log = diagnosis.reproduced() ? result.log : diagnosis.result.log;
  if (!trim(log).empty()) {
    text += "## What the driver printed\n\n" + block("text", log.substr(0, pasteable_bytes));
    if (log.size() > pasteable_bytes) text += "The rest is in `build.log`.\n\n";
  }
  Facts versions{{"device", info.name},
                 {"platform", info.platform},
                 {"OpenCL", info.version},
                 {"driver", info.driver_version},
                 {"library", library_of(diagnosis.device)}};
  for (const auto& fact : provenance()) {
    if (fact.first != "command") versions.push_back(fact);
  }
  return text + "## Versions\n\n" + bullets(versions) + "Made by:\n\n" +
         std::string(trim(block("sh", command_line()))) + "\n";
}

std::string diagnosis_summary(const BugReport& bug) {
  const Diagnosis& diagnosis = bug.diagnosis;
  Facts facts{{"device", name_of(diagnosis.device)},
              {"verdict", told(diagnosis.result.verdict, diagnosis.result.detail)}};
  if (is_fault(diagnosis.result.verdict)) {
    facts.emplace_back("reproduced", diagnosis.reproduced() ? "yes" : "no");
    std::ranges::copy(location(diagnosis), std::back_inserter(facts));
    std::vector<std::string> cured;
    for (const Workaround& workaround : diagnosis.workarounds) {
      if (workaround.verdict == Verdict::pass) cured.push_back(workaround.change);
    }
    facts.emplace_back("cured by", cured.empty() ? "nothing that was tried" : join(cured, "; "));
    const auto untried =
        std::ranges::count(diagnosis.workarounds, Verdict::inconclusive, &Workaround::verdict);
    if (untried > 0)
      facts.emplace_back("untried", fmt::format("{} cures; raise --budget", untried));
    if (bug.witness) {
      facts.emplace_back("witness", told(bug.on_witness.verdict, name_of(*bug.witness)));
    }
  }
  if (bug.reduction) {
    std::ranges::copy(reduction_facts(*bug.reduction), std::back_inserter(facts));
  }
  std::string text;
  for (const auto& [name, value] : facts) {
    text += fmt::format("{}: {}\n", name, printable_line(value));
  }
  return text;
}

}  // namespace smallptcl::inline diagnose
