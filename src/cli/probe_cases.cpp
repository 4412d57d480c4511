#include "campaign/probes.hpp"
#include "cli/case_source.hpp"

namespace smallptcl {
namespace {

class ProbeCases : public CaseSource {
 public:
  void declare(Options& options) override {
    options.texts("--probes", "DIR", folders_, "Also run the probes (.cl files) in this folder");
  }

  std::vector<Case> cases() const override {
    std::vector<Case> all;
    for (auto& [name, probe] : load_probes(folders_)) {
      all.push_back({name, [kept = std::make_shared<Probe>(std::move(probe))](
                               Rig& rig, Finding& finding) { check_probe(*kept, rig, finding); }});
    }
    return all;
  }

 private:
  std::vector<std::string> folders_;
};

const bool registered = register_case_source<ProbeCases>();

}  // namespace
}  // namespace smallptcl
