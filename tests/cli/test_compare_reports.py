"""What changed between two drivers: `compare` on reports, `verify` on two, and bisecting."""
import json
import re
import shutil
import subprocess

import pytest

from conftest import PROGRAM, ROOT

D1, D5 = "probe/d1-loop-round-loop", "probe/d5-switch-before-barrier"
FIRST_RELEASE = ROOT / "tests/data/0.1.0/verify.json"


def read(smallptcl, name):
    return json.loads((smallptcl.folder / name).read_text())


def compare(smallptcl, old, new, *args, status):
    """Of two reports as dictionaries. Gives the JSON, with the `stdout`."""
    for name, report in [("old.json", old), ("new.json", new)]:
        (smallptcl.folder / name).write_text(json.dumps(report))
    result = smallptcl("compare", "old.json", "new.json", "--json", "c.json", "--html", "c.html",
                       *args, status=status)
    return read(smallptcl, "c.json") | {"stdout": result.stdout}


def report_of(**cases):
    """Each case is its verdict, or its fields."""
    report = json.loads(FIRST_RELEASE.read_text())
    plain = {key: report["cases"][0][key] for key in ("device", "device_index")} | {
        "detail": "<b>why</b>\x1b", "intermittent": False, "known_failure": False}
    return report | {"cases": [
        plain | {"name": name} | ({"verdict": fields} if isinstance(fields, str) else fields)
        for name, fields in cases.items()]}


def test_from_pocl_3_to_7_d1_regressed_and_d5_was_fixed(smallptcl, driver):
    driver("pocl", "3.1")
    filters = ["--filter", D1, "--filter", D5, "--filter", "probe/d3-*"]
    for name in ("pocl", "pocl7"):
        smallptcl("verify", *filters, "--json", f"{name}.json", driver=driver(name), status=1)
    result = smallptcl("compare", "pocl.json", "pocl7.json", "--json", "c.json", status=1)
    changes = read(smallptcl, "c.json")
    assert (changes["regressed"], changes["fixed"]) == ([D1], [D5])
    assert f"regressed:\n    {D1}: pass, now fail\n" in result.stdout
    smallptcl("compare", "pocl7.json", "pocl7.json")
    assert all(case["run_seconds"] > 0 for case in read(smallptcl, "pocl.json")["cases"])

    smallptcl("compare", FIRST_RELEASE, "pocl7.json", "--json", "c.json", status=1)
    changes = read(smallptcl, "c.json")
    assert (changes["regressed"], changes["fixed"]) == ([D1], [D5])

    both = smallptcl.verify(args=[*filters, "--icd", driver("pocl7").library, "--html", "v.html"],
                            driver=driver("pocl"), status=1)
    assert (both["changes"]["regressed"], both["changes"]["fixed"]) == ([D5], [D1])
    assert re.search(r"From [\w ]+ 7\.1, build \w{8} .* to [\w ]+ 3\.1", both["stdout"])
    assert both["stdout"].count("diagnose: ") == 2
    page = (smallptcl.folder / "v.html").read_text()
    assert "regressed" in page and f"diagnose {D1} -o bug --icd" in page


@pytest.mark.parametrize("before, after, kind, status", [
    ("pass", "crash", "regressed", 1), ("timeout", "pass", "fixed", 0),
    ("fail", "fail", "failing_in_both", 0), ("fail", "crash", "failing_differently", 1),
    ("crash", "fail", "failing_differently", 0),
    ({"verdict": "fail", "digest": "1"}, {"verdict": "fail", "digest": "2"},
     "failing_differently", 0),
    ("pass", "unsupported", "no_longer_run", 1), ("pass", None, "no_longer_run", 1),
    ("pass", {"verdict": "inconclusive", "skipped": True}, "no_longer_run", 3),
    ("unsupported", "fail", "newly_failing", 1), (None, "fail", "newly_failing", 0)])
def test_each_change_has_its_kind_and_status(smallptcl, before, after, kind, status):
    old, new = (report_of(steady="pass", **({"it": own} if own else {})) for own in (before, after))
    changes = compare(smallptcl, old, new, status=status)
    assert [key for key, names in changes.items() if names == ["it"]] == [kind]
    page = (smallptcl.folder / "c.html").read_text()
    assert "<th>it" in page and "<b>" not in page and "\x1b" not in changes["stdout"]


def test_a_device_that_is_gone_is_worse_and_no_device_is_no_conclusion(smallptcl):
    nothing = report_of() | {"devices": []}
    assert compare(smallptcl, report_of(a="pass"), nothing, status=1)["no_longer_run"] == ["a"]
    compare(smallptcl, nothing, nothing, status=3)


def test_times_count_only_beyond_the_noise(smallptcl):
    def timed(builds):
        return report_of(**{f"c{i}": {"verdict": "pass", "build_seconds": seconds, "run_seconds": 1}
                            for i, seconds in enumerate(builds)})

    def changed(builds, *args, status=0):
        changes = compare(smallptcl, timed([1] * 12), timed(builds), *args, status=status)
        return [(time["name"], time["stage"]) for time in changes["devices"][0]["times"]]

    noise = [0.9, 1.0, 1.2] * 4
    assert changed(noise, "--fail-on-time") == []
    assert changed([0.3, 1, 3] * 4) == []
    assert changed([5, *noise[1:]]) == [("c0", "build")]
    assert changed([2 * each for each in noise], "--fail-on-time", status=1) == [(None, "build")]


