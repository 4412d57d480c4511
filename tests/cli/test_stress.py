"""smallptcl stress, on PoCL, sound and with faults put in by the layers."""
import json
import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from conftest import wait_for

SMALL = "compute,default,cornell,4x3x1:7"  # soon has thousands of launches behind it
STEADY = "compute,default,cornell,32x24x128:7"


@pytest.fixture
def faulty(layer):
    """faulty(kind, after=..., ...) is the environment for that fault of the fault layer."""
    def environment(kind, **more):
        return {"OPENCL_LAYERS": layer(), "FAULT": kind,
                **{f"FAULT_{name.upper()}": value for name, value in more.items()}}
    return environment


@pytest.fixture
def stress(smallptcl, pocl, tmp_path):
    """Runs stress on PoCL, and gives the result and the first device's part of the JSON."""
    def run(*args, **options):
        result = smallptcl("stress", "--json", "out.json", *args, driver=pocl, **options)
        return result, report_in(tmp_path)["devices"][0]
    return run


def report_in(folder):
    return json.loads((folder / "out.json").read_text())


def start(smallptcl, pocl, *args, **options):
    return smallptcl.start("stress", "--duration", "3m", "--json", "out.json", *args,
                           driver=pocl, **options)


def stat_of(pid):
    """The fields of /proc/PID/stat from the state on; none if the process is gone."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []


def is_alive(pid):
    return stat_of(pid)[:1] not in ([], ["Z"])


def stress_worker(process):
    """The worker's id, once it runs. By then the parent catches signals."""
    def find():
        status = Path(f"/proc/{process.pid}/status").read_text()
        if not int(re.search(r"SigCgt:\s*(\w+)", status)[1], 16) >> (signal.SIGTERM - 1) & 1:
            return None
        pids = filter(str.isdigit, os.listdir("/proc"))
        return next((pid for pid in pids if stat_of(pid)[1:2] == [str(process.pid)]), None)
    return wait_for(find, "a worker")


def until_warned(process, kind, tmp_path):
    assert any(f"warning: {kind}" in line for line in process.stderr), "the run gave no warning"
    process.send_signal(signal.SIGINT)
    stdout, _ = process.communicate(timeout=60)
    assert process.returncode == 0 and f"warning: {kind}" in stdout
    return report_in(tmp_path)["devices"][0]


def test_a_sound_driver_passes_a_short_mixed_run(stress, tmp_path):
    result, device = stress("--duration", 4, "--memory", "8M", "--html", "out.html")
    assert result.field("result").startswith("pass")
    assert device["verdict"] == "pass" and device["faults"] == device["warnings"] == []
    assert device["samples_checked"] > 0 and device["seeds"] > 1
    assert sum(count["films"] for count in device["exercises"].values()) == device["films_checked"]
    assert re.search(r"^0: 0:\d\d:\d\d .* samples .* Msamples/s  faults 0 +\d.* MiB", result.stderr,
                     re.MULTILINE)
    assert "\x1b" not in result.stderr
    assert "<polyline" in (tmp_path / "out.html").read_text()
    assert not (tmp_path / "smallptcl-evidence").exists()


@pytest.mark.parametrize(
    "exercise", ["compute", "rebuild", "contexts", "buffers", "threads", "map", "tiny", "memory"])
def test_every_exercise_passes_and_sees_one_wrong_bit(stress, faulty, tmp_path, exercise):
    args = ("--replay", f"{exercise},default,cornell,8x6x2:1,8x6x1:2", "--duration", 0.01,
            "--memory", "1M")
    _, device = stress(*args)
    assert device["exercises"][exercise]["films"] > 0
    _, device = stress(*args, env=faulty("flip", once=tmp_path / "struck"), status=1)
    assert [fault["kind"] for fault in device["faults"]] == ["mismatch"]


