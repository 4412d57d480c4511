"""Verdicts, reports and the choice of cases, with faults injected into a sound driver."""
import json
import xml.etree.ElementTree as ElementTree
from html.parser import HTMLParser

import pytest

REPORTS = ("--json", "r.json", "--junit", "r.xml", "--html", "r.html")


@pytest.fixture
def verify(smallptcl, pocl, layer, tmp_path):
    """Runs some tracer cases on PoCL with a fault. Returns the result and the cases by name."""
    def run(fault, variants, *args, status, **env):
        filters = [word for variant in variants for word in ("--filter", f"tracer/{variant}")]
        result = smallptcl("verify", *filters, *REPORTS, *args, driver=pocl,
                           status=status, env={"OPENCL_LAYERS": layer(), "FAULT": fault, **env})
        report = json.loads((tmp_path / "r.json").read_text())
        assert report["format_version"] == 1
        return result, {case["name"].removeprefix("tracer/"): case for case in report["cases"]}
    return run


@pytest.mark.parametrize("fault, verdict", [
    ("flip", "fail"), ("skip", "fail"), ("lose-group", "fail"), ("overrun", "fail"),
    ("unfuse", "fail"), ("error", "api-error"), ("crash", "crash"), ("build-crash", "crash"),
    ("build-error", "build-error"),
])
def test_each_fault_gets_its_verdict_and_the_run_goes_on(verify, fault, verdict):
    _, cases = verify(fault, ["default", "baseline"], status=1)
    assert [case["verdict"] for case in cases.values()] == [verdict, verdict]
    assert not any(case["intermittent"] for case in cases.values())


@pytest.mark.parametrize("fault, activity", [("hang", "running"), ("build-hang", "building")])
def test_a_hang_is_a_timeout(smallptcl, driver, layer, fault, activity):
    def case(fault, status):
        return smallptcl.verify("probe/bool", args=["--timeout", 3], driver=driver("oclgrind"),
                                env={"OPENCL_LAYERS": layer(), "FAULT": fault},
                                status=status)["cases"]["probe/bool"]
    case("", 0)
    hung = case(fault, 1)
    assert hung["verdict"] == "timeout" and activity in hung["detail"]


@pytest.mark.parametrize("fault", ["flip", "skip", "crash"])
def test_a_failure_that_does_not_repeat_stays_a_failure(verify, tmp_path, fault):
    result, cases = verify(fault, ["default", "baseline"], "--jobs", 1, status=1, FAULT_AFTER=2,
                           FAULT_ONCE=tmp_path / "struck")
    assert cases["default"]["verdict"] != "pass" and cases["default"]["intermittent"]
    assert cases["baseline"]["verdict"] == "pass"
    assert "intermittent" in result.stdout


@pytest.mark.parametrize("fault, env", [
    ("skip", {}),
    ("edit", {"FAULT_FROM": "light = path->radiance",
              "FAULT_TO": "light = scale(path->radiance, real(1.01f))"}),
])
def test_a_tolerant_case_fails_on_no_work_or_a_bias_of_one_percent(verify, fault, env):
    _, cases = verify(fault, ["default+math=native"], status=1, **env)
    assert cases["default+math=native"]["verdict"] == "fail"


def test_the_summary_starts_with_the_failure_and_the_change_that_brings_it_on(verify):
    result, cases = verify("edit", ["baseline", "vec=float3"], status=1,
                           FAULT_FROM="{ return a * k; }", FAULT_TO="{ return a.zyx * k; }")
    lines = result.stdout.splitlines()
    assert lines[0].startswith("FAILED") and "tracer/vec=float3: fail" in lines[1]
    assert "vec=float3 in place of vec=struct" in lines[2]
    assert cases["vec=float3"]["passing_neighbour"] == "tracer/baseline"


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data


def test_the_page_holds_its_own_evidence(verify, tmp_path):
    verify("flip", ["baseline"], status=1)
    page = Page(tmp_path / "r.html")
    sources = [attributes["src"] for _, attributes in page.tags if "src" in attributes]
    assert len(sources) == 3 and all(url.startswith("data:image/png;base64,") for url in sources)
    assert "kernel void sum_pixels" in page.text


@pytest.mark.parametrize("fault, status, words", [
    ("odd-name", 0, "<img src=x onerror=alert(1)>"),
    ("build-error", 1, "<script>alert(1)</script> ]]> &"),
    ("crash", 1, "last words of the <b>driver</b>"),
])
def test_a_drivers_text_stays_text(verify, tmp_path, fault, status, words):
    result, cases = verify(fault, ["default"], status=status)
    assert words in cases["default"]["device"] + cases["default"].get("log", "")
    suite = ElementTree.parse(tmp_path / "r.xml").find("testsuite")
    assert words in suite.find("properties/property").get("value") + "".join(suite.itertext())
    assert int(suite.get("errors")) == status
    page = Page(tmp_path / "r.html")
    assert words in page.text and not {"script", "img", "b"} & {tag for tag, _ in page.tags}
    assert "\x1b" not in result.stdout + result.stderr


def test_testing_nothing_is_no_pass(smallptcl, tmp_path):
    smallptcl("verify", "--filter", "tracer/none*", status=3)
    smallptcl("verify", "--device", "host", status=3)
    smallptcl("verify", env={"OCL_ICD_VENDORS": tmp_path, "OCL_ICD_FILENAMES": ""}, status=3)


def test_shards_divide_the_list(smallptcl):
    names = smallptcl("verify", "--list").stdout.split()
    assert len(set(names)) == len(names)
    assert sum(name.startswith("tracer/") for name in names) >= 25
    shards = [smallptcl("verify", "--list", "--shard", f"{i}/3").stdout.split() for i in (1, 2, 3)]
    assert sorted(sum(shards, [])) == sorted(names)
    assert set(names) < set(smallptcl("verify", "--list", "--full").stdout.split())
    for shard in ("0/3", "4/3", "3"):
        smallptcl("verify", "--list", "--shard", shard, status=2)


def test_a_garbled_tree_fails_without_hanging(verify):
    _, cases = verify("edit", ["search=tree+scene=lamps"], "--timeout", 60, status=1,
                      FAULT_FROM="(uint)(b_first ? b.w : a.w)", FAULT_TO="0")
    assert cases["search=tree+scene=lamps"]["verdict"] == "fail"


@pytest.mark.parametrize("right, wrong, words", [
    ("step < work->steps &&", "step < work->steps ||", "bounces of"),
    ("atomic_inc(counters + ITEMS_DONE)", "(void)0", "work-items were done"),
])
def test_a_launch_that_miscounts_fails_though_its_picture_is_right(verify, right, wrong, words):
    _, cases = verify("edit", ["loop=regenerating"], status=1, FAULT_FROM=right, FAULT_TO=wrong)
    assert words in cases["loop=regenerating"]["detail"]


def test_the_lights_axis_overrides_the_scene(verify):
    variants = ["baseline", "baseline+lights=on", "baseline+scene=lamps",
                "baseline+lights=off+scene=lamps"]
    # This fault is in code that only a kernel which samples its lights has.
    _, cases = verify("edit", variants, status=1, FAULT_FROM="(2.0f - drop)",
                      FAULT_TO="(3.0f - drop)")
    assert [cases[name]["verdict"] for name in variants] == ["pass", "fail", "fail", "pass"]
