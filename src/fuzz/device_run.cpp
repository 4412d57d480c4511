#include "fuzz/device_run.hpp"

#include "fuzz/generator/generate.hpp"
#include "util/hash.hpp"
#include "util/interrupt.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

std::string identity_of(const Device& device) {
  const DeviceInfo& info = device.info;
  return fmt::format("{} ({}, driver {}, device {} of {})", info.name, info.platform,
                     info.driver_version, device.index_in_driver, device.driver.library);
}

}  // namespace

DeviceRun::DeviceRun(const FuzzSettings& chosen, const Folder& shared_folder, const Device& own)
    : settings(chosen),
      folder(shared_folder),
      device(own),
      identity(identity_of(own)),
      recipe(chosen.recipe.within(own.info)),
      known_defects(own.info),
      findings(folder, chosen.kept_duplicates),
      schedule(chosen, folder.load_progress(progress_key())) {}

bool DeviceRun::is_over() const {
  return interrupted() || !stop_reason().empty() ||
         (!settings.count && clock.seconds() >= settings.duration);
}

void DeviceRun::stop(const std::string& reason) {
  const std::lock_guard lock(mutex_);
  if (stop_reason_.empty()) stop_reason_ = reason;
}

std::string DeviceRun::stop_reason() const {
  const std::lock_guard lock(mutex_);
  return stop_reason_;
}

bool DeviceRun::note_gpu_hang() {
  const std::lock_guard lock(mutex_);
  if (gpu_hangs_ > 0 && since_hang_.seconds() < settings.timeout / 4) return false;
  since_hang_ = {};
  if (++gpu_hangs_ == 3 && stop_reason_.empty()) stop_reason_ = "three kernels have hung the GPU";
  return true;
}

void DeviceRun::note_unconfirmed(const std::string& detail) {
  const std::lock_guard lock(mutex_);
  ++unconfirmed;
  last_unconfirmed_ = detail;
}

std::string DeviceRun::last_unconfirmed() const {
  const std::lock_guard lock(mutex_);
  return last_unconfirmed_;
}

std::string DeviceRun::digest() const {
  const Recipe& asked = settings.recipe;
  return Hash()
      .add(fmt::format("{} {} +{} -{}", generator_version, identity, asked.always.names(),
                       asked.never.names()))
      .hex()
      .substr(0, 6);
}

std::string DeviceRun::recipe_key() const { return fmt::format("{}-{}-", digest(), recipe.seed); }

std::string DeviceRun::progress_key() const {
  return fmt::format("{}{}-of-{}", recipe_key(), settings.shard, settings.shards);
}

std::string DeviceRun::name_for(std::uint64_t number) const {
  return fmt::format("fuzz-{}-{}-{}", recipe.seed, number, digest());
}

std::string DeviceRun::replay_command(std::uint64_t number, std::uint64_t count) const {
  std::vector<std::string> words;
  const auto add = [&](const char* option, const std::string& value) {
    if (!value.empty()) words.insert(words.end(), {option, value});
  };
  add("--seed", std::to_string(recipe.seed));
  add("--first", std::to_string(number));
  add("--count", std::to_string(count));
  add("--with", settings.recipe.always.names());
  add("--without", settings.recipe.never.names());
  add("--icd", device.driver.library);
  add("--device", std::to_string(device.index_in_driver));
  return "smallptcl fuzz -o replay " + shell_command(words);
}

void DeviceRun::save_progress() const {
  if (!settings.first) folder.save_progress(progress_key(), schedule.progress());
}

}  // namespace smallptcl::fuzz
