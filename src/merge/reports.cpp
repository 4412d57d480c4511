#include <algorithm>
#include <map>

#include "merge/merge.hpp"
#include "merge/merged_report.hpp"
#include "util/files.hpp"
#include "util/output.hpp"
#include "util/text.hpp"

namespace smallptcl::inline merge {
namespace {

bool was_merged_into(const SavedReport& part, const SavedReport& whole) {
  const Json parts = whole.json.value("merged_from", Json::array());
  return std::ranges::any_of(parts, [&](const Json& each) { return each == part.origin(); });
}

std::vector<SavedReport> read_all(const std::vector<std::string>& paths) {
  std::vector<SavedReport> reports;
  for (const std::string& path : paths) {
    SavedReport report = read_report(path);
    for (const SavedReport& earlier : reports) {
      if (earlier.kind != report.kind) {
        throw bad_input("{} is a report of {}, but {} of {}", earlier.path, earlier.kind, path,
                        report.kind);
      }
      if (earlier.json == report.json)
        throw bad_input("{} and {} are the same report", earlier.path, path);
      if (was_merged_into(earlier, report) || was_merged_into(report, earlier))
        throw bad_input("of {} and {}, one already holds the other", earlier.path, path);
      if (earlier.json.value("tracer_version", Json()) !=
          report.json.value("tracer_version", Json()))
        throw bad_input("{} and {} are of different versions of the tracer", earlier.path, path);
    }
    reports.push_back(std::move(report));
  }
  return reports;
}

/// What the reports themselves lack, whichever others they are merged with: a device, their end, or
/// what the reports that they were merged from lacked.
Gaps lacking_in(const std::vector<SavedReport>& reports) {
  Gaps lacks;
  for (const SavedReport& report : reports) {
    const Json& json = report.json;
    if (json.value("lacking", Json()).is_string()) {
      lacks.push_back(json.at("lacking"));
    } else if (json.value("devices", Json()).empty()) {
      lacks.push_back(report.path + " has no device");
    } else if (json.value("finished", Json(true)) != true) {
      lacks.push_back(fmt::format("{} is unfinished, and was running {}", report.path,
                                  json.value("running", Json::array()).dump()));
    } else if (json.value("interrupted", Json()) == true) {
      lacks.push_back(report.path + " was interrupted before its time");
    }
  }
  return lacks;
}

MergedReport merge_all(const std::vector<SavedReport>& reports, const Gaps& lacking) {
  const SavedReport& first = reports.front();
  if (first.kind == "verify") return merge_verify(reports, lacking);
  if (first.kind == "fuzz") return merge_fuzz(reports, lacking);
  if (first.kind == "stress") return merge_stress(reports, lacking);
  throw bad_input("{} is a report of {}; those of verify, fuzz and stress can be merged",
                  first.path, first.kind);
}

}  // namespace

ExitStatus merge_reports(const MergeRequest& request) {
  MergedReport merged;
  std::string json;
  const std::map<std::string, const std::string*> formats{{".json", &json},
                                                          {".html", &merged.html},
                                                          {".xml", &merged.junit},
                                                          {".txt", &merged.summary}};
  for (const std::string& path : request.outputs) {
    if (!formats.contains(extension_of(path)))
      throw bad_input("-o: '{}' does not end in .json, .html, .xml or .txt", path);
  }
  const std::vector<SavedReport> reports = read_all(request.inputs);
  require_outputs(request.outputs);

  const Gaps lacking = lacking_in(reports);
  merged = merge_all(reports, lacking);
  request.check_gap(merged.gap);
  // These tell of the runs, not of the machine that merges them.
  for (const char* key : {"tracer_version", "environment"}) {
    if (reports.front().json.contains(key)) merged.json[key] = reports.front().json.at(key);
  }
  for (const SavedReport& report : reports) merged.json["merged_from"].push_back(report.origin());
  if (!lacking.empty()) merged.json["lacking"] = join(lacking, "; ");
  json = json_text(merged.json);

  print_text(merged.summary);
  for (const std::string& path : request.outputs)
    write_text(path, [&] { return *formats.at(extension_of(path)); });
  return merged.status;
}

}  // namespace smallptcl::inline merge
