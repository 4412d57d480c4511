"""The built-in probes against the table of defects, and probes of a user's own."""
import re
from fnmatch import fnmatch

import pytest
from conftest import ROOT

DRIVER_NAMES = {"pocl": "PoCL", "pocl7": "PoCL", "intel": "Intel CPU", "rusticl": "Rusticl",
                "oclgrind": "Oclgrind"}
HARMLESS = ("pass", "unsupported")

DOUBLING = """\
// @rule Unsigned arithmetic wraps.
// @buffer in uint 1 2 3 0x80000001
// @launch probe(out, in, uint 2) global 4 local 2
// @expect out uint 2 4 6 2
kernel void probe(global uint* out, global const uint* in, uint factor) {
  out[get_global_id(0)] = in[get_global_id(0)] * factor;
}
"""


def listed_failures(driver_name):
    """For each version of the driver in docs/defects.md, the probes that fail there."""
    failures = {}
    for line in (ROOT / "docs/defects.md").read_text().splitlines():
        if not re.match(r"\| D\d+ ", line):
            continue
        for drivers in line.split("|")[2].split(";"):
            if drivers.strip().startswith(driver_name):
                for version in re.findall(r"\d[\d.]*", drivers):
                    failures.setdefault(version, set()).update(re.findall(r"`(probe/[^`]+)`", line))
    return failures


def write_probes(smallptcl, **texts):
    folder = smallptcl.folder / "mine"
    folder.mkdir()
    for name, text in texts.items():
        (folder / f"{name}.cl").write_bytes(text.encode())
    return [f"probe/{name}" for name in texts]


def test_the_table_names_real_probes_and_every_defect_probe(smallptcl):
    names = set(smallptcl("verify", "--list", "--filter", "probe/*").stdout.split())
    listed = set(re.findall(r"`(probe/[^`]+)`", (ROOT / "docs/defects.md").read_text()))
    assert listed <= names
    for number in range(1, 12):
        assert any(name.startswith(f"probe/d{number}-") for name in listed)


@pytest.mark.parametrize("name", DRIVER_NAMES)
def test_a_driver_fails_just_the_probes_that_the_table_says(smallptcl, driver, name):
    table = listed_failures(DRIVER_NAMES[name])
    # PoCL compiles slowly, so its second version gets only the probes that any version fails.
    patterns = sorted(set().union(*table.values())) if name == "pocl7" else ["probe/*"]
    report = smallptcl.verify(*patterns, driver=driver(name))
    version = re.search(r"\d.*", report["devices"][0]["driver_version"])[0]
    known = [probes for prefix, probes in table.items() if version.startswith(prefix)]
    if not known:
        pytest.skip(f"the table does not cover {DRIVER_NAMES[name]} {version}")
    cases = report["cases"].values()
    assert {case["name"] for case in cases if case["verdict"] not in HARMLESS} == known[0]
    assert sum(case["verdict"] == "unsupported" for case in cases) < 10


# Oclgrind's check for uninitialised values loses track of images, fills, asynchronous copies and
# host memory, counts a struct's padding, and itself fails on fract and on assigning to a swizzle.
UNTRACKED = ["image-*", "queue-*", "local-async-copy", "vector-load3-at-end",
             "struct-layout-written", "float-exact-functions", "vector-swizzles"]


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
    assert passed == ["probe/image-copy-with-sub-buffer"]  # it launches nothing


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
    write_probes(smallptcl, bool=DOUBLING)
    assert "probe/bool is taken" in refusal("mine")
    smallptcl("verify", "--list", "--probes", ROOT / "probes/loop")