def test_one_bit_after_thousands_of_good_launches(stress, faulty, tmp_path):
    result, device = stress("--duration", "3m", "--variant", "default", "--memory", "8M", status=1,
                            env=faulty("flip", after=3000, once=tmp_path / "struck"))
    [fault] = device["faults"]
    assert device["films_checked"] > 0 and device["seconds"] < 180
    assert (fault["kind"], fault["recurrence"]) == ("mismatch", "intermittent")
    assert (fault["reruns"], fault["failed_reruns"]) == (3, 0)
    assert result.field("replay") == fault["replay"]

    evidence = tmp_path / result.field("evidence")
    expected, actual = (int.from_bytes((evidence / f"{name}.tallies").read_bytes(), "little")
                        for name in ("expected", "actual"))
    assert bin(expected ^ actual).count("1") == 1
    assert "kernel void" in (evidence / "kernel.cl").read_text()
    assert (evidence / "difference.png").exists()


@pytest.mark.parametrize(
    "fault, kind", [("hang", "hang"), ("crash", "crash"), ("error", "api-error")])
def test_late_faults_are_told_apart(stress, faulty, tmp_path, fault, kind):
    _, device = stress("--replay", SMALL, "--duration", "3m", "--timeout", 10, status=1,
                       env=faulty(fault, after=2000, once=tmp_path / "struck"))
    [found] = device["faults"]
    assert found["kind"] == kind and not found["device_gone"]
    assert found["recurrence"] == "intermittent"
    assert ("last words" in found["log"]) == (fault == "crash")


def test_a_device_that_refuses_all_work_is_lost(stress, faulty):
    _, device = stress("--replay", SMALL, "--duration", "3m", status=1,
                       env=faulty("error", after=100))
    assert [fault["kind"] for fault in device["faults"]] == ["lost-device"]


def test_a_hang_that_outlasts_the_duration_is_no_pass(stress, faulty, tmp_path):
    _, device = stress("--load", "compute", "--duration", 0.5, "--timeout", 10, status=1,
                       env=faulty("hang", after=2, once=tmp_path / "struck"))
    assert device["verdict"] == "timeout"


def test_the_replay_command_brings_a_repeatable_fault_back(smallptcl, driver, faulty, tmp_path):
    # PoCL looks for its own files from where its library seems to be.
    real = driver("pocl").library
    folder = tmp_path / real.parent.relative_to("/usr")
    folder.mkdir(parents=True)
    (folder / "pocl").symlink_to(real.parent / "pocl")
    (tmp_path / "share").symlink_to("/usr/share")
    library = folder / "a b'c $(touch pwned) `touch pwned`;\".so"
    library.symlink_to(real)
    env = {name: str(value) for name, value in faulty("unfuse").items()}
    (tmp_path / "smallptcl-evidence/fault-1").mkdir(parents=True)
    result = smallptcl("stress", "--icd", library, "--variant", "baseline", env=env, status=1)
    assert "repeatable: 3 of 3" in result.stdout and "compiler" in result.stdout
    assert result.field("evidence") == "smallptcl-evidence/fault-2"

    def replay(**more):
        return subprocess.run(["sh", "-c", result.field("replay")], cwd=tmp_path, timeout=300,
                              env={**os.environ, **more}, capture_output=True).returncode
    assert replay(**env) == 1
    assert replay() == 0
    assert not (tmp_path / "pwned").exists()


def test_keep_going_reports_a_miscompiled_variant_once(stress, faulty):
    _, device = stress("--duration", "3m", "--variant", "baseline", "--keep-going",
                       env=faulty("unfuse"), status=1)
    [fault] = device["faults"]
    assert fault["set_aside"] == "variant baseline" and device["fault_count"] == 1


def test_keep_going_goes_on_after_a_crash(stress, faulty, tmp_path):
    _, device = stress("--replay", SMALL, "--duration", 2, "--keep-going", status=1,
                       env=faulty("crash", once=tmp_path / "struck"))
    assert device["fault_count"] == 1 and device["faults"][0]["set_aside"] == ""
    assert device["seconds"] >= 2


@pytest.mark.parametrize("fault, exercise, place", [
    ("map", "map", "as copied to pinned memory"), ("alias", "memory", "in the copy at byte")])
