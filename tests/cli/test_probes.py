"""The built-in probes against the known defects, and probes of a user's own."""
import re
import subprocess
import sys
import tomllib
from fnmatch import fnmatch, fnmatchcase

import pytest
from conftest import DRIVERS, ROOT

KNOWN = tomllib.loads((ROOT / "data/defects.toml").read_text(encoding="utf-8"))
HARMLESS = ("pass", "unsupported")
HANGING = {"probe/queue-user-event-flushed"}

DOUBLING = """\
// @rule Unsigned arithmetic wraps.
// @buffer in uint 1 2 3 0x80000001
// @launch probe(out, in, uint 2) global 4 local 2
// @expect out uint 2 4 6 2
kernel void probe(global uint* out, global const uint* in, uint factor) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}
"""


def failing_probes(keys):
    """The probes that are known to fail on any of those drivers of the data."""
    return {case for defect in KNOWN["defect"] if set(keys) & set(defect["drivers"])
            for case in defect["cases"] if case.startswith("probe/")}


def drivers_matching(device):
    """The keys of the drivers of the data that a report's device is."""
    version = re.search(r"\d[\d.]*", device["driver_version"])[0]
    return [key for key, each in KNOWN["driver"].items()
            if fnmatchcase(device["platform"], each["platform"])
            and f"{version}.".startswith(f"{each['version']}.")]


def write_probes(smallptcl, **texts):
    folder = smallptcl.folder / "mine"
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.cl").write_bytes(text.encode())
    return [f"probe/{name}" for name in texts]


def test_the_page_of_defects_is_made_from_the_data(tmp_path):
    subprocess.run([sys.executable, ROOT / "scripts/make-defects-page.py", tmp_path / "page.md"],
                   check=True)
    assert (tmp_path / "page.md").read_bytes() == (ROOT / "docs/defects.md").read_bytes(), (
        "run scripts/make-defects-page.py")


def test_the_defects_are_numbered_and_well_formed():
    for number, defect in enumerate(KNOWN["defect"], 1):
        assert defect["id"] == f"D{number}"
        assert defect["drivers"] and defect["cases"]
        assert set(defect.get("cure_drivers", [])) <= set(defect["drivers"])
        assert defect["cases"] == sorted(defect["cases"], key=lambda case: "probe/" not in case)
        assert all(re.match(r"\w+=", setting) for setting in defect.get("cure_environment", []))
        assert number > 11 or defect["cases"][0].startswith(f"probe/d{number}-")


def test_the_defects_name_real_cases(smallptcl):
    named = {case for defect in KNOWN["defect"] for case in defect["cases"]}
    filters = [word for case in named for word in ("--filter", case)]
    assert set(smallptcl("verify", "--list", *filters).stdout.split()) == named


@pytest.mark.parametrize("name", DRIVERS)
def test_a_driver_fails_just_the_probes_of_its_known_defects(smallptcl, driver, name):
    # PoCL compiles slowly, so its second version gets only the probes that any version fails, and
    # those of what the first lacks. Of those under --full, a driver gets the ones that it fails.
    family = {"pocl": "PoCL", "pocl7": "PoCL", "intel": "Intel CPU"}.get(name, name.title())
    known = failing_probes([key for key, each in KNOWN["driver"].items() if each["name"] == family])
    patterns = [*sorted(known - HANGING), "probe/generic-*" if name == "pocl7" else "probe/*"]
    # Intel's defects were seen with AVX2. Its vectoriser does not make all of them with AVX-512.
    report = smallptcl.verify(*patterns, driver=driver(name),
                              env={"CL_CONFIG_CPU_TARGET_ARCH": "core-avx2"})
    device = report["devices"][0]
    assert any(fnmatchcase(device["platform"], each["platform"])
               for each in KNOWN["driver"].values())
    keys = drivers_matching(device)
    if not keys:
        pytest.skip(f"no defects are listed for {device['platform']} {device['driver_version']}")
    cases = report["cases"].values()
    failed = {case["name"] for case in cases if case["verdict"] not in HARMLESS}
    if name == "oclgrind":  # Its printf returns no defined value, which may happen to be 0.
        failed.discard("probe/printf-returns-zero")
    assert failed == failing_probes(keys) - HANGING
    # Whatever is unsupported lacks something optional, and no more than a 1.2 driver would.
    lacking = [case for case in cases if case["verdict"] == "unsupported"]
    assert all(re.match("the device|the embedded", case["detail"]) for case in lacking)
    assert len(lacking) < (8 if name == "intel" else 100)


