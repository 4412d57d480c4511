"""Inexact math: a wrong picture is caught, and native functions that are merely poor are not."""
import json

import pytest

SMALL = ("--size", "64x48", "--spp", 16, "-o", "out.pfm")
# Half of the light comes by this line, so the picture is 1.5% darker. That is near the least that a
# render of this size can prove.
DARKER = ("weight, path->radiance", "weight * 0.97f, path->radiance")
LOSSY = ("path->radiance;", "path->radiance; ended &= (path->key & 127u) != 0u;")


def edit(layer, change):
    return {"OPENCL_LAYERS": layer(), "FAULT": "edit", "FAULT_FROM": change[0],
            "FAULT_TO": change[1]}


@pytest.mark.parametrize("change, symptom", [(DARKER, "off by -"), (LOSSY, "finite")])
def test_a_wrong_fast_render_fails(smallptcl, driver, layer, tmp_path, change, symptom):
    result = smallptcl(*SMALL, "--math", "fast", driver=driver("pocl"), env=edit(layer, change),
                       status=1)
    assert symptom in result.stderr and (tmp_path / "out.pfm").exists()


def test_a_wrong_fast_picture_has_no_speed(smallptcl, driver, layer):
    result = smallptcl("bench", "--size", "64x48", "--math", "fast", "--runs", 1, "--run-time",
                       0.05, driver=driver("pocl"), env=edit(layer, DARKER), status=1)
    assert "off by -" in result.stderr and "Msamples" not in result.stdout


def test_d1_fails_a_render_and_its_case(smallptcl, driver):
    options = {"driver": driver("pocl7"), "status": 1}
    assert "is wrong" in smallptcl(*SMALL, "--variant", "math=native", **options).stderr
    result = smallptcl("verify", "--filter", "tracer/math=native", **options)
    assert "tracer/math=native: fail" in result.stdout


@pytest.fixture
def coarse(smallptcl, pocl, layer):
    """Runs the program on PoCL, with poor native functions."""
    def run(poor, *args, **options):
        return smallptcl(*args, driver=pocl,
                         env={"OPENCL_LAYERS": layer("coarse_layer"), **poor}, **options)
    return run


@pytest.mark.parametrize("poor, verdict", [
    ({"NATIVE_BITS": 14}, "pass"), ({"NATIVE_BITS": 6}, "unsupported"),
    ({"NATIVE_LIMIT": 1000}, "unsupported")])
def test_poor_native_functions_fail_no_case(coarse, tmp_path, poor, verdict):
    coarse(poor, "verify", "--filter", "tracer/*math=native", "--filter", "tracer/default",
           "--json", "r.json")
    cases = [case for case in json.loads((tmp_path / "r.json").read_text())["cases"]
             if "native" in case["name"]]
    assert [case["verdict"] for case in cases] == [verdict, verdict]
    assert all(("native_recip" in case["detail"]) == (verdict != "pass") for case in cases)


def test_fast_math_does_without_poor_native_functions(smallptcl, coarse):
    coarse({"NATIVE_BITS": 4}, *SMALL, "--math", "fast")
    smallptcl(*SMALL[:-1], "exact.pfm", "--device", "host")
    smallptcl("compare", "exact.pfm", "out.pfm")
    assert "too coarse" in coarse({"NATIVE_BITS": 4}, *SMALL, "--variant", "math=native",
                                  status=3).stderr


def test_poor_native_functions_leave_nothing_to_diagnose(coarse, tmp_path):
    coarse({"NATIVE_BITS": 4}, "diagnose", "tracer/math=native", "-o", "bug", status=3)
    assert not (tmp_path / "bug/repro.c").exists()
