"""The window and the interop/ cases, by WGL."""
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest

from conftest import BUILD, DIGEST, PROGRAM, QUICK, REFERENCE, ROOT, WINE, run, until, verify


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    """Options for a program whose OpenCL.dll shares, with the faults of sharing_layer.cpp."""
    folder = tmp_path_factory.mktemp("sharing")
    program = shutil.copy(PROGRAM, folder)
    shutil.copy(BUILD / "tests/windows/OpenCL.dll", folder)
    return lambda faults: {"program": program, "SHARING": faults, "WINEDLLOVERRIDES": "opencl=n,b"}


def paths(output):
    return re.findall(r"^present: (\w+)$", output, re.M)


def xdotool(*words):
    return subprocess.run(["xdotool", *words], capture_output=True, text=True).stdout.strip()


def shown_window():
    return xdotool("search", "--onlyvisible", "--name", "^smallptcl$")


@contextmanager
def endless_window(*words):
    """The parent of a window that has the keyboard."""
    command = ["wine", PROGRAM, "--size", "64x48", "--device", "host", *words]
    with subprocess.Popen(command, env=WINE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT,
                          encoding="utf-8") as process:
        try:
            xdotool("windowfocus", "--sync", until(shown_window))
            yield process
        finally:
            process.kill()


def test_the_window_falls_back_to_readback_and_gives_the_digest():
    output = run(*REFERENCE, *QUICK, "--window", "-o", "out.exr")
    assert "texture refused" in output and "buffer refused" in output
    assert paths(output) == ["readback"]
    assert output.count("device: ") == 1
    assert f"digest: {DIGEST}" in output
    run("compare", "--bitwise", "out.exr", ROOT / "references/cornell.exr")


def test_a_driver_that_does_not_share_is_not_blamed():
    cases = verify("--filter", "interop/*", status=3).values()
    assert [case["verdict"] for case in cases] == ["unsupported"] * 3
    assert all("by WGL" in case["log"] for case in cases)


def test_a_driver_that_shares_is_judged(sharing):
    """The layer refuses a context unless its properties name the current HGLRC and HDC."""
    cases = verify("--filter", "interop/*", **sharing("advertised,buffer-texels"), status=1)
    assert [case["verdict"] for case in cases.values()] == ["pass", "pass", "fail"]
    assert "by WGL" in cases["interop/texture"]["detail"]


def test_a_crash_in_mid_run_reopens_one_path_down(sharing):
    output = run(*REFERENCE, *QUICK, **sharing("late,texture-crash"), status=1)
    assert paths(output) == ["texture", "buffer"]
    assert re.search(r"exception 0xc0000005; the window opens again at [1-9]\d* spp", output)
    assert f"digest: {DIGEST}" in output


def test_keys_edit_the_scene_and_close_the_window():
    with endless_window() as process:
        xdotool("key", "6", "Escape")
        assert "saved the edited scene" in process.communicate(timeout=60)[0]
        assert process.returncode == 0
    assert Path("cornell.toml").exists()


def test_the_window_ends_with_its_parent():
    with endless_window() as process:
        process.kill()
        until(lambda: not shown_window())
