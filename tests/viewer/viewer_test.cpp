// The parts of the window that need no display.
#include <algorithm>
#include <random>

#include "image/display.hpp"
#include "interop/worker/sharing_test.hpp"
#include "scene/load.hpp"
#include "support/catch.hpp"
#include "util/limits.hpp"
#include "viewer/accumulation.hpp"
#include "viewer/pacer.hpp"
#include "viewer/ui/session.hpp"

namespace smallptcl {
namespace {

bool close_to(Vec3 a, Vec3 b) { return length(a - b) < 1e-9 * (1 + length(a)); }

Vec3 pivot_of(const Viewpoint& view) {
  return view.camera.position + unit(view.camera.direction) * view.distance;
}

RenderSetup small_cornell() {
  return {pack(load_scene("cornell"), {24, 16}), {"baseline"}, Variant()};
}

/// Traces on the host, and can be made to fail as a device does.
struct FaultyPresenter : Presenter {
  void load(const RenderSetup& setup, std::span<const Tally> earlier) override {
    inner->load(setup, earlier);
  }
  void trace(const Batch& band) override {
    inner->trace({band.region, band.first_sample + sample_shift, band.samples});
  }
  void read(std::size_t first, std::span<Tally> tallies) override {
    if (lost) throw SharingError({Verdict::api_error, "lost"});
    inner->read(first, tallies);
    for (Tally& tally : tallies) tally.sum[0] -= dim ? tally.sum[0] / 10 : 0;
  }
  const Texture& present(const Tone& tone) override { return inner->present(tone); }

