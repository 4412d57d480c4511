#include "diagnose/report/facts.hpp"

#include <algorithm>
#include <bit>
#include <iterator>

#include "report/devices.hpp"
#include "triage/site.hpp"
#include "util/text.hpp"

namespace smallptcl::inline diagnose {
namespace {

std::string tally_text(const Tally& tally) {
  return fmt::format("sums {} {} {}, path digest {:#010x}, {} samples", tally.sum[0], tally.sum[1],
                     tally.sum[2], tally.trail, tally.count);
}

std::string value_text(const FirstWrongValue& wrong_value) {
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

/// Counted from 1 at the first surface, in the value's description too.
std::uint32_t bounce_of(const Place& place, const std::optional<FirstWrongValue>& value) {
  return value && !value->expected.name.empty() ? std::max(value->expected.bounce, 1U)
                                                : place.bounce;
}

}  // namespace

std::string device_and_driver(const Device& device) {
  return fmt::format("{} ({})", device.info.name, driver_title(device));
}

std::string verdict_text(Verdict verdict, const std::string& detail) {
  return fmt::format("{}{}{}", to_string(verdict), detail.empty() ? "" : ": ", detail);
}

Facts location_facts(const Diagnosis& diagnosis) {
  if (!diagnosis.place) return {};
  const Place& place = *diagnosis.place;
  Facts facts{{"pixel", fmt::format("({}, {})", place.x, place.y)},
              {"expected", tally_text(place.expected)},
              {"actual", tally_text(place.actual)},
              {"sample", fmt::format("{}{}", place.sample,
                                     place.alone ? "" : ", but only after the samples before it")},
              {"bounce", std::to_string(bounce_of(place, diagnosis.wrong_value))}};
  if (diagnosis.wrong_value) facts.emplace_back("value", value_text(*diagnosis.wrong_value));
  return facts;
}

Facts reference_facts(const Reference& reference) {
  return {{"expected from", reference.source},
          {"leeway", reference.leeway},
          {"kernel", reference.legality}};
}

Facts reduction_facts(const Reduction& reduction) {
  Facts facts;
  if (reduction.best) {
    const Result& result = reduction.best->result;
    facts = {{"reduced", fmt::format("from {} to {} lines of kernel in {:.0f} s and {} trials",
                                     reduction.lines_before, kernel_lines(reduction.best->probe),
                                     reduction.seconds, reduction.trials)},
             {"reduced result", verdict_text(result.verdict, result.detail)}};
  }
  if (!reduction.inputs.empty()) facts.emplace_back("reduced inputs", reduction.inputs);
  facts.emplace_back("reduction ended", reduction.ending);
  return facts;
}

std::string diagnosis_summary(const BugReport& bug) {
  const Diagnosis& diagnosis = bug.diagnosis;
  Facts facts{{"device", device_and_driver(diagnosis.device)},
              {"verdict", verdict_text(diagnosis.result.verdict, diagnosis.result.detail)}};
  if (diagnosis.reference) {
    std::ranges::copy(reference_facts(*diagnosis.reference), std::back_inserter(facts));
    facts.emplace_back("caution", weaker_evidence);
  }
  if (is_fault(diagnosis.result.verdict)) {
    facts.emplace_back("reproduced", diagnosis.reproduced() ? "yes" : "no");
    if (const std::vector<std::string> frames = top_frames(diagnosis.result.log); !frames.empty())
      facts.emplace_back("stack", join(frames, " < "));
    std::ranges::copy(location_facts(diagnosis), std::back_inserter(facts));
    std::vector<std::string> cured;
    for (const Workaround& workaround : diagnosis.workarounds) {
      if (workaround.verdict == Verdict::pass) cured.push_back(workaround.change);
    }
    facts.emplace_back("cured by", cured.empty() ? "nothing that was tried" : join(cured, "; "));
    const auto untried =
        std::ranges::count(diagnosis.workarounds, Verdict::inconclusive, &Workaround::verdict);
    if (untried > 0)
      facts.emplace_back("untried", fmt::format("{} cures; raise --budget", untried));
    for (const Resemblance& known : diagnosis.resemblances)
      facts.emplace_back("looks like",
                         fmt::format("{} ({}): {}", known.id, known.title, known.reason));
    if (bug.witness) {
      facts.emplace_back("witness",
                         verdict_text(bug.on_witness.verdict, device_and_driver(*bug.witness)));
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