def test_a_file_as_windows_saves_it_is_read_and_others_are_refused(smallptcl):
    text = FIRST_RELEASE.read_text()
    (smallptcl.folder / "saved").write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    smallptcl("compare", "saved", "saved")
    assert "replace" in smallptcl("compare", "saved", "saved", "--json", "saved", status=2).stderr
    for bad, words in [(text[:200], "not JSON"), ("[]", "no report"), ("[" * 9999, "too deeply"),
                       (text.replace('"format_version": 1', '"format_version": 2'), "version 2"),
                       (text.replace('"fail"', '"odd"'), "not known"),
                       (text.replace('"cases"', '"lost"'), "not a whole report"),
                       (text.replace("smallptcl-verify", "smallptcl-bench"), "two of bench")]:
        (smallptcl.folder / "bad.json").write_text(bad)
        assert words in smallptcl("compare", "saved", "bad.json", status=2).stderr


def test_bench_measures_each_driver_and_its_reports_compare(smallptcl, driver):
    result = smallptcl("bench", "--size", "16x12", "--runs", 3, "--run-time", 0.01, "--variant",
                       "baseline", "--json", "b.json", "--icd", driver("intel").library,
                       driver=driver("pocl"))
    assert re.findall(r"^driver: (\w+)", result.stdout, re.MULTILINE) == ["Intel", "Portable"]
    report = read(smallptcl, "b.json")
    assert report["runs"] == report["results"][0]["runs"]

    def at(*rates):
        return report | {"results": [report["results"][0], report["results"][1] | {"runs": rates}]}

    name = report["results"][1]["device"]
    assert compare(smallptcl, at(99, 100, 101), at(79, 80, 81), status=1)["regressed"] == [name]
    assert compare(smallptcl, at(79, 80, 81), at(99, 100, 101), status=0)["fixed"] == [name]
    compare(smallptcl, at(99, 100, 101), at(70, 80, 100), status=0)
    compare(smallptcl, at(100), at(80), status=3)
    first_release = {key: report[key] for key in report if key not in ("results", "driver")}
    assert len(compare(smallptcl, first_release, first_release, status=0)["devices"]) == 1
    (smallptcl.folder / "wide.json").write_text(json.dumps(report | {"width": 17}))
    assert "17x12" in smallptcl("compare", "b.json", "wide.json", status=2).stderr


# A driver's library that hands everything to another.
WRAPPER = """\
#include <dlfcn.h>
const char commit[] = "%s";
static void* real(const char* name) { return dlsym(dlopen("%s", RTLD_NOW), name); }
void* clGetExtensionFunctionAddress(const char* name) {
  return ((void* (*)(const char*))real("clGetExtensionFunctionAddress"))(name);
}
"""
BUILD = "mkdir -p build && cc -shared -fPIC driver.c -o build/libmydriver.so"


def test_the_manuals_bisection_finds_the_commit_and_skips_broken_ones(smallptcl, driver, tmp_path):
    def git(*words):
        return subprocess.run(["git", "-c", "user.name=a", "-c", "user.email=a@example.com",
                               *words], cwd=tmp_path, capture_output=True, text=True).stdout

    if not shutil.which("git"):
        pytest.skip("git is missing")
    good, bad = driver("pocl").library, driver("pocl7").library
    git("init")
    for name, library in [("first", good), ("no-build", '"'), ("no-load", "libc.so.6"),
                          ("last-good", good), ("culprit", bad), ("later", bad)]:
        (tmp_path / "driver.c").write_text(WRAPPER % (name, library))
        git("add", "driver.c")
        git("commit", "-m", name)
    manual = (ROOT / "docs/regressions.md").read_text()
    recipe = re.search(r"git bisect run sh -c '(.*?)'\n", manual, re.DOTALL)[1]
    step = recipe.replace("ninja -C build", BUILD).replace("smallptcl", str(PROGRAM))
    git("bisect", "start", "HEAD", "HEAD~5")
    assert re.search(r"is the first bad commit\n(.*\n)*? +culprit\n",
                     git("bisect", "run", "sh", "-c", step))
    git("bisect", "reset")
    for broken in ("HEAD~3", "HEAD~1"):
        git("checkout", broken)
        assert subprocess.run(step, shell=True, cwd=tmp_path).returncode == 125
    smallptcl("verify", "--bisect", "--filter", "no/such", status=255)


def test_two_builds_of_one_version_are_told_apart_and_one_is_a_witness(smallptcl, driver, tmp_path):
    for name in "ab":
        (tmp_path / "driver.c").write_text(WRAPPER % (name, driver("pocl").library))
        subprocess.run(BUILD.replace("libmydriver", name), shell=True, cwd=tmp_path, check=True)
    report = smallptcl.verify(D1, args=["--icd", "build/a.so", "--icd", "build/b.so"], status=0)
    first, second = report["devices"]
    assert first["driver_version"] == second["driver_version"] and first["build"] != second["build"]
    assert "passes" in smallptcl("diagnose", D1, "-o", "bug", "--icd", "build/a.so",
                                 "--witness", "build/b.so").stderr