  std::unique_ptr<Presenter> inner = make_readback_presenter(std::nullopt, {});
  std::uint32_t sample_shift = 0;
  bool lost = false, dim = false;
};

void trace_up_to(std::uint32_t samples, Accumulation& picture, Presenter& presenter,
                 bool marking = false) {
  while (picture.samples() < samples) {
    if (picture.between_passes()) picture.begin_pass(std::min(3U, samples - picture.samples()));
    picture.trace(presenter, std::min(5U, picture.rest_of_pass().region.height), marking);
  }
}

TEST_CASE("a tone gives the bytes of a saved image, and each stop doubles the light") {
  constexpr double quantum = 0x1p-22;
  std::mt19937_64 random(1);
  for (const double stops : {0.0, 3.0, -2.0}) {
    const Tone tone(quantum, stops);
    for (int i = 0; i < 2000; ++i) {
      const auto count = static_cast<std::uint32_t>(1 + random() % max_samples);
      const std::uint64_t mean = random() >> (40 + i % 20);
      const Tally tally{{mean * count, 0, ~std::uint64_t{0}}, 0, count};
      const auto linear =
          static_cast<float>(static_cast<double>(mean) * quantum * std::exp2(stops));
      REQUIRE(tone.make_texels({&tally, 1}).at(0) == (0xffff0000 | display_byte(linear)));
    }
  }
  CHECK(Tone(quantum, 0).make_texels(std::vector<Tally>(1)).at(0) == 0xff000000);
}

TEST_CASE("the pacer fits work to a frame on slow and fast devices") {
  constexpr Region image{0, 0, 1920, 1080};
  for (const double speed : {1e5, 1e7, 5e9}) {
    Pacer pacer;
    for (int i = 0; i < 10; ++i) pacer.record(static_cast<std::uint64_t>(speed), 1.0);
    const std::uint32_t coarseness = pacer.coarseness(image);
    CHECK((coarseness == 1) == (speed == 5e9));
    const Region sketch{0, 0, image.width / coarseness, image.height / coarseness};
    const Batch batch{sketch, 0, pacer.samples(sketch, Pacer::frame_seconds)};
    CHECK(static_cast<double>(batch.paths()) / speed <= Pacer::frame_seconds);

    Batch band{image, 0, pacer.samples(image, 1)};
    band.region.height = pacer.rows(band, 0.1);
    CHECK(std::abs(static_cast<double>(band.paths()) / speed - 0.1) < 0.01);
  }
}

TEST_CASE("a film that moves to another presenter in mid-pass keeps its samples and its bits") {
  const bool lost = GENERATE(false, true);
  const RenderSetup setup = small_cornell();
  Accumulation picture(setup);
  FaultyPresenter first;
  picture.load_into(first);
  trace_up_to(2, picture, first);
  picture.checkpoint(first, true, false);
  trace_up_to(7, picture, first);
  picture.begin_pass(4);
  picture.trace(first, 6, false);

  first.lost = lost;
  picture.salvage(first);
  CHECK(picture.samples() == (lost ? 2 : 7));
  CHECK(picture.rest_of_pass().region.y == (lost ? 0 : 6));

  FaultyPresenter second;
  picture.load_into(second);
  trace_up_to(20, picture, second);
  picture.checkpoint(second, true, false);
  CHECK(picture.mismatch().empty());
  CHECK(picture.kept().digest() == oracle_film(setup.scene, 20).digest());
}

TEST_CASE("wrong samples are marked, and a checkpoint finds them") {
  const std::uint32_t shift = GENERATE(0U, 1U);
  const RenderSetup setup = small_cornell();
  Accumulation picture(setup);
  FaultyPresenter presenter;
  presenter.sample_shift = shift;
  picture.load_into(presenter);
  trace_up_to(3, picture, presenter, true);
  picture.checkpoint(presenter, true, false);

  const Film right = oracle_film(setup.scene, 3, oracle_for(setup.variant));
  for (std::size_t i = 0; i < right.pixels.size(); ++i) {
    REQUIRE((picture.marks().at(i) != 0) == (picture.kept().pixels[i] != right.pixels[i]));
  }
  CHECK((picture.marked() > 0) == (shift > 0));
  CHECK(picture.mismatch().empty() == (shift == 0));
}

TEST_CASE("a checkpoint finds an inexact picture that is visibly wrong") {
  RenderSetup setup = small_cornell();
  setup.variant = setup.variant.with("math=native");
  Accumulation picture(setup);
  FaultyPresenter presenter;
  presenter.dim = GENERATE(false, true);
  picture.load_into(presenter);
  trace_up_to(16, picture, presenter);
  picture.checkpoint(presenter, true, false);
  CHECK(picture.mismatch().empty() == !presenter.dim);
}

TEST_CASE("a driver is blamed once it has shared an object, or has promised to") {
  for (const Verdict error : {Verdict::api_error, Verdict::crash, Verdict::timeout}) {
    CHECK(verdict_at(Stage::opengl, error, true) == Verdict::unsupported);
    CHECK(verdict_at(Stage::context, error, false) == Verdict::unsupported);
    CHECK(verdict_at(Stage::create, error, false) == Verdict::unsupported);
    CHECK(verdict_at(Stage::create, error, true) == error);
    CHECK(verdict_at(Stage::acquire, error, false) == error);
  }
}

TEST_CASE("orbiting and zooming keep the point ahead, and the camera stays valid") {
  std::mt19937 random(2);
  std::uniform_real_distribution<double> angle(-2, 2);
  for (const std::string& name : builtin_scenes()) {
    Scene scene = load_scene(name);
    Viewpoint view = Viewpoint::of(scene);
    const Vec3 pivot = pivot_of(view);
    for (int i = 0; i < 50; ++i) {
      const double right = angle(random);
      view = view.orbited(right, angle(random)).approached(i % 2 == 0 ? 0.5 : 2);
      REQUIRE(close_to(pivot_of(view), pivot));
      REQUIRE(view.distance > view.camera.ray_start);
      scene.camera = view.camera;
      REQUIRE_NOTHROW(validate(scene));
    }
  }
}

TEST_CASE("right and up are the picture's") {
  const Viewpoint view;
  CHECK(close_to(view.moved(1, 2, 3).camera.position, {1, 2, -3}));
  CHECK(view.turned(0.1, 0).camera.direction.x > 0);
  CHECK(view.turned(0, 0.1).camera.direction.y > 0);
}

TEST_CASE("a click finds what the tracer shows, up to the edge of its outline") {
  const Scene scene = load_scene("cornell");
  CHECK(sphere_at(scene, {}) == 2);  // the back wall, not the front one that rays start past
  CHECK(sphere_at(scene, {0, 0.36}) == 8);
  CHECK(outline(scene.camera, scene.spheres[0]).empty());

  const std::vector<Spot> line = outline(scene.camera, scene.spheres[7]);
  REQUIRE(line.size() == 64);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const Spot& edge = line[i];
    const Spot& across = line[(i + 32) % 64];
    const auto inward = [&](double share) {
      return Spot{std::lerp(edge.x, across.x, share), std::lerp(edge.y, across.y, share)};
    };
    REQUIRE(sphere_at(scene, inward(0.001)) == 7);
    REQUIRE(sphere_at(scene, inward(-0.001)) != 7);
  }
}

TEST_CASE("a change that is not valid changes nothing and says why") {
  const ViewerSettings settings{.scene = load_scene("cornell"),
                                .listener = {.tell = [](const std::string&) {}}};
  Session session(settings);
  const auto refused = [&](const std::string& word) {
    return session.notice().bad && session.notice().text.find(word) != std::string::npos;
  };
  session.selected = 7;
  session.edit({.radius = -1});
  CHECK(refused("radius"));
  session.choose({"loop=spiral"});
  CHECK(refused("spiral"));
  session.open("no-such-scene.toml");
  CHECK(refused("no-such-scene.toml"));
  session.image_name = "picture.gif";
  session.save_image();
  CHECK(refused("picture.gif"));
  CHECK(session.take_image_saves().empty());
  CHECK(session.order().serial == 1);
  CHECK(session.scene() == settings.scene);

  session.choose({"baseline"});
  CHECK(session.order().serial == 2);
  CHECK_FALSE(session.notice().bad);
}

}  // namespace
}  // namespace smallptcl
