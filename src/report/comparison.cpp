#include "report/comparison.hpp"

#include "report/page.hpp"

namespace smallptcl::inline report {

std::string comparison_json(const ReportComparison& comparison, const SavedReport& before,
                            const SavedReport& after) {
  Json json = json_report("compare", 1);
  json.update({{"exit_status", static_cast<int>(comparison.status)},
               {"kind", before.kind},
               {"old", before.origin()},
               {"new", after.origin()}});
  json.update(comparison.values);
  json["notes"] = comparison.notes;
  return json_text(json);
}

std::string comparison_html(const ReportComparison& comparison, const SavedReport& before,
                            const SavedReport& after) {
  Json page = page_values("compare", comparison.status, comparison.headline);
  page["title"] = fmt::format("smallptcl compare {} {}", before.path, after.path);
  page["notes"] = comparison.notes;
  page["changes"] = comparison.sections;
  return fill_template("compare.html", {}, page);
}

}  // namespace smallptcl::inline report
