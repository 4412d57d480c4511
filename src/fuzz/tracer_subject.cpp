// Whole tracers as subjects. Their oracle is the tracer's own.
#include <algorithm>

#include "diagnose/recording.hpp"
#include "fuzz/random.hpp"
#include "fuzz/subject.hpp"
#include "triage/defects.hpp"
#include "util/text.hpp"
#include "verify/tracer_case.hpp"

namespace smallptcl::fuzz {
namespace {

/// A tracer takes as long to build as some thirty generated programs.
constexpr std::uint64_t programs_for_each_tracer = 512;

/// Statements in the tracer's own dialect, which every variant compiles. In the forms, $R is a
/// Real, $V a Vec, $W a Word, $M a Mask and $S a statement.
class DecoyWriter {
 public:
  explicit DecoyWriter(Random& random) : random_(random) {}

  std::string file() {
    std::string text = "STAGE void decoy(const Frame* frame, Contact* contact, Path* path) {\n";
    for (unsigned count = random_.between(1, 3); count > 0; --count) {
      text += expand(
          random_.pick(
              {"  for (uint i = 0; i < frame->never; i++) { $S $S if (any_lane($M)) break; $S }\n",
               "  if (any_lane($W * frame->never != 0u)) { $S $S }\n",
               "  if (frame->never != 0u) { $S if (any_lane($M)) return; $S }\n"}),
          4);
    }
    return text + "}\n";
  }

 private:
  std::string expand(std::string_view form, int depth) {
    std::string text;
    for (std::size_t i = 0; i < form.size(); ++i)
      text += form[i] == '$' ? expand(choose(form[++i], depth <= 0 || random_.one_in(3)), depth - 1)
                             : std::string(1, form[i]);
    return text;
  }

  const char* choose(char type, bool leaf) {
    if (type == 'M') return random_.pick({"$R < $R", "$W == $W", "($W & 3u) != 0u"});
    if (type == 'R' && leaf)
      return random_.pick(
          {"contact->cosine", "contact->radius", "path->cosine", "path->ray.chord", "real(0.5f)"});
    if (type == 'R')
      return random_.pick({"($R + $R)", "($R * $R)", "dot3($V, $V)", "larger($R, $R)",
                           "pick($M, $R, $R)", "to_real($W)"});
    if (type == 'V' && leaf)
      return random_.pick(
          {"contact->normal", "contact->position", "path->throughput", "path->ray.direction"});
    if (type == 'V')
      return random_.pick(
          {"mul($V, $V)", "scale($V, $R)", "unit($V)", "vec($R, $R, $R)", "pick_vec($M, $V, $V)"});
    if (type == 'W' && leaf)
      return random_.pick(
          {"path->key", "path->depth", "contact->kind", "contact->sphere", "word(3u)"});
    if (type == 'W')
      return random_.pick(
          {"($W + $W)", "($W ^ $W)", "($W >> 3u)", "mix_bits($W)", "pick_word($M, $W, $W)"});
    if (leaf || random_.one_in(2)) {
      return random_.pick({"contact->normal = $V;", "path->radiance = $V;",
                           "path->throughput = $V;", "path->ray.origin = $V;",
                           "contact->cosine = $R;", "path->key = $W;", "contact->kind = $W;",
                           "path->depth += $W;"});
    }
    return random_.pick(
        {"if (any_lane($M)) { $S }", "if (any_lane($M)) { $S } else { $S }",
         "for (uint j = 0; j < frame->depth_limit; j++) { $S if (any_lane($M)) continue; $S }"});
  }

  Random& random_;
};

/// Balls on a grid in front of the camera, over a ground and under a lamp.
Scene random_scene(Random& random) {
  const auto share = [&] { return random.between(1, 15) / 16.0; };
  Scene scene{"generated", {{0, 2, 9}}, random.one_in(2) ? LightSampling::on : LightSampling::off};
  scene.spheres = {{{0, -1000, 0}, 999, {Surface::diffuse, {share(), share(), share()}}},
                   {{0, 12, 0}, 4, {Surface::diffuse, {}, {9 * share(), 9 * share(), 9}}}};
  for (unsigned count = random.one_in(4) ? 24 : random.between(1, 6); count > 0; --count) {
    scene.spheres.push_back({{6 * share() - 3, 4 * share(), -6 * share()},
                             0.25 + share(),
                             {static_cast<Surface>(random.below(3)), {share(), share(), share()}}});
  }
  return scene;
}

struct RandomTracer {
  std::uint64_t number = 0;
  DeviceInfo device;
  TracerCase test;
  Variant variant;

  bool is_legal() const {
    // Those that a recording cannot hold, or that may run for long, are left to `verify`.
    if (!conflict_in(variant).empty() || !variant.exact() || variant.queues() > 1 ||
        variant.is("batch=long") || variant.is("walls=room"))
      return false;
    return !lacking_for(variant, device, traits_of(pack(test.scene, {})));
  }

  Subject subject() const {
    constexpr Workload picture{8, 6, 2};
    const TracedTile tile{device, job_of(test, variant, picture),
                          batches_of(picture, false).front(), 64};
    Subject own{number, 1, to_text(record(tiles_of(tile).front())), {"tracer"}};
    for (const Axis axis : all_axes) {
      if (variant[axis] != Variant()[axis]) own.constructs.insert(to_string(variant[axis]));
    }
    own.reduce = [tracer = *this](const std::string&, const FailureTest& failure) {
      return tracer.reduced(failure);
    };
    return own;
  }

  /// Undoes each change from the baseline that the failure does not need.
  Subject reduced(const FailureTest& failure) const {
    RandomTracer best = *this;
    for (const Axis axis : all_axes) {
      RandomTracer plainer = best;
      plainer.variant = best.variant.with(Variant()[axis]);
      if (plainer.variant != best.variant && plainer.is_legal() && !failure.spent() &&
          failure.run(plainer.subject().probe))
        best = plainer;
    }
    return best.subject();
  }
};

}  // namespace

bool is_tracer(const Recipe& recipe, std::uint64_t number) {
  return !recipe.never.has(Feature::tracer) &&
         (recipe.always.has(Feature::tracer) || (number + 1) % programs_for_each_tracer == 0);
}

std::optional<Subject> tracer_subject(const Recipe& recipe, std::uint64_t number,
                                      const DeviceInfo& device) {
  Random random{recipe.seed, number, 2};
  RandomTracer tracer{number,
                      device,
                      {.scene = random_scene(random), .seed = random.below(1000)},
                      Variant().with("decoy=guarded")};
  tracer.test.files = {{"kernels/axes/decoy/guarded.cl", DecoyWriter(random).file()}};
  for (const Axis axis : all_axes) {
    const Choice choice = random.pick(choices_on(axis));
    RandomTracer changed = tracer;
    changed.variant = tracer.variant.with(choice);
    const bool unwanted =
        choice.options == unoptimised_option && recipe.never.has(Feature::unoptimised);
    if (random.one_in(2) && axis != Axis::decoy && !unwanted && changed.is_legal())
      tracer = changed;
  }
  return tracer.is_legal() ? std::optional(tracer.subject()) : std::nullopt;
}

}  // namespace smallptcl::fuzz
