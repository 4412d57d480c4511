"""The variants on real drivers: no false alarm, and the known defects caught."""
import json
from pathlib import Path

import pytest

NEWER = ["sums=c11", "sums=c11-device", "sums=sub-group", "sums=work-group", "storage=generic",
         "storage=variable", "storage=svm", "build=spirv", "loop=wavefront+compact=scan",
         "loop=wavefront+compact=ballot"]


def is_optional(name):
    return "std=" in name or name.removeprefix("tracer/") in NEWER


def verdicts(smallptcl, driver, *variants, status, env=None):
    filters = [word for variant in variants for word in ("--filter", f"tracer/{variant}")]
    smallptcl("verify", *filters, "--json", "r.json", driver=driver, status=status, env=env,
              timeout=800)
    cases = json.loads((smallptcl.folder / "r.json").read_text())["cases"]
    return {case["name"].removeprefix("tracer/"): case["verdict"] for case in cases}


def test_a_sound_driver_passes_every_case(smallptcl, driver):
    found = verdicts(smallptcl, driver("pocl", "3.1"), "*", status=0)
    assert all(verdict == "pass" for name, verdict in found.items() if not is_optional(name))


def test_the_newer_choices_pass_on_two_implementations(smallptcl, driver):
    assert set(verdicts(smallptcl, driver("intel"), *NEWER, status=0).values()) == {"pass"}
    found = verdicts(smallptcl, driver("pocl7"), *NEWER, status=1)
    assert [name for name in found if found[name] != "pass"] == ["loop=wavefront+compact=ballot"]


def test_d1_is_caught_on_pocl_7(smallptcl, driver):
    pocl = driver("pocl7")
    assert verdicts(smallptcl, pocl, "default", "baseline", "inline=always", status=1) == {
        "default": "pass", "baseline": "pass", "inline=always": "fail"}
    # The proof that it is the driver's: the case passes without the faulty compiler pass.
    verdicts(smallptcl, pocl, "inline=always", status=0, env={"POCL_FORCE_PARALLEL_OUTER_LOOP": 0})


def test_d3_and_d4_are_caught_on_rusticl(smallptcl, driver):
    # Rusticl compiles slowly. That it passes a sound kernel is shown in test_render.py.
    assert verdicts(smallptcl, driver("rusticl", "22.3"), "rays=value", "batch=long",
                    status=1) == {"rays=value": "fail", "batch=long": "fail"}


@pytest.mark.skipif("avx2" not in Path("/proc/cpuinfo").read_text(), reason="it needs AVX2")
def test_d14_is_caught_on_intel(smallptcl, driver):
    avx2 = {"CL_CONFIG_CPU_TARGET_ARCH": "core-avx2"}
    verdicts(smallptcl, driver("intel"), "loop=regenerating", status=1, env=avx2)
    verdicts(smallptcl, driver("intel"), "loop=regenerating", status=0,
             env=avx2 | {"CL_CONFIG_USE_VECTORIZER": "false"})


def test_the_witness_passes_those_cases(smallptcl, driver):
    found = verdicts(smallptcl, driver("intel"), "inline=always", "rays=value", "batch=long",
                     "storage=table", "math=native", "math=relaxed", status=0)
    assert set(found.values()) == {"pass"}


def tracks_values(variant):
    """Oclgrind's check for uninitialised values crashes on lanes, and distrusts every texel."""
    return "lanes" not in variant and "storage=image" not in variant


@pytest.mark.parametrize("half", [0, 1])
def test_no_variant_has_undefined_behaviour(smallptcl, driver, tmp_path, half):
    log = tmp_path / "oclgrind.log"
    env = {"OCLGRIND_DATA_RACES": 1, "OCLGRIND_CHECK_API": 1,
           "OCLGRIND_LOG": log, "OCLGRIND_BUILD_OPTIONS": "-cl-opt-disable",
           "SMALLPTCL_CACHE": "off"}
    names = smallptcl("verify", "--list", "--filter", "tracer/*").stdout.split()
    checked = 0
    for name in names[half::2]:
        terms = name.removeprefix("tracer/").split("+")
        scene = next((term[6:] for term in terms if term.startswith("scene=")), "cornell")
        # Oclgrind cannot run what it has been made to inline without optimising.
        axes = [term for term in terms if not term.startswith(("scene=", "seed=", "lights="))]
        variant = "+".join([*axes, "inline=free"])
        if scene == "spheres" and "default" not in terms and "search=tree" not in terms:
            continue  # a scan of hundreds of spheres is the same code, for minutes
        if name.removeprefix("tracer/") in NEWER:
            continue  # Oclgrind has OpenCL 1.2
        result = smallptcl(scene, "--variant", variant, "--size", "3x1", "--spp", 2, "-o", "a.ppm",
                           driver=driver("oclgrind"), status=None,
                           env=env | {"OCLGRIND_UNINITIALIZED": int(tracks_values(variant))})
        optional = "std=" in name or "math=rounded" in name
        assert result.returncode in ((0, 3) if optional else (0,)), f"{name}: {result.stderr}"
        assert log.read_text() == "", name
        checked += result.returncode == 0
    assert checked >= 25
