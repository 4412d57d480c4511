"""Headless rendering: one digest everywhere, files, interrupts, and drivers that misbehave."""
import os
import pty
import re
import signal
import subprocess
import time

import pytest

from conftest import DRIVERS, ROOT

SMALL = ("--size", "40x30", "--spp", 5)


def digest(smallptcl, *args, **options):
    return smallptcl(*args, "-o", "out.pfm", **options).field("digest")


def on_host(smallptcl, *args):
    return digest(smallptcl, *args, "--device", "host")


@pytest.fixture
def faulty(smallptcl, pocl, layer):
    """Runs the program on PoCL, with a fault injected."""
    def run(fault, *args, status, **env):
        return smallptcl(*args, driver=pocl, status=status,
                         env={"OPENCL_LAYERS": layer(), "FAULT": fault, **env})
    return run


@pytest.mark.parametrize("scene", ["cornell", "spheres"])
@pytest.mark.parametrize("name", DRIVERS)
def test_every_driver_gives_the_hosts_digest(smallptcl, driver, name, scene):
    picture = (scene, "--size", "13x9", "--spp", 3)
    assert digest(smallptcl, *picture, driver=driver(name)) == on_host(smallptcl, *picture)


def test_many_samples_stay_under_a_drivers_cap_on_iterations(smallptcl, driver):
    picture = ("--size", "2x1", "--spp", 6000)
    assert digest(smallptcl, *picture, driver=driver("rusticl")) == on_host(smallptcl, *picture)


@pytest.mark.parametrize("name", ["pocl", "pocl7", "intel"])
@pytest.mark.parametrize("shape", ["group=7+batch=ragged", "group=16+grid=2d-offset+batch=long"])
def test_the_launch_shape_does_not_change_the_digest(smallptcl, driver, name, shape):
    assert digest(smallptcl, *SMALL, "--variant", f"default+{shape}",
                  driver=driver(name)) == on_host(smallptcl, *SMALL)


@pytest.mark.parametrize("size", ["9x1", "9x2", "9x100"])
def test_split_queues_cover_every_row_once(smallptcl, driver, size):
    picture = ("--size", size, "--spp", 3)
    assert digest(smallptcl, *picture, "--variant", "default+queue=split",
                  driver=driver("intel")) == on_host(smallptcl, *picture)


@pytest.mark.parametrize("fault, message", [("error", "CL_OUT_OF_RESOURCES"),
                                            ("skip", "work-items ran")])
def test_a_fault_on_one_of_the_split_queues_ends_the_render(smallptcl, driver, layer, fault,
                                                            message):
    env = {"OPENCL_LAYERS": layer(), "FAULT": fault, "FAULT_AFTER": 4,
           "FAULT_ONCE": smallptcl.folder / "struck"}
    result = smallptcl("--spp", 100_000, "--variant", "default+queue=split", "-o", "out.pfm",
                       driver=driver("intel"), status=1, env=env)
    assert message in result.stderr


def test_an_image_larger_than_any_allocation_is_tiled(smallptcl, faulty):
    picture = ("--size", "301x203", "--spp", 2)
    tiled = faulty("small-memory", *picture, "-o", "out.pfm", status=0)
    assert tiled.field("digest") == on_host(smallptcl, *picture)


@pytest.mark.parametrize("size", ["1x1", "1x300", "32768x1"])
def test_odd_sizes_work(smallptcl, pocl, size):
    picture = ("--size", size, "--spp", 1)
    assert digest(smallptcl, *picture, driver=pocl) == on_host(smallptcl, *picture)


def test_the_oracle_still_gives_the_references(smallptcl):
    heading, *lines = (ROOT / "references/digests.txt").read_text().splitlines()
    version, options = heading.removeprefix("# ").split(": ")
    assert version in smallptcl("--version").stdout
    recorded = dict(line.split() for line in lines)
    assert set(recorded) == {path.stem for path in (ROOT / "scenes").glob("*.toml")}
    for scene, expected in recorded.items():
        result = smallptcl(scene, *options.split(), "--device", "host", "-o", "out.exr")
        assert result.field("digest") == expected, "raise the tracer version; see make-references"
        smallptcl("compare", "--bitwise", "out.exr", ROOT / f"references/{scene}.exr")


