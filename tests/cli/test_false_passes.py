"""A faulty driver is never green: not through a cache, a failed listing, a lack or the clock."""
import json
import os
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from conftest import PROGRAM, ROOT, run_repro, verdicts_in

TINY = ("--size", "4x3", "--spp", 1)
QUICK = ("--variant", "baseline")  # to compile
BRIEF = ("--replay", "compute,baseline,cornell,4x3x1:7", "--duration", 0.01)


def test_a_cure_is_not_remembered_by_the_driver_nor_is_the_fault(smallptcl, driver, tmp_path):
    cache = {"POCL_CACHE_DIR": tmp_path / "cache", "POCL_KERNEL_CACHE": 1}
    for cured in (True, False, True):
        cure = {"POCL_FORCE_PARALLEL_OUTER_LOOP": 0} if cured else {}
        smallptcl.verify("probe/d1-loop-round-loop", driver=driver("pocl7"), env=cache | cure,
                         status=0 if cured else 1)


def test_an_unknown_cache_answers_neither_in_verify_nor_in_a_reproducer(smallptcl, driver, layer):
    pocl = driver("pocl")
    sound = {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "cache",
             "IMITATE_CACHE": smallptcl.folder}
    faulty = sound | {"IMITATE_BUG": "yes"}
    probes = smallptcl.own_probe()
    smallptcl.verify("probe/mine", args=probes, driver=pocl, env=sound, status=0)
    smallptcl("diagnose", "probe/mine", *probes, "-o", "bug", driver=pocl, env=faulty, status=1)
    assert [run_repro(smallptcl.folder / "bug", pocl, env=env).returncode
            for env in (sound, faulty)] == [0, 1]


def test_a_run_leaves_nothing_in_the_users_cache(smallptcl, driver, tmp_path):
    smallptcl.verify("probe/bool", driver=driver("pocl"), status=0,
                     env={"XDG_CACHE_HOME": tmp_path / "cache"})
    assert [path.name for path in (tmp_path / "cache").rglob("*")] == ["smallptcl", "workers"]


def test_our_cache_does_not_serve_a_driver_with_a_rebuilt_library(smallptcl, driver, tmp_path):
    def rebuild(number):
        (tmp_path / "part.c").write_text(f"int part = {number};")
        subprocess.run("cc -shared -fPIC part.c -o libpart.so".split(), cwd=tmp_path, check=True)

    def entry_after_render():
        smallptcl(*TINY, *QUICK, "-o", "a.ppm", driver=driver("pocl"),
                  env={"SMALLPTCL_CACHE": tmp_path / "cache",
                       "LD_PRELOAD": tmp_path / "libpart.so"})
        (entry,) = (tmp_path / "cache").iterdir()
        return entry.read_bytes()
    rebuild(1)
    first = entry_after_render()
    assert entry_after_render() == first
    rebuild(2)
    assert entry_after_render() != first


@pytest.mark.parametrize("alone", [False, True])
@pytest.mark.parametrize("fault, verdict", [("list-crash", "crash"), ("list-error", "api-error")])
def test_a_driver_that_cannot_list_its_devices_fails(smallptcl, driver, layer, vendors, tmp_path,
                                                     fault, verdict, alone):
    env = vendors(a=driver("pocl").library, **{} if alone else {"b": driver("oclgrind").library})
    env |= {"OPENCL_LAYERS": layer(), "FAULT": fault, "FAULT_IN": "libpocl"}
    report = smallptcl.verify("probe/bool", args=["--junit", "r.xml", "--html", "r.html"], env=env,
                              status=1)
    assert [failure["verdict"] for failure in report["driver_failures"]] == [verdict]
    assert verdicts_in(report) == ({} if alone else {"probe/bool": "pass"})
    assert ElementTree.parse(tmp_path / "r.xml").find(".//error") is not None
    assert "libpocl" in report["stdout"] and "libpocl" in (tmp_path / "r.html").read_text()

    smallptcl("stress", *BRIEF, "--json", "stress.json", env=env, status=1)
    assert json.loads((tmp_path / "stress.json").read_text())["driver_failures"]
    smallptcl("diagnose", "probe/bool", "-o", "bug", env=env, status=1)
    smallptcl(*TINY, "-o", "a.ppm", env=env, status=1)
    assert (tmp_path / "a.ppm").exists()
    smallptcl(*TINY, "-o", "a.ppm", "--device", "oclgrind", env=env, status=1 if alone else 0)