def test_a_fault_in_moving_films_is_laid_on_its_exercise(stress, layer, fault, exercise, place):
    _, device = stress("--replay", f"{exercise},default,cornell,32x24x1:1,32x24x1:2", "--memory",
                       "8M", env={"OPENCL_LAYERS": layer("stress_layer"), "STRESS_FAULT": fault},
                       status=1)
    [found] = device["faults"]
    assert found["detail"].startswith(place) and found["recurrence"] == "repeatable"
    assert f"--replay {exercise}," in found["replay"]


def test_memory_that_the_driver_will_not_give_is_no_fault(stress, layer):
    _, device = stress("--replay", "memory,default,cornell,8x6x1:1", "--duration", 0.01,
                       env={"OPENCL_LAYERS": layer("stress_layer"), "STRESS_FAULT": "scarce"})
    assert [warning["kind"] for warning in device["warnings"]] == ["memory"]


def test_a_leak_gets_its_warning(smallptcl, pocl, faulty, tmp_path):
    process = start(smallptcl, pocl, "--replay", STEADY, env=faulty("leak"))
    assert until_warned(process, "leak", tmp_path)["verdict"] == "pass"


def test_a_falling_rate_gets_its_warning(smallptcl, pocl, layer, tmp_path):
    if os.getloadavg()[0] > 2 * os.cpu_count():
        pytest.skip("stress does not judge the rate of a worker that is starved of cores")
    process = start(smallptcl, pocl, "--replay", STEADY,
                    env={"OPENCL_LAYERS": layer("stress_layer"), "STRESS_FAULT": "slow"})
    assert until_warned(process, "throttling", tmp_path)["verdict"] == "pass"


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_is_left_even_if_it_hangs(smallptcl, pocl, faulty, tmp_path, stop):
    process = start(smallptcl, pocl, env=faulty("hang", once=tmp_path / "struck"))
    worker = stress_worker(process)
    wait_for((tmp_path / "struck").exists, "the hang")
    process.send_signal(stop)
    process.communicate(timeout=50)
    if stop == signal.SIGKILL:
        wait_for(lambda: not is_alive(worker), "the worker to end")
        return
    report = report_in(tmp_path)
    assert not is_alive(worker)
    assert process.returncode == 3, "no work was done"
    assert report["interrupted"] and report["devices"][0]["verdict"] == "inconclusive"


def test_all_devices_run_at_once(smallptcl, driver, pocl, tmp_path):
    smallptcl("stress", "--load", "compute", "--duration", 0.2, "--json", "out.json",
              "--icd", driver("oclgrind").library, driver=pocl)
    devices = report_in(tmp_path)["devices"]
    assert [device["verdict"] for device in devices] == ["pass", "pass"]


def test_a_drivers_words_stay_text(stress, faulty, tmp_path):
    result, _ = stress("--replay", SMALL, "--duration", 0.01, "--html", "out.html",
                       env=faulty("odd-name"))
    assert "\x1b" not in result.stdout + result.stderr
    assert "<img" not in (tmp_path / "out.html").read_text()
    _, device = stress("--html", "out.html", env=faulty("build-error"), status=1)
    assert device["verdict"] == "build-error" and "<script>" in device["faults"][0]["log"]
    assert "<script" not in (tmp_path / "out.html").read_text()


@pytest.mark.parametrize("args, status, words", [
    (["--device", "host"], 3, "oracle"),
    (["--duration", "0"], 2, "--duration"),
    (["--memory", "lots"], 2, "--memory"),
    (["--memory", "64T"], 2, "has only"),
    (["--variant", "math=native"], 2, "not exact"),
    (["--replay", "map,default,cornell,0x4x1:1"], 2, "WIDTHxHEIGHT"),
    (["--json", "nowhere/out.json"], 2, "cannot write"),
    (["--evidence", "/dev/null/x"], 2, "/dev/null is not a folder")])
def test_bad_usage_is_refused_at_once(smallptcl, pocl, args, status, words):
    assert words in smallptcl("stress", *args, driver=pocl, status=status).stderr
