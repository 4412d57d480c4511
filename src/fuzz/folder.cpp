#include "fuzz/folder.hpp"

#include <algorithm>

#include "fuzz/generator/generate.hpp"
#include "probe/probe.hpp"
#include "report/saved.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"

namespace smallptcl::fuzz {
namespace {

namespace fs = std::filesystem;

/// Names each member that a record keeps as it is.
template <class AnyFinding, class Visit>
void for_members(AnyFinding& finding, const Visit& visit) {
  visit("detail", finding.detail);
  visit("duplicates", finding.duplicates);
  visit("intermittent", finding.intermittent);
  visit("hung_gpu", finding.hung_gpu);
  visit("reduced", finding.reduced);
  visit("minimal", finding.minimal);
  visit("known_defect", finding.known_defect);
  visit("resemblance", finding.resemblance);
  visit("constructs", finding.constructs);
  visit("cures", finding.cures);
  visit("site", finding.site);
  visit("frames", finding.frames);
  visit("device", finding.device);
  visit("replay", finding.replay);
  visit("first", finding.first);
  visit("count", finding.count);
  visit("run", finding.run);
  visit("found_after", finding.found_after);
  visit("reduce_seconds", finding.reduce_seconds);
  visit("log", finding.log);
  visit("probe", finding.probe);
}

template <class Read>
void read_state(const std::string& file, const Read& read) {
  const std::string text = read_file(file, 2 * max_probe_file_bytes);
  try {
    read(Json::parse(text));
  } catch (const std::exception& error) {
    throw bad_input("{} is damaged, and the run can go on once it is removed: {}",
                    printable_line(file), printable_line(error.what()));
  }
}

std::string digest_of(const std::string& text) { return Hash().add(text).hex(); }

/// No line of the comment can be a directive, or go on in the next with a backslash.
std::string file_text(const Finding& finding) {
  std::string text;
  for (const std::string& sentence : account_of(finding))
    text += "// " + printable_line(sentence) + "\n";
  return text + finding.probe;
}

}  // namespace

Json json_of(const Finding& finding) {
  Json json{
      {"name", finding.name}, {"verdict", to_string(finding.verdict)}, {"lines", finding.lines()}};
  for_members(finding, [&](const char* key, const auto& member) { json[key] = member; });
  return json;
}

void read_finding(const Json& json, Finding& finding) {
  for_members(finding, [&](const char* key, auto& member) { json.at(key).get_to(member); });
  finding.verdict = verdict_from(json.at("verdict"));
}

Folder::Folder(const std::string& path) : path_(path) {
  make_folder(path_);
  make_folder(path_ / "state");
}

std::vector<Finding> Folder::load_findings(const std::string& device) const {
  std::vector<Finding> findings;
  for (const fs::directory_entry& entry : fs::directory_iterator(path_ / "state")) {
    Finding finding{entry.path().stem().string()};
    if (entry.path().extension() != ".json" || !fs::exists(file_of(finding))) continue;
    read_state(entry.path().string(), [&](const Json& json) { read_finding(json, finding); });
    if (finding.device == valid_utf8(device)) findings.push_back(std::move(finding));
  }
  std::ranges::sort(findings, {}, &Finding::name);
  return findings;
}

void Folder::keep_edits(const Finding& finding) const {
  const std::string file = file_of(finding);
  if (!fs::exists(file)) return;
  const std::string text = read_file(file, max_probe_file_bytes);
  std::string written = digest_of(file_text(finding));
  if (fs::exists(state_file(finding.name)))
    read_state(state_file(finding.name),
               [&](const Json& json) { json.at("file_digest").get_to(written); });
  if (digest_of(text) != written)
    write_file(file_of({finding.name + "-edited-" + digest_of(text).substr(0, 6)}), text);
}

void Folder::save(const Finding& finding) const {
  keep_edits(finding);
  write_file(file_of(finding), file_text(finding));
  save_record(finding);
}

void Folder::save_record(const Finding& finding) const {
  Json record = json_of(finding);
  record["file_digest"] = digest_of(file_text(finding));
  write_json(state_file(finding.name), record);
}

void Folder::remove(const Finding& finding) const {
  keep_edits(finding);
  std::error_code absent;
  fs::remove(file_of(finding), absent);
  fs::remove(state_file(finding.name), absent);
}

void Folder::save_duplicate(const Finding& duplicate, const std::string& original,
                            unsigned most) const {
  const fs::path folder = path_ / "duplicates" / original;
  std::error_code absent;
  if (std::distance(fs::directory_iterator(folder, absent), {}) >= most) return;
  make_folder(folder);
  write_file((folder / (duplicate.name + ".cl")).string(), file_text(duplicate));
}

Progress Folder::load_progress(const std::string& key) const {
  Progress progress;
  const std::string file = state_file("progress-" + key);
  if (!fs::exists(file)) return progress;
  read_state(file, [&](const Json& json) {
    json.at("next").get_to(progress.next);
    for (const Json& each : json.at("unfinished")) {
      const Range range{each.at(0), each.at(1)};
      if (range.first < range.end &&
          range.end <= (range.first / programs_in_batch + 1) * programs_in_batch)
        progress.unfinished.push_back(range);
    }
  });
  return progress;
}

void Folder::save_progress(const std::string& key, const Progress& progress) const {
  Json json{{"next", progress.next}, {"unfinished", Json::array()}};
  for (const auto& [first, end] : progress.unfinished) json["unfinished"].push_back({first, end});
  write_json(state_file("progress-" + key), json);
}

}  // namespace smallptcl::fuzz