def test_a_driver_that_hangs_while_listing_fails(smallptcl, driver, layer):
    report = smallptcl.verify("probe/bool", args=["--timeout", 2], driver=driver("pocl"), status=1,
                              env={"OPENCL_LAYERS": layer(), "FAULT": "list-hang"})
    assert report["driver_failures"][0]["verdict"] == "timeout"


def test_a_named_library_without_a_device_is_neither_green_nor_skipped(smallptcl, driver, tmp_path):
    (tmp_path / "broken.so").write_text("not a library")
    for library, status in [("libm.so.6", 1), (tmp_path / "broken.so", 1), ("libgone.so", 2)]:
        smallptcl("verify", "--filter", "probe/bool", "--icd", library, status=status)
        smallptcl("verify", "--filter", "probe/bool", "--icd", library, status=status,
                  driver=driver("oclgrind"))


def test_a_registered_library_that_does_not_load_is_shown(smallptcl, driver, vendors, tmp_path):
    report = smallptcl.verify("probe/bool", args=["--junit", "r.xml", "--html", "r.html"], status=0,
                              env=vendors(a=driver("oclgrind").library, b="libgone.so"))
    for text in (report["stdout"], report["problems"][0], (tmp_path / "r.xml").read_text(),
                 (tmp_path / "r.html").read_text()):
        assert "libgone.so: cannot open" in text


@pytest.mark.parametrize("lack, cases", [
    ("toward-zero", ["tracer/default", "probe/bool"]), ("no-compiler", ["probe/bool"]),
    ("no-linker", ["tracer/build=linked", "probe/program-linked"]),
    ("no-formats", ["probe/image-read"]), ("least", ["probe/constant-buffer-32k"])])
