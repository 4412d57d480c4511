"""Listing devices, whatever the drivers do."""
import json

import pytest

from conftest import DRIVERS


def test_drivers_that_clash_or_are_broken_are_all_reported(smallptcl, driver, vendors, tmp_path):
    env = vendors(**{name: f"{driver(name).library}\r\n" for name in DRIVERS},
                  twin=driver("pocl").library.resolve(), gone="libgone.so", blank="",
                  other="libm.so.6")
    result = smallptcl("devices", "--json", "devices.json", env=env)
    report = json.loads((tmp_path / "devices.json").read_text())
    assert [device["index"] for device in report["devices"]] == list(range(len(DRIVERS)))
    assert len(report["problems"]) == 3
    for cause in ("libgone.so: cannot open", "blank.icd names no library", "offers no platform"):
        assert cause in result.stdout


@pytest.mark.parametrize("fault, cause", [("list-crash", "crashed"), ("list-error", "CL_OUT_OF")])
def test_a_platform_that_fails_is_survived(smallptcl, driver, layer, fault, cause):
    result = smallptcl("devices", driver=driver("pocl"), status=1,
                       env={"OPENCL_LAYERS": layer(), "FAULT": fault})
    assert cause in result.stdout and "no OpenCL device" in result.stdout


def test_a_driver_that_is_not_registered_is_pointed_out(smallptcl, driver, vendors):
    driver("pocl")
    result = smallptcl("devices", env=vendors(), status=3)
    assert "no driver is registered" in result.stdout
    assert "--icd libpocl.so.2" in result.stdout


def test_a_device_is_chosen_by_index_or_name(smallptcl, driver, vendors):
    env = vendors(a=driver("oclgrind").library, b=driver("pocl").library)

    def chosen(*args):
        return smallptcl("--size", "1x1", "--spp", 1, "-o", "a.ppm", *args, env=env).field("device")
    assert "Oclgrind" in chosen("--device", 0)
    assert "Oclgrind" in chosen("--device", "OCLGR")
    assert chosen() == chosen("--device", "pocl") != chosen("--device", 0)
