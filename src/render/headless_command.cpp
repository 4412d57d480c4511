#include "render/headless_command.hpp"

#include <algorithm>

#include "render/headless.hpp"
#include "report/devices.hpp"
#include "report/progress.hpp"
#include "scene/load.hpp"
#include "util/interrupt.hpp"
#include "util/output.hpp"
#include "util/provenance.hpp"
#include "util/text.hpp"

namespace smallptcl::inline render {
namespace {

std::string name_of(const std::optional<Device>& device) {
  return device ? device->info.name : "host";
}

class FileRender {
 public:
  explicit FileRender(HeadlessRequest request) : request_(std::move(request)) {
    const Method method = request_.picture.method();
    const std::string_view math = method.math_name(method.resolve({}, request_.packed));
    origin_ = {notes_on(request_.packed, math, ""), "", request_.samples, request_.shard,
               request_.shards};
    origin_.notes["scene"] = request_.picture.scene;
    origin_.notes["host"] = host_name();
    if (request_.resumed || request_.files.has(".film")) {
      origin_.notes["scene-digest"] = digest_of(request_.packed);
      origin_.scene = to_toml(request_.scene);
    }
    settings_ = {.method = method,
                 .wanted = share_of(request_.samples, request_.shard, request_.shards),
                 .with_variance = request_.files.has(".exr"),
                 .timeout = request_.timeout};
    if (request_.resumed) resume_from(*request_.resumed);
    origin_.held = done_.held;
    request_.files.require_no_loss(origin_);
  }

  ExitStatus run() {
    const DeviceChoice& choice = request_.device;
    settings_.devices = choice.names_all() ? choice.several() : std::vector{choice.one()};
    catch_interrupts();
    std::jthread ending;  // a driver takes a while to end, which the writing of files overlaps
    std::vector<DeviceShare> shares = trace(ending);
    for (std::size_t i = 0; i < shares.size(); ++i) mark_if_wrong(i, shares[i]);
    const auto wrong = std::ranges::find_if(shares, [](const DeviceShare& share) {
      return !share.mismatch.empty() && !share.discarded;
    });
    const bool stopped = done_.held != settings_.wanted;
    const std::uint32_t saved =
        save(stopped && wrong != shares.end() ? &wrong->wrong_pass : nullptr);
    const ExitStatus status = conclude(shares, saved);
    if (status != ExitStatus::good || !stopped) return status;
    if (saved == 0) throw HostError("interrupted before the first pass had ended");
    tell(fmt::format("interrupted: saved {} of {} spp", saved, settings_.wanted.count()));
    return status;
  }

 private:
  void resume_from(SavedFilm& saved) {
    if (const std::string cause = difference_between(saved.origin, origin_); !cause.empty())
      throw bad_input("--resume: the film is of {}", cause);
    if (const SampleSet beyond = saved.origin.held.without(settings_.wanted); !beyond.empty()) {
      throw bad_input("--resume: the film has the samples {}, and this run is for {}",
                      beyond.describe(), settings_.wanted.describe());
    }
    if (saved.origin.notes.contains("fault")) origin_.notes["fault"] = saved.origin.notes["fault"];
    earlier_devices_ = saved.origin.notes["device"];
    done_ = {std::move(saved.film), saved.origin.held};
  }

  void update(FilmOrigin origin, const CheckedSamples& so_far) const {
    origin.held = so_far.held;
    request_.files.save_films(origin, so_far.film, false);
    Rendering rendering = to_rendering(so_far.film, image_notes(origin), so_far.first_half);
    request_.files.save_images(rendering, request_.samples, false);
  }

  std::string fault_note(std::size_t device) const {
    return name_of(settings_.devices[device]) + " added to it, and then gave a wrong result";
  }

  void mark_if_wrong(std::size_t device, const DeviceShare& share) {
    const std::string name = name_of(settings_.devices[device]);
    if ((share.samples > 0 || note_lists(earlier_devices_, name)) && is_wrong(share))
      origin_.notes["fault"] = fault_note(device);
  }

  std::vector<DeviceShare> trace(std::jthread& ending) {
    std::optional<ProgressDisplay> display;

    origin_.notes["device"] = earlier_devices_;
    settings_.on_ready = [&](std::size_t index) {
      const std::string name = name_of(settings_.devices[index]);
      print_out("device: {}\n", printable_line(name));
      add_to_note(origin_.notes["device"], name);
      if (!display)
        display.emplace(request_.packed.whole_image().pixels() *
                        settings_.wanted.without(done_.held).count());
    };
    settings_.on_progress = [&](std::uint64_t paths) { display->advance(paths); };
    settings_.on_failure = [&](std::size_t index, const DeviceShare& share) {
      mark_if_wrong(index, share);
      tell(fmt::format("the others take over from {}: {}", name_of(settings_.devices[index]),
                       cause_of(share)));
    };
    settings_.on_wait = [&](std::size_t index) {
      tell(
          fmt::format("the picture is complete, but {} has fallen silent; waiting up to {:g} s to "
                      "see whether it hangs",
                      name_of(settings_.devices[index]), settings_.timeout));
    };
    settings_.on_all_suspect = [&](std::size_t index, const CheckedSamples& so_far) {
      FilmOrigin marked = origin_;
      marked.notes["fault"] = fault_note(index);
      update(std::move(marked), so_far);
    };
    settings_.on_update = [&](const CheckedSamples& so_far) { update(origin_, so_far); };
    return render_headless(request_.packed, settings_, done_, ending);
  }