@pytest.mark.parametrize("name", ["pocl", "intel"])
def test_fast_math_gives_the_same_picture_in_other_bits(smallptcl, driver, name):
    picture = ("lamps", "--size", "128x96", "--spp", 32)
    fast = smallptcl(*picture, "--math", "fast", "-o", "fast.exr", driver=driver(name))
    exact = smallptcl(*picture, "--device", "host", "-o", "exact.exr")
    assert fast.field("digest") != exact.field("digest")
    smallptcl("compare", "fast.exr", "exact.exr")


def test_files_record_how_they_were_made(smallptcl, tmp_path):
    result = smallptcl("sky", *SMALL, "--seed", 77, "--device", "host",
                       "-o", "a.png", "-o", "a.exr")
    for name in ("a.png", "a.exr"):
        data = (tmp_path / name).read_bytes()
        for key, value in {"scene": "sky", "size": "40x30", "spp": "5", "seed": "77",
                           "math": "exact", "device": "host", "tracer-version": "",
                           "digest": result.field("digest")}.items():
            assert re.search(f"{key}\0.{{0,12}}{value}".encode(), data, re.DOTALL), (name, key)


@pytest.mark.parametrize("args, cause", [
    (["--spp", 0], "--spp"), (["--spp", 2**24 + 1], "16777216"), (["--spp", "1e3"], "--spp"),
    (["--size", "0x4"], "--size"), (["--size", "40"], "--size"), (["--size", "40000x1"], "limit"),
    (["--size", "32768x32768"], "limit"), (["--seed", "-1"], "--seed"), (["--math", "x"], "exact"),
    (["--variant", "loop=x"], "nested"), (["--colour"], "--colour"), (["nowhere"], "nowhere"),
    (["-o", "missing/a.png"], "missing/a.png"), (["-o", "a.jpg"], "a.jpg"),
    (["--icd", "./none.so"], "none.so"),
])
def test_bad_usage_is_refused_before_anything_is_written(smallptcl, tmp_path, args, cause):
    result = smallptcl(*args, "-o", "out.png", status=2)
    assert cause in result.stderr and len(result.stderr.splitlines()) == 1
    assert not list(tmp_path.iterdir())


def test_a_device_that_was_asked_for_is_never_replaced(smallptcl, pocl):
    smallptcl(*SMALL, "-o", "a.png", "--device", "abacus", driver=pocl, status=2)
    smallptcl(*SMALL, "-o", "a.png", "--icd", "libnone.so", status=2)


def test_without_a_driver_the_host_renders_and_says_so(smallptcl, tmp_path):
    env = {"OCL_ICD_VENDORS": tmp_path, "OCL_ICD_FILENAMES": ""}
    result = smallptcl(*SMALL, "-o", "a.png", env=env)
    assert result.field("device") == "host" and "no OpenCL device" in result.stderr


def test_without_a_loader_the_host_renders_and_says_so(smallptcl, driver, tmp_path):
    (tmp_path / "libOpenCL.so.1").write_text("not a library")
    env = {"OCL_ICD_VENDORS": driver("pocl").library, "LD_LIBRARY_PATH": tmp_path}
    result = smallptcl(*SMALL, "-o", "a.png", env=env)
    assert result.field("device") == "host" and "no OpenCL loader" in result.stderr


@pytest.mark.parametrize("fault, symptom", [
    ("unfuse", "diagnose tracer/"), ("skip", "work-items"), ("lose-group", "work-items"),
    ("overrun", "guard band"), ("error", "CL_OUT_OF_RESOURCES"), ("crash", "signal 11"),
])
def test_a_faulty_driver_fails_the_render(faulty, fault, symptom):
    assert symptom in faulty(fault, "lamps", *SMALL, "-o", "out.png", status=1).stderr


def read_until(descriptor, pattern):
    text = ""
    while not re.search(pattern, text):
        text += os.read(descriptor, 4096).decode()
    return text