# Oclgrind's check for uninitialised values loses track of images, fills, asynchronous copies and
# host memory, counts a struct's padding, and itself fails on fract, on assigning to a swizzle
# and on joining vectors.
UNTRACKED = ["image-*", "queue-*", "local-async-copy", "vector-load3-at-end",
             "struct-layout-written", "float-exact-functions", "vector-swizzles",
             "vector-divided-by-partly-ones"]


@pytest.mark.parametrize("uninitialised", [False, True])
def test_oclgrind_finds_no_undefined_behaviour(smallptcl, driver, uninitialised):
    names = smallptcl("verify", "--list", "--filter", "probe/*").stdout.split()
    chosen = [name for name in names
              if uninitialised != any(fnmatch(name, f"probe/{each}") for each in UNTRACKED)]
    checks = {"OCLGRIND_DATA_RACES": 1, "OCLGRIND_UNIFORM_WRITES": 1,
              "OCLGRIND_UNINITIALIZED": int(uninitialised),
              "OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable"}
    racy = DOUBLING.replace("out[get_global_id(0)] =", "out[0] =")
    control = write_probes(smallptcl, racy=racy)
    cases = smallptcl.verify(*chosen, *control, args=["--probes", "mine"],
                             driver=driver("oclgrind"), env=checks)["cases"]
    assert "data race" in cases.pop("probe/racy")["log"]
    cannot_load = {"probe/struct-returned-inlined", "probe/program-linked-constant"}
    for name in set(chosen) - cannot_load:
        assert cases[name]["verdict"] in (*HARMLESS, "fail"), name
        assert not cases[name].get("log"), name


def test_a_users_probes_get_their_verdicts(smallptcl, driver):
    store = "out[get_global_id(0)] ="
    names = write_probes(
        smallptcl,
        plain=DOUBLING,
        windows="\ufeff" + DOUBLING.replace("\n", "\r\n"),
        wrong=DOUBLING.replace("2 4 6 2", "2 4 7 2"),
        after=DOUBLING.replace(store, f"out[4] = 1; {store}"),
        before=DOUBLING.replace(store, f"out[-1] = 1; {store}"),
        beyond=DOUBLING.replace("in uint", "in fenced uint 0*1020")
                       .replace("in[get_global_id(0)]", "in[1024]"),
        slip=DOUBLING.replace("* factor", "* fcator"),
        lacking="// @needs cl_unheard_of\n" + DOUBLING,
        crowded=DOUBLING.replace("global 4 local 2", "global 65536 local 65536"))
    (smallptcl.folder / "mine/notes.txt").write_text("no probe")
    (smallptcl.folder / "mine/._plain.cl").write_bytes(b"\0\5\x16\7")
    cases = smallptcl.verify(*names, args=["--probes", "mine"], status=1,
                             driver=driver("pocl"))["cases"]
    assert {name[len("probe/"):]: case["verdict"] for name, case in cases.items()} == {
        "plain": "pass", "windows": "pass", "wrong": "fail", "after": "fail", "before": "fail",
        "beyond": "crash", "slip": "build-error", "lacking": "unsupported",
        "crowded": "unsupported"}
    assert cases["probe/wrong"]["detail"] == (
        "1 of 4 values wrong: out[2] is 6, not 7. The rule: Unsigned arithmetic wraps.")
    assert "after out" in cases["probe/after"]["detail"]
    assert "before out" in cases["probe/before"]["detail"]
    assert re.search(r":6:\d+: .*fcator", cases["probe/slip"]["log"])


