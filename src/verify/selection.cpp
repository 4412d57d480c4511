#include "verify/selection.hpp"

#include <algorithm>

#include "probe/library.hpp"
#include "util/hash.hpp"
#include "util/text.hpp"
#include "verify/tracer_spec.hpp"

namespace smallptcl::inline verify {
namespace {

std::vector<Case> cases_with(const std::vector<TracerSpec>& specs,
                             const std::vector<std::string>& probe_folders) {
  std::vector<Case> cases(specs.size());
  std::ranges::transform(specs, cases.begin(), &TracerSpec::to_case);
  for (auto& [name, probe] : load_probes(probe_folders)) cases.push_back({name, std::move(probe)});
#ifdef SMALLPTCL_WINDOW
  cases.push_back({"interop/texture", Route::kernel_to_texture});
  cases.push_back({"interop/write-image", Route::write_image});
  cases.push_back({"interop/buffer", Route::kernel_to_buffer});
#endif
  return cases;
}

}  // namespace

std::vector<Case> select_cases(Selection selection) {
  std::vector<TracerSpec> specs = tracer_specs(selection.full);
  for (std::string& filter : selection.filters) {
    if (filter.find('=') == std::string::npos || !filter.starts_with("tracer/") ||
        filter.find_first_of("*?") != std::string::npos) {
      continue;
    }
    const TracerSpec spec = parse_tracer_spec(filter);
    filter = spec.name();
    if (std::ranges::count(specs, filter, &TracerSpec::name) == 0) specs.push_back(spec);
  }
  std::vector<Case> cases = cases_with(specs, selection.probe_folders);
  std::erase_if(cases, [&](const Case& test) {
    const auto* const probe = std::get_if<Probe>(&test.what);
    return probe != nullptr && probe->only_in_full && !selection.full &&
           std::ranges::count(selection.filters, test.name) == 0;
  });
  for (const std::string& filter : selection.filters) {
    if (std::ranges::any_of(cases,
                            [&](const Case& test) { return glob_matches(filter, test.name); }))
      continue;
    throw Error(ExitStatus::nothing_tested,
                fmt::format("no case matches '{}'; --list shows their names, and more with --full",
                            filter));
  }

  std::vector<Case> chosen;
  std::size_t position = 0;
  for (Case& test : cases) {
    const auto matches = [&](const std::string& filter) { return glob_matches(filter, test.name); };
    const bool wanted =
        selection.filters.empty() || std::ranges::any_of(selection.filters, matches);
    if (wanted && position++ % selection.shards == selection.shard - 1)
      chosen.push_back(std::move(test));
  }
  if (chosen.empty()) throw Error(ExitStatus::nothing_tested, "the shard has no case");
  return chosen;
}

std::string digest_of(Selection selection) {
  selection.shard = selection.shards = 1;
  return Hash().add(join(select_cases(selection), "\n", &Case::name)).hex();
}

std::vector<std::string> case_names(const std::vector<std::string>& probe_folders) {
  std::vector<std::string> names;
  for (const Case& test : cases_with(tracer_specs(true), probe_folders)) names.push_back(test.name);
  return names;
}

Case find_case(const std::string& name, const std::vector<std::string>& probe_folders) {
  if (name.starts_with("tracer/")) return parse_tracer_spec(name).to_case();
  const std::map<std::string, Probe> probes = load_probes(probe_folders);
  const auto found = probes.find(name);
  if (found == probes.end()) {
    throw bad_input(
        "'{}' is no tracer case and no probe; `smallptcl verify --list` has their names", name);
  }
  return {name, found->second};
}

}  // namespace smallptcl::inline verify
