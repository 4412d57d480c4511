#include "cli/choices.hpp"

#include "image/image.hpp"
#include "report/commands.hpp"
#include "scene/load.hpp"
#include "util/limits.hpp"
#include "util/text.hpp"
#include "verify/case_lights.hpp"
#include "verify/tracer_spec.hpp"
#include "worker/device_list.hpp"

namespace smallptcl::inline cli {
namespace {

/// When there is no device, a driver that is merely unregistered is the likeliest cause.
DeviceList list_with_advice(const std::vector<std::string>& icds,
                            double seconds = listing_seconds) {
  DeviceList listing = list_devices(icds, seconds);
  if (listing.devices.empty() && icds.empty()) {
    for (const std::string& line : unregistered_drivers(listing)) listing.problems.push_back(line);
  }
  return listing;
}

void refuse_the_host(const DeviceChoice& choice) {
  if (!choice.names_host()) return;
  throw Error(ExitStatus::nothing_tested, "the host is the oracle; there is nothing to test it by");
}

}  // namespace

void DeviceChoice::declare(Options& options, const std::vector<std::string>& words) {
  std::string help = "An index from 0, or part of a name";
  for (const std::string& word : words) help += ", or " + word;
  options.text("--device", "SEL", selector, help);
  options.texts("--icd", "LIBRARY", icds, "Use this driver, not the registered ones; may repeat");
}

bool DeviceChoice::names_all() const { return lower_case(selector) == "all"; }

bool DeviceChoice::names_host() const { return lower_case(selector) == "host"; }

void DeviceChoice::note_failures(const DeviceList& listing, bool by_name) const {
  for (const DriverFailure& failure : listing.failures) tell(failure.describe());
  missed_a_driver_ = !listing.failures.empty() && (!by_name || !icds.empty());
}

Device DeviceChoice::best_of(const DeviceList& listing) const {
  if (names_all()) throw bad_input("--device all: this takes one device, so name it");
  Device device = best_device(select_devices(listing, selector));
  note_failures(listing, !selector.empty() && selector != std::to_string(device.index));
  chosen_ = device;
  return device;
}

std::optional<Device> DeviceChoice::one() const {
  if (names_host()) return std::nullopt;
  const DeviceList listing = list_with_advice(icds);
  const bool none_usable = listing.devices.empty() || best_device(listing.devices).info.unusable;
  if (!none_usable || !selector.empty() || !icds.empty()) return best_of(listing);
  for (const std::string& problem : listing.problems) tell(problem);
  for (const DriverFailure& failure : listing.failures) tell(failure.describe());
  missed_a_driver_ = !listing.failures.empty();
  for (const Device& device : listing.devices) {
    tell(fmt::format("{}: {}", device.info.name, device.info.unusable.reason));
    missed_a_driver_ = missed_a_driver_ || device.info.unusable.mandatory;
  }
  tell("there is no OpenCL device to use, so the host does the work");
  return std::nullopt;
}

std::vector<std::optional<Device>> DeviceChoice::several() const {
  if (names_host() || (selector.empty() && icds.empty())) return {one()};
  const DeviceList listing = list_with_advice(icds);
  std::vector<Device> rest = select_devices(listing, names_all() ? "" : selector);
  note_failures(listing, !names_all() && selector != std::to_string(rest.front().index));
  if (names_all()) return {rest.begin(), rest.end()};
  std::vector<std::optional<Device>> devices;
  while (!rest.empty()) {
    std::vector<Device> own = rest;
    std::erase_if(own, [&](const Device& each) {
      return each.driver.library != rest.front().driver.library;
    });
    const Device best = best_device(own);
    std::erase_if(rest, [&](const Device& each) { return each.index == best.index; });
    devices.emplace_back(best);
  }
  return devices;
}

Device DeviceChoice::one_to_test() const {
  refuse_the_host(*this);
  return best_of(list_with_advice(icds));
}

ExitStatus DeviceChoice::status(ExitStatus own) const {
  if (!missed_a_driver_) return own;
  tell("a driver is at fault, as said above; --device NAME or --icd leaves it out");
  return ExitStatus::driver_fault;
}

DeviceList DeviceChoice::all(double timeout) const {
  refuse_the_host(*this);
  constexpr double least_seconds = 10;  // to load a driver from a cold disk
  DeviceList listing = list_with_advice(icds, std::max(timeout, least_seconds));
  try {
    if (!listing.devices.empty() && !names_all())
      listing.devices = select_devices(listing, selector);
  } catch (const DriverError&) {
    listing.devices.clear();  // the device that was asked for may be the failed driver's
  }
  return listing;
}

DriverError with_advice(const DriverError& error, const PictureChoice& picture,
                        const PackedScene& scene, const std::optional<Device>& device,
                        std::uint32_t samples) {
  if (!device || !is_fault(error.verdict())) return error;
  const View& view = picture.view;
  TracerSpec spec{.variant = picture.variant + (picture.math == "fast" ? "+math=native" : ""),
                  .scene = picture.scene,
                  .seed = view.seed,
                  .picture = Workload{view.width, view.height, std::max(samples, 1U)},
                  .depth = picture.max_depth};
  // The case must sample its lights as the render did.
  const bool sampled = scene.frame.light_count > 0;
  if (finds_lights_by_chance(spec.scene, spec.variant) ? sampled : !picture.light_sampling.empty())
    spec.lights = sampled ? LightSampling::on : LightSampling::off;
  return {error.verdict(),
          fmt::format("{}. This command makes a bug report of it:\ndiagnose: {}", error.what(),
                      command_on(*device, {"diagnose", spec.name(), "-o", "bug"})),
          error.log()};
}

void declare_effort(Options& options, Effort& effort) {
  const auto read = [&effort](const std::string& given) {
    const auto* const name = std::ranges::find(effort_names, lower_case(given));
    if (name == effort_names.end()) throw bad_input("'{}' is not low, normal or high", given);
    effort = static_cast<Effort>(name - effort_names.begin());
  };
  options.custom("--effort", "low|normal|high", read, "How much each tracer case traces (normal)");
}

void PictureChoice::read_size(const std::string& text) {
  const std::size_t cross = lower_case(text).find('x');
  const auto width = parse_number<std::int64_t>(text.substr(0, cross));
  const auto height = parse_number<std::int64_t>(text.substr(cross + 1));
  if (cross == std::string::npos || !width || !height || *width < 1 || *height < 1) {
    throw bad_input("'{}' is not a size such as 1024x768", text);
  }
  require_image_size(*width, *height);
  view.width = static_cast<std::uint32_t>(*width);
  view.height = static_cast<std::uint32_t>(*height);
}

void PictureChoice::declare(Options& options) {
  options.text("scene", "SCENE", scene,
               "A .toml or .scn file, or a built-in scene such as " + join(core_scenes(), ", ") +
                   " (cornell)");
  options.custom(
      "--size", "WxH", [this](const std::string& text) { read_size(text); },
      "The image's size (1024x768)");
  options.number("--seed", view.seed, 0, ~0U, "Chooses the random numbers (0)");
  options.choice("--math", math, {"exact", "fast"}, "The same bits everywhere, or native (exact)");
  options.text("--variant", "NAME", variant, "The kernel, as verify names it (default)");
  options.choice("--light-sampling", light_sampling, {"on", "off", "auto"},
                 "Aim rays at the lights (as the scene says)");
  options.number("--max-depth", max_depth, 1, util::max_depth,
                 "The most surfaces that a path meets (as many as the scene needs)");
}

Scene PictureChoice::load() const { return with_options(load_scene(scene)); }

Scene PictureChoice::with_options(Scene loaded) const {
  for (const auto setting : {LightSampling::on, LightSampling::off, LightSampling::automatic}) {
    if (light_sampling == to_string(setting)) loaded.light_sampling = setting;
  }
  if (max_depth > 0) loaded.max_depth = max_depth;
  return loaded;
}

}  // namespace smallptcl::inline cli
