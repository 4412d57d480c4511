#include "cli/command.hpp"
#include "image/film_file.hpp"
#include "merge/merge.hpp"

namespace smallptcl::inline merge {
namespace {

class MergeCommand : public Command {
 public:
  void declare(Options& options) override {
    options.texts("files", "FILE", request_.inputs,
                  "Films, or JSON reports of verify, of fuzz or of stress");
    options.require("files");
    options.texts("-o,--output", "FILE", request_.outputs,
                  "Write an image or a .film; or a .json, .html, .xml (JUnit) or .txt; may repeat");
    options.require("--output");
    options.flag("--allow-missing", request_.allow_missing,
                 "Mark a missing shard, in place of refusing");
  }

  ExitStatus run() override {
    return is_film_file(request_.inputs.front()) ? merge_films(request_) : merge_reports(request_);
  }

 private:
  MergeRequest request_;
};

const bool has_merge = register_command<MergeCommand>(
    "merge", "Joins the films or the reports of a run's shards into one.");

}  // namespace
}  // namespace smallptcl::inline merge