  /// A wrong pass goes into the images, as evidence, but never into a film. Gives their samples.
  std::uint32_t save(const Film* wrong_pass) {
    origin_.held = done_.held;
    if (!done_.held.empty()) request_.files.save_films(origin_, done_.film, true);
    if (wrong_pass != nullptr && done_.held.empty()) {
      done_.film = *wrong_pass;
    } else if (wrong_pass != nullptr) {
      done_.film.add(*wrong_pass);
    }
    if (done_.film.samples == 0) return 0;
    Rendering rendering =
        to_rendering(done_.film, image_notes(origin_), std::move(done_.first_half));
    done_.film = {};
    print_out("digest: {}\n", rendering.image.notes.at("digest"));
    request_.files.save_images(rendering, request_.samples, true);
    if (rendering.dropped > 0 && wrong_pass == nullptr)
      tell(fmt::format("{} samples were not finite", rendering.dropped));
    return rendering.samples;
  }

  static std::string cause_of(const DeviceShare& share) try {
    if (share.error) std::rethrow_exception(share.error);
    return "it gave a wrong result: " + share.mismatch;
  } catch (const std::exception& error) {
    return error.what();
  }

  static bool is_wrong(const DeviceShare& share) try {
    if (share.error) std::rethrow_exception(share.error);
    return !share.mismatch.empty();
  } catch (const DriverError& error) {
    return error.verdict() == Verdict::fail;
  } catch (const std::exception&) {
    return false;
  }

  /// A film's scene may no longer be in any file that a command could name.
  DriverError advised(const DriverError& error, const std::optional<Device>& device,
                      std::uint32_t samples) const {
    return request_.resumed
               ? error
               : with_advice(error, request_.picture, request_.packed, device, samples);
  }

  /// Throws whatever ended that device's work.
  void rethrow(const DeviceShare& share, const std::optional<Device>& device,
               std::uint32_t saved) const {
    try {
      if (share.error) std::rethrow_exception(share.error);
    } catch (const DriverError& error) {
      throw advised(error, device, std::min(request_.samples, 16U));
    }
    if (share.mismatch.empty()) return;
    const std::string words =
        share.discarded || done_.held == settings_.wanted
            ? cause_of(share)
            : fmt::format("the picture is wrong: {}. It was saved at {} spp as evidence",
                          share.mismatch, saved);
    throw advised(DriverError(Verdict::fail, words), device, saved);
  }

  ExitStatus conclude(const std::vector<DeviceShare>& shares, std::uint32_t saved) const {
    const bool stopped = done_.held != settings_.wanted;
    ExitStatus status = ExitStatus::good;
    for (std::size_t i = 0; i < shares.size(); ++i) {
      const std::optional<Device>& device = settings_.devices[i];
      if (shares.size() == 1 || !device) {
        if (shares[i].error && saved > 0)
          tell(fmt::format("saved {} of {} spp", saved, settings_.wanted.count()));
        rethrow(shares[i], device, saved);
        continue;
      }
      print_out("share: {} spp by device {}\n", shares[i].samples, device_title(*device));
      try {
        rethrow(shares[i], device, saved);
        if (shares[i].samples == 0)
          tell(name_of(device) + " added nothing in time, so this says nothing of it");
      } catch (const Error& error) {
        for (const std::string& line :
             split(fmt::format("smallptcl: device {}: {}", device_title(*device), error.what()),
                   '\n'))
          say(line);
        if (status != ExitStatus::driver_fault &&
            (error.status() == ExitStatus::driver_fault || (stopped && !interrupted())))
          status = error.status();
      }
    }
    if (!origin_.notes.contains("fault")) return status;
    tell("the picture cannot be trusted: " + origin_.notes.at("fault"));
    return ExitStatus::driver_fault;
  }

  HeadlessRequest request_;
  HeadlessSettings settings_;
  FilmOrigin origin_;
  std::string earlier_devices_;
  CheckedSamples done_;
};

}  // namespace

ExitStatus render_to_files(HeadlessRequest request) { return FileRender(std::move(request)).run(); }

}  // namespace smallptcl::inline render
