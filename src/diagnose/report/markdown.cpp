#include "diagnose/report/report.hpp"

#include <algorithm>

#include "diagnose/report/facts.hpp"
#include "report/commands.hpp"
#include "report/devices.hpp"
#include "triage/site.hpp"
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

std::string bullets(const Facts& facts) {
  std::string text;
  for (const auto& [name, value] : facts) text += fmt::format("- {}: {}\n", name, code(value));
  return text + "\n";
}

/// A bar would end a table's cell, even in a code span.
std::string cell(std::string text) {
  std::ranges::replace(text, '|', '/');
  return text;
}

std::string change_of(const Workaround& workaround) {
  const DriverSwitch& own = workaround.driver_switch;
  if (own.setting().empty()) return workaround.change;
  return code(own.setting()) + (own.effect.empty() ? "" : ": " + own.effect);
}

std::string workaround_section(std::vector<Workaround> workarounds) {
  std::ranges::stable_partition(
      workarounds, [](const Workaround& each) { return each.verdict == Verdict::pass; });
  std::string text = "## What cures it\n\n| Change | Result |\n|---|---|\n";
  std::vector<std::string> untried;
  for (const Workaround& workaround : workarounds) {
    if (workaround.verdict == Verdict::pass) {
      text += fmt::format("| {} | **cures it** |\n", cell(change_of(workaround)));
    } else if (is_fault(workaround.verdict)) {
      text += fmt::format("| {} | no cure ({}) |\n", cell(change_of(workaround)),
                          to_string(workaround.verdict));
    } else {
      untried.push_back(code(workaround.change.substr(0, workaround.change.find(" in place of "))));
    }
  }
  if (untried.empty()) return text + "\n";
  return text + "\nNot tried, as they do not apply or the time ran out: " + join(untried, ", ") +
         ".\n\n";
}

std::string symptom_of(const Result& result) {
  const std::string stage = result.detail.find("building") != std::string::npos ||
                                    result.detail.find("loading") != std::string::npos
                                ? "build"
                                : "run";
  const std::string site = site_of(result);
  switch (result.verdict) {
    case Verdict::crash:
      return fmt::format("crash in the {}{}", stage,
                         site.empty() ? "" : " at " + code(site.substr(0, 80)));
    case Verdict::timeout:
      return "hang in the " + stage;
    case Verdict::build_error:
      return "the kernel does not build";
    case Verdict::api_error:
      return code(result.detail.substr(0, 80));
    default:
      return !result.overran() ? "wrong results" : "writes outside a buffer";
  }
}

std::string resemblance_section(const std::vector<Resemblance>& resemblances) {
  std::string text =
      "## It may be known\n\nLook for an earlier report of these before you file this one.\n\n";
  for (const Resemblance& known : resemblances) {
    text += fmt::format("- **{}**, {}: {}.", known.id, known.title, code(known.reason));
    if (known.probe) {
      text += fmt::format(" Its probe, {}, has {} lines and fails here too; it is `known/{}.cl`.",
                          code(known.probe_name), kernel_lines(*known.probe), known.id);
    }
    text += "\n";
  }
  const std::optional<Probe>& probe = resemblances.front().probe;
  return text + "\n" + (probe ? block("c", probe->text) : "");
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
  facts.emplace_back("on this device",
                     verdict_text(reproducer.result.verdict, reproducer.result.detail));
  if (bug.witness) {
    facts.emplace_back("on " + code(device_and_driver(*bug.witness)),
                       verdict_text(bug.on_witness.verdict, bug.on_witness.detail));
  }
  if (bug.reduction && bug.reduction->best) text += "Before reduction, in `unreduced/`:\n\n";
  return text + bullets(facts);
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
  const Result& result = diagnosis.reproduced() ? diagnosis.reproducer.result : diagnosis.result;
  std::string text =
      fmt::format("# {}: {}, in {}\n\n", code(info.platform + " " + info.driver_version),
                  symptom_of(diagnosis.result), code(diagnosis.name)) +
      block("text", diagnosis.result.detail);
  if (diagnosis.reference)
    text +=
        fmt::format("{}\n\n{}", weaker_evidence, bullets(reference_facts(*diagnosis.reference)));
  if (const std::vector<std::string> frames = top_frames(result.log); !frames.empty())
    text += "The top of the stack:\n\n" + block("text", join(frames, "\n"));
  if (!diagnosis.resemblances.empty()) text += resemblance_section(diagnosis.resemblances);
  text += how_to_run(bug);
  if (bug.reduction) text += reduction_section(*bug.reduction);
  if (diagnosis.place) {
    text +=
        "## Where it first goes wrong\n\nPixel and sample are from the failing binary, and the "
        "value is from an instrumented build. Bounce 1 is the path's first surface. Where no value "
        "is named, the fault may also lie in how the ray left the surface before.\n\n" +
        bullets(location_facts(diagnosis));
  }
  if (!diagnosis.workarounds.empty()) text += workaround_section(diagnosis.workarounds);
  if (!bug.intermediate_code.empty()) {
    text += fmt::format(
        "The driver's own forms of `repro.cl` are in `ir/`: {}.\n\n",
        join(bug.intermediate_code, ", ", [](const auto& file) { return code(file.first); }));
  }

  constexpr std::size_t pasteable_bytes = 4000;
  const std::string log = without_home(result.log);
  if (!trim(log).empty()) {
    text += "## What the driver printed\n\n" + block("text", log.substr(0, pasteable_bytes));
    if (log.size() > pasteable_bytes) text += "The rest is in `build.log`.\n\n";
  }
  Facts versions{{"device", info.name},
                 {"platform", info.platform},
                 {"OpenCL", info.version},
                 {"driver", info.driver_version},
                 {"library", library_of(diagnosis.device)}};
  if (const std::string& build = diagnosis.device.driver.build; !build.empty())
    versions.emplace_back("library's digest", build);
  for (const auto& fact : provenance()) {
    if (fact.first == "host") continue;  // the report is for the public
    if (fact.first != "command") versions.push_back(fact);
  }
  return without_home(text + "## Versions\n\n" + bullets(versions) + "Made by:\n\n" +
                      std::string(trim(block("sh", command_line()))) + "\n");
}

}  // namespace smallptcl::inline diagnose