def test_an_interrupt_saves_the_samples_so_far(smallptcl, pocl):
    ours, theirs = pty.openpty()
    process = smallptcl.start("--size", "32x24", "--spp", 2**24, "-o", "a.pfm", stderr=theirs,
                              driver=pocl, env={"TERM": "xterm"}, start_new_session=True)
    os.close(theirs)
    read_until(ours, r"\r\[[# ]+\] +\d+% +[\d.]+ Msamples/s .* left")
    os.killpg(process.pid, signal.SIGINT)
    samples = re.search(r"saved (\d+) of", read_until(ours, r"saved \d+ of"))[1]
    stdout = process.communicate(timeout=60)[0]
    os.close(ours)
    expected = on_host(smallptcl, "--size", "32x24", "--spp", samples)
    assert f"digest: {expected}" in stdout
    smallptcl("compare", "--bitwise", "a.pfm", "out.pfm")


def test_no_worker_outlives_a_killed_parent(smallptcl, pocl, layer, tmp_path):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "hang", "FAULT_ONCE": tmp_path / "hung"}
    process = smallptcl.start(*SMALL, "-o", "a.png", driver=pocl, env=env)
    while not (tmp_path / "hung").exists() and process.poll() is None:
        time.sleep(0.05)
    with open(f"/proc/{process.pid}/task/{process.pid}/children") as children:
        (worker,) = children.read().split()
    process.kill()

    def running():
        try:
            with open(f"/proc/{worker}/stat") as stat:
                return stat.read().split()[2] != "Z"
        except (FileNotFoundError, ProcessLookupError):
            return False
    deadline = time.monotonic() + 30
    while running() and time.monotonic() < deadline:
        time.sleep(0.05)
    assert not running()


def test_the_cache_is_used_and_a_damaged_entry_is_rebuilt(smallptcl, driver, tmp_path):
    options = {"driver": driver("pocl"), "env": {"SMALLPTCL_CACHE": tmp_path / "cache"}}
    smallptcl("verify", "--filter", "tracer/default", **options)
    assert not (tmp_path / "cache").exists()

    expected = digest(smallptcl, *SMALL, **options)
    (entry,) = (tmp_path / "cache").iterdir()
    written = entry.stat().st_ino
    assert digest(smallptcl, *SMALL, **options) == expected
    assert entry.stat().st_ino == written

    damaged = entry.read_bytes()[:-100]
    entry.write_bytes(damaged)
    assert digest(smallptcl, *SMALL, **options) == expected
    assert entry.read_bytes() != damaged


@pytest.mark.parametrize("view", ["fov = 40", "fov = 1"])
def test_one_lane_that_skips_misses_gives_the_hosts_digest(smallptcl, pocl, tmp_path, view):
    (tmp_path / "a.toml").write_text((ROOT / "scenes/lamps.toml").read_text()
                                     .replace("fov = 40", view))
    picture = ("a.toml", "--size", "13x9", "--spp", 40)
    assert digest(smallptcl, *picture, "--variant", "default+loop=regenerating+batch=ragged",
                  driver=pocl) == on_host(smallptcl, *picture)


def test_a_driver_that_crashes_on_a_binary_renders_without_the_cache(smallptcl, driver, tmp_path):
    # No cache is used under a layer, so the fault lies in a loader that stands before the real one.
    (tmp_path / "fault.c").write_text("void clGetProgramInfo(void) { __builtin_trap(); }")
    subprocess.run("cc -shared -fPIC -xc /dev/null -o libreal.so && "
                   "cc -shared -fPIC fault.c -Wl,--no-as-needed -L. -lreal -o libOpenCL.so.1 && "
                   'ln -sf "$(cc -print-file-name=libOpenCL.so.1)" libreal.so',
                   shell=True, cwd=tmp_path, check=True)
    result = smallptcl(*SMALL, "--variant", "baseline", "-o", "a.pfm", driver=driver("pocl"),
                       env={"LD_LIBRARY_PATH": tmp_path, "SMALLPTCL_CACHE": tmp_path / "cache"})
    assert "crashed on the program's binary" in result.stderr
    assert result.field("digest") == on_host(smallptcl, *SMALL, "--variant", "baseline")