def test_no_probe_passes_if_its_kernels_do_not_run(smallptcl, driver, layer):
    # The parser sees to this unless other steps than launches write to memory.
    patterns = ["probe/image-*", "probe/queue-*", "probe/bool"]
    cases = smallptcl.verify(*patterns, status=1, driver=driver("oclgrind"),
                             env={"OPENCL_LAYERS": layer(), "FAULT": "skip"})["cases"]
    passed = [name for name, case in cases.items() if case["verdict"] == "pass"]
    assert passed == ["probe/image-copy-with-sub-buffer", "probe/image-over-buffer-filled",
                      "probe/queue-rectangles"]  # they launch nothing


@pytest.mark.parametrize("text, message", [
    (DOUBLING.replace("0x80000001", "-1"), "mine/bad.cl:2: @buffer: '-1' is no uint"),
    (DOUBLING.replace("@expect", "@buffer"), "mine/bad.cl:1: the probe expects nothing"),
    # Only the driver's compiler can count these.
    ("#define FACTORS uint factor, uint more\n" + DOUBLING.replace("uint factor", "FACTORS"),
     "mine/bad.cl:4: @launch: probe takes 4 arguments, not 3"),
], ids=["value", "nothing expected", "arguments"])
def test_a_bad_probe_is_the_users_mistake(smallptcl, driver, text, message):
    write_probes(smallptcl, bad=text)
    result = smallptcl("verify", "--probes", "mine", "--filter", "probe/bad", status=2,
                       driver=driver("pocl"))
    assert message in result.stderr


def test_a_bad_folder_is_refused(smallptcl):
    def refusal(folder):
        return smallptcl("verify", "--list", "--probes", folder, status=2).stderr

    assert "cannot read the folder absent" in refusal("absent")
    assert "has no .cl file" in refusal(".")
    write_probes(smallptcl, twin=DOUBLING)
    (smallptcl.folder / "twin.cl").write_text(DOUBLING + "// another")
    assert "probe/twin is taken" in smallptcl("verify", "--list", "--probes", "mine", "--probes",
                                              ".", status=2).stderr
    smallptcl("verify", "--list", "--probes", ROOT / "probes/loop")


def test_a_users_probe_keeps_a_name_that_is_built_in_too(smallptcl, driver):
    names = write_probes(smallptcl, bool=DOUBLING.replace("2 4 6 2", "2 4 7 2"))
    smallptcl.verify(*names, args=["--probes", "mine"], driver=driver("oclgrind"), status=1)


def test_printed_lines_are_judged(smallptcl, driver):
    text = ('// @launch probe(int 7) global 1\n// @output seven is 7\n'
            'kernel void probe(int x) { printf("seven is %d\\n", x); }\n')
    names = write_probes(smallptcl, right=text, wrong=text.replace("int 7", "int 8"),
                         silent=text.replace("{ printf", "{ if (x < 0) printf"))
    report = smallptcl.verify(*names, args=["--probes", "mine"], driver=driver("oclgrind"))
    assert [report["cases"][name]["verdict"] for name in names] == ["pass", "fail", "inconclusive"]


@pytest.mark.parametrize("tools, verdict, words", [
    (None, "unsupported", "install clang-15"), ("exit 1", "inconclusive", "nothing of the driver")])
def test_spirv_tools_are_not_the_driver(smallptcl, driver, tmp_path, tools, verdict, words):
    for name in ("clang", "llvm-spirv", "spirv-val") if tools else ():
        (tmp_path / name).write_text(f"#!/bin/sh\n{tools}\n")
        (tmp_path / name).chmod(0o755)
    report = smallptcl.verify("probe/spirv-control-flow", "tracer/build=spirv", status=3,
                              driver=driver("intel"), env={"PATH": tmp_path})
    assert all(case["verdict"] == verdict and words in case["detail"]
               for case in report["cases"].values())
