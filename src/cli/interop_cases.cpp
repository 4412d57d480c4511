#ifdef SMALLPTCL_WINDOW
#include "cli/case_source.hpp"
#include "viewer/trial.hpp"

namespace smallptcl {
namespace {

Case interop_case(const char* name, Route route) {
  return {name, [route](Rig& rig, Finding& finding) {
            finding = try_sharing(rig.worker.device(), route, rig.deadline.seconds);
          }};
}

class InteropCases : public CaseSource {
 public:
  std::vector<Case> cases() const override {
    return {interop_case("interop/texture", Route::kernel_to_texture),
            interop_case("interop/write-image", Route::write_image),
            interop_case("interop/buffer", Route::kernel_to_buffer)};
  }
};

const bool registered = register_case_source<InteropCases>();

}  // namespace
}  // namespace smallptcl
#endif
