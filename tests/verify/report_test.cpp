#include "verify/report/report.hpp"

#include "report/json.hpp"
#include "support/catch.hpp"

using namespace smallptcl;

namespace {

CaseResult named(const std::string& name, Verdict verdict) { return {{verdict, "because"}, name}; }

VerifyRun run_of(const std::vector<CaseResult>& cases) {
  const Device device{.info = {.name = "<b>chip</b> (LLVM 15)",
                               .platform = "Acme",
                               .driver_version = "1.2",
                               .kind = DeviceKind::gpu}};
  return {.listing = {{device}}, .results = {{device, cases}}};
}

}  // namespace

TEST_CASE("all reports agree on what is new, known and not tested") {
  CaseResult known = named("known", Verdict::fail);
  known.expectation = {true, Verdicts().set(static_cast<std::size_t>(Verdict::fail))};
  CaseResult flaky = named("flaky", Verdict::crash);
  flaky.rerun = Verdict::pass;
  const VerifyRun run =
      run_of({named("good", Verdict::pass), known, flaky, named("wrong", Verdict::fail),
              named("optional", Verdict::unsupported)});

  CHECK(headline_of(run) == "New failures: 2; known failures: 1.");
  CHECK(tally_of(run.results[0]) == "1 pass, 1 fail, 1 fail (known), 1 crash, 1 unsupported");
  CHECK_THAT(verify_summary(run), ContainsSubstring("  flaky: crash, intermittent\n") &&
                                      ContainsSubstring("unsupported (because): optional"));
  CHECK_THAT(verify_junit(run),
             ContainsSubstring(R"(tests="5" failures="1" errors="1" skipped="2")") &&
                 ContainsSubstring(
                     R"(<testcase classname="Acme GPU" name="good" time="0.000"></testcase>)"));
  const Json json = Json::parse(verify_json(run));
  CHECK(json["exit_status"] == 1);
  CHECK(json["cases"][1]["known_failure"] == true);
  CHECK(json["cases"][2]["intermittent"] == true);
  const std::string page = verify_html(run);
  CHECK(page.find("<th>flaky") < page.find("<th>known"));
  CHECK(page.find("<th>known") < page.find("<th>good"));
}

TEST_CASE("a driver's words are neither markup nor a template") {
  CaseResult odd = named("odd", Verdict::build_error);
  odd.log = "<script>{{title}} & \"\xff\x1b\uFFFF";
  for (const std::string& text : {verify_html(run_of({odd})), verify_junit(run_of({odd}))}) {
    CHECK_THAT(text, ContainsSubstring("&lt;script&gt;{{title}} &amp; &quot;\uFFFD\\x1b\uFFFD") &&
                         !ContainsSubstring("<b>"));
  }
}

TEST_CASE("a failure is explained by the passing case that is one change away") {
  std::vector<CaseResult> cases{named("base", Verdict::pass), named("a", Verdict::fail),
                                named("ab", Verdict::fail)};
  cases[0].traits = {"x=0", "y=0"};
  cases[1].traits = {"x=1", "y=0"};
  cases[2].traits = {"x=1", "y=1"};
  explain_failures(cases);
  CHECK(cause_of(cases[1]) == "brought on by x=1 in place of x=0: base passes");
  CHECK(cause_of(cases[2]) == "one change from a, which fails too");
}
