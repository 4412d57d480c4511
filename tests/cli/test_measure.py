"""smallptcl devices --measure, and bench's line on the peak. No test here judges a speed."""
import json

import pytest

UNITS = ("_gflops", "_gbps", "_ns")


@pytest.fixture
def measure(smallptcl, pocl, layer, tmp_path):
    def run(fault, **options):
        result = smallptcl("devices", "--measure", "--json", "out.json", driver=pocl,
                           env={"OPENCL_LAYERS": layer(), "FAULT": fault, "POCL_MEMORY_LIMIT": 1},
                           **options)
        return result, json.loads((tmp_path / "out.json").read_text())["devices"][0]
    return run


def test_claims_stand_beside_measurements(measure):
    result, device = measure("odd-name")
    claimed, measured = device["claimed"], device["measured"]
    assert device["problems"] == [] and "\x1b" not in result.stdout
    assert claimed["local_memory_type"] == "emulated"
    assert all(measured["fp32"][trait] for trait, has in claimed["fp32"].items() if has)
    figures = [value for name, value in measured.items() if name.endswith(UNITS)]
    assert len(figures) == 15 and all(value > 0 for value in figures)
    for group in measured["free_groups"]:
        assert all(whole % side == 0 for whole, side in zip(group["global"], group["local"]))
    assert all(topic in result.stdout for topic in ("GFLOPS", "local memory", "pinned", "sharing"))


def test_work_that_was_skipped_has_no_speed(measure):
    result, device = measure("skip", status=1)
    timed_kernels = [value for name, value in device["measured"].items() if
                     name.endswith(UNITS) and not name.startswith(("pageable", "pinned"))]
    assert timed_kernels == [None] * 11
    assert "not measured: fp32_gflops: the timed work left a wrong result" in result.stdout


def test_bad_usage(smallptcl, pocl):
    assert "--measure" in smallptcl("devices", "--device", 0, status=2).stderr
    assert "matches none" in smallptcl("devices", "--measure", "--device", "nonesuch",
                                       driver=pocl, status=2).stderr


def test_bench_sets_its_rate_against_the_peak(smallptcl, pocl, tmp_path):
    args = ("bench", "--size", "32x24", "--runs", 3, "--run-time", 0.02, "--json", "out.json")
    result = smallptcl(*args, driver=pocl)
    report = json.loads((tmp_path / "out.json").read_text())
    slowest, median, quickest = report["runs"]
    assert report["msamples_per_second"] == median
    assert report["spread"] == pytest.approx((quickest - slowest) / median)
    assert report["peak_flops_per_sample"] * median * 1e6 == pytest.approx(
        report["peak_fp32_gflops"] * 1e9)
    assert "GFLOPS" in result.field("peak") and "spread" in result.field("rate")
    assert "peak" not in smallptcl(*args, "--device", "host").stdout