def test_lacking_what_is_mandatory_is_a_failure(smallptcl, pocl, layer, lack, cases):
    options = {"driver": pocl, "status": 1,
               "env": {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": lack}}
    assert set(verdicts_in(smallptcl.verify(*cases, **options)).values()) == {"fail"}
    smallptcl("diagnose", cases[-1], "-o", "bug", **options)
    assert run_repro(smallptcl.folder / "bug", pocl, env=options["env"]).returncode == 1
    if lack in ("toward-zero", "no-compiler"):
        smallptcl("stress", *BRIEF, **options)
        smallptcl(*TINY, "-o", "a.ppm", **options)


def test_a_device_outside_the_contract_is_not_called_good(smallptcl, pocl, layer):
    options = {"driver": pocl,
               "env": {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "radeon toward-zero"}}
    report = smallptcl.verify("tracer/default", "tracer/default+math=native", "probe/loop-narrow-*",
                              args=["--effort", "low"], status=3, **options)
    assert verdicts_in(report)["probe/loop-narrow-counter"] == "pass"
    assert "NOT TESTED: no exact case could run" in report["stdout"]
    assert "round to nearest" in report["devices"][0]["untested"]
    assert "round to nearest" in smallptcl("stress", status=3, **options).stdout
    assert "round to nearest" in smallptcl(*TINY, "-o", "a.ppm", status=3, **options).stderr
    smallptcl(*TINY, "-o", "a.ppm", "--math", "fast", **options)


def test_one_tested_device_does_not_vouch_for_another(smallptcl, driver):
    report = smallptcl.verify("probe/ulp-rounded-*", args=["--icd", driver("oclgrind").library],
                              driver=driver("pocl"), status=3)
    assert [bool(device["untested"]) for device in report["devices"]] == [True, False]


def test_the_clock_has_no_say_in_the_work(smallptcl, driver, layer):
    """The planted error is in pixels that only the fourth picture has."""
    env = {"OPENCL_LAYERS": layer(), "FAULT": "edit", "FAULT_FROM": "DELIVER(film, index, busy, t",
           "FAULT_TO": "DELIVER(film, index, busy && frame.image_width < 96, t"}

    def case(effort, status, **more):
        report = smallptcl.verify("tracer/trail=off", args=["--effort", effort], status=status,
                                  driver=driver("intel"), env=env | more)
        assert report["effort"] == effort
        return report["cases"]["tracer/trail=off"] | dict.fromkeys(
            ["seconds", "build_seconds", "run_seconds"])
    quick = case("normal", 1)
    assert quick["work"][-1] == "160x120x16" and case("normal", 1, FAULT_DELAY=60) == quick
    assert case("low", 0)["work"] == ["8x6x3", "24x16x2", "48x32x4"]


def test_reports_record_how_they_were_made(smallptcl, driver, tmp_path):
    env = {"POCL_EXTRA_BUILD_FLAGS": "-DSTEER", "POCL_API_TOKEN": "hush", "DIARY": "hush"}
    options = {"driver": driver("pocl"), "env": env}
    wrong = smallptcl.own_probe("// @launch k(out) global 1\n// @expect out int 1\n"
                                "kernel void k(global int* out) {\n#ifndef STEER\n*out = 1;\n"
                                "#endif\n}\n")
    smallptcl.verify("probe/bool", args=["--junit", "r.xml", "--html", "r.html"], **options)
    smallptcl("stress", *BRIEF, "--json", "s.json", "--html", "s.html", **options)
    smallptcl("bench", *TINY[:2], *QUICK, "--runs", 1, "--run-time", 0.01, "--json", "b.json",
              **options)
    smallptcl("devices", "--json", "d.json", **options)
    smallptcl("diagnose", "probe/mine", *wrong, "-o", "bug", status=1, **options)
    date = json.loads((tmp_path / "out.json").read_text())["date"]
    for name in "out.json r.xml r.html s.json s.html b.json d.json bug/report.md".split():
        text = (tmp_path / name).read_text()
        for fact in (date[:8], "--icd", driver("pocl").library.resolve().name, "-DSTEER"):
            assert fact in text, (name, fact)
        assert "hush" not in text
    assert "hush" not in (tmp_path / "bug/repro.c").read_text()
    assert run_repro(tmp_path / "bug", driver("pocl")).returncode == 1
    assert run_repro(tmp_path / "bug", driver("pocl"),
                     env={"POCL_EXTRA_BUILD_FLAGS": "-DOTHER"}).returncode == 0


def test_junit_names_outlast_versions_and_order(smallptcl, driver, tmp_path):
    def names(*drivers):
        libraries = [word for name in drivers for word in ("--icd", driver(name).library)]
        smallptcl.verify("probe/bool", args=["--junit", "r.xml", *libraries], status=0)
        return [case.get("classname")
                for case in ElementTree.parse(tmp_path / "r.xml").iter("testcase")]
    assert names("pocl", "oclgrind") == names("oclgrind", "pocl7")[::-1]
    assert len(set(names("pocl", "pocl7"))) == 2


def test_the_host_does_not_cover_for_a_faulty_device(smallptcl, driver, layer, vendors):
    env = {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "no-compiler"}
    result = smallptcl(*TINY, "-o", "a.ppm", env=vendors(a=driver("pocl").library) | env, status=1)
    assert result.field("device") == "host" and "no compiler" in result.stderr


@pytest.mark.parametrize("library, outcome", [("oclgrind", "Skipped"), ("libm.so.6", "Failed")])
def test_the_manuals_ctest_recipe_skips_only_unsupported_cases(driver, tmp_path, library, outcome):
    recipe = (ROOT / "docs/ci.md").read_text().split("```cmake")[1].split("```")[0]
    library = driver(library).library if outcome == "Skipped" else library
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(recipe NONE)\nenable_testing()\n"
        f"set(driver {library}){recipe}")
    result = subprocess.run("cmake -G Ninja -B build && ctest --test-dir build -R ulp-rounded",
                            shell=True, cwd=tmp_path, capture_output=True, text=True,
                            env=os.environ | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"})
    assert f"***{outcome}" in result.stdout
