"""A sound driver is never blamed: not for a legal limit, nor for our troubles or the machine's."""
import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from conftest import PROGRAM, SUM, run_repro, verdicts_in, wait_for

PICTURE = ("--size", "13x9", "--spp", 3, "-o", "a.ppm")
BRIEF = ("--replay", "compute,default,cornell,4x3x1:7", "--duration", 0.01)


@pytest.fixture
def imitating(driver, layer):
    """imitating(words) gives the options that make Intel's runtime look like another device."""
    return lambda words: {"driver": driver("intel"),
                          "env": {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": words}}


def test_rocm_and_rusticl_on_a_radeon_are_tested_like_any_other(smallptcl, imitating):
    def run(words, *patterns):
        report = smallptcl.verify(*patterns, args=["--effort", "low"], timeout=800,
                                  **imitating(words))
        embedded = {name for name, case in report["cases"].items()
                    if case["detail"].startswith("the embedded profile")}
        assert all(report["cases"][name]["verdict"] == "unsupported" for name in embedded)
        # A known defect that leaves a pointer wild gives a crash or a wrong value, by chance.
        return embedded, {
            name: "fault" if name.startswith("probe/barrier-") and verdict in ("fail", "crash")
            else verdict for name, verdict in verdicts_in(report).items()
            if verdict != "pass" and name not in embedded}
    embedded, not_passed = run("rocm radeon")
    loosened = ["d8-times-zero", "float-sign-of-zero", "float-signed-zero", "image-read",
                "ulp-divide-and-roots", "ulp-double-functions", "ulp-exp-and-log", "ulp-geometry"]
    assert embedded >= {f"probe/{name}" for name in loosened}
    assert run("", *not_passed) == (set(), not_passed)


@pytest.mark.parametrize("words", ["rocm", "radeon least", "few-registers"])
def test_they_render_the_hosts_bits_and_take_stress(smallptcl, imitating, words):
    expected = smallptcl(*PICTURE, "--device", "host").field("digest")
    baseline = smallptcl(*PICTURE, "--variant", "baseline", **imitating(words))
    assert baseline.field("digest") == expected
    smallptcl("stress", *BRIEF, **imitating(words))


def test_the_least_constant_memory_is_respected(smallptcl, imitating):
    report = smallptcl.verify("probe/constant-*", "tracer/storage=shorts", status=0,
                              **imitating("radeon least"))
    assert [name for name, verdict in verdicts_in(report).items() if verdict != "pass"] == [
        "tracer/storage=shorts", "probe/constant-buffer-32k", "probe/constant-table-32k"]


def test_a_launch_that_works_in_smaller_groups_is_no_defect(smallptcl, driver, imitating):
    crowded = SUM.replace("global 4 local 2", "global 64 local 64").replace("get_global_id(0)",
                                                                            "get_global_id(0) % 4")
    probes = smallptcl.own_probe(crowded.replace("13 14", "12 14"))
    report = smallptcl.verify("tracer/baseline", "tracer/group=256", "probe/mine", args=probes,
                              status=0, **imitating("few-registers"))
    assert list(verdicts_in(report).values()) == ["pass", "unsupported", "unsupported"]
    smallptcl("diagnose", "probe/mine", *probes, "-o", "bug", status=1, **imitating(""))
    assert run_repro(smallptcl.folder / "bug", **imitating("few-registers")).returncode == 2


def test_a_launch_that_is_refused_once_is_still_an_error(smallptcl, driver, layer, tmp_path):
    for case in ("tracer/baseline", "probe/bool"):
        env = {"OPENCL_LAYERS": layer(), "FAULT": "error", "FAULT_ONCE": tmp_path / case[:5]}
        report = smallptcl.verify(case, driver=driver("intel"), env=env, status=1)
        assert verdicts_in(report) == {case: "api-error"}


def test_a_reproducer_does_not_fail_a_device_that_lacks_its_needs(smallptcl, driver):
    double = SUM.replace("+ more", "+ (uint)(double)more").replace("13 14", "12 14")
    own = smallptcl.own_probe("// @needs fp64\n" + double)
    smallptcl("diagnose", "probe/mine", *own, "-o", "bug",
              driver=driver("pocl"), status=1)
    result = run_repro(smallptcl.folder / "bug", driver("rusticl"))
    assert result.returncode == 2 and "NOT TESTED: the device lacks fp64" in result.stdout


def test_a_case_that_checks_less_is_not_named_as_the_cause(smallptcl, driver, layer):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "edit",
           "FAULT_FROM": "sums->trail += pick_word(ended",
           "FAULT_TO": "sums->trail -= pick_word(ended"}
    report = smallptcl.verify("tracer/baseline", "tracer/trail=off", driver=driver("intel"),
                              env=env, status=1)
    assert list(verdicts_in(report).values()) == ["fail", "pass"]
    assert "brought on" not in report["stdout"]


def job_of(process):
    """The program and its workers."""
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [process.pid, *(int(pid) for each in lists for pid in each.read_text().split())]


@pytest.mark.parametrize("command, status", [
    (["verify", "--filter", "tracer/*", "--json", "out.json"], 3),
    (["stress", "--load", "compute", "--json", "out.json"], 0),
    (["--spp", 2**24, "--size", "32x24", "-o", "a.ppm"], 0)], ids=["verify", "stress", "render"])
def test_sigterm_to_the_whole_job_is_no_crash(smallptcl, driver, command, status):
    process = smallptcl.start(*command, driver=driver("intel"))
    assert process.stderr.readline()
    for pid in reversed(wait_for(lambda: (job := job_of(process))[1:] and job, "a worker")):
        os.kill(pid, signal.SIGTERM)
    stdout, stderr = process.communicate(timeout=120)
    assert process.returncode == status and "crash" not in stdout + stderr


def test_time_for_which_the_job_is_suspended_is_no_hang(smallptcl, driver, layer, tmp_path):
    env = {"OPENCL_LAYERS": layer(), "FAULT_DELAY": 1500, "FAULT": "leak",
           "FAULT_ONCE": tmp_path / "launched"}
    process = smallptcl.start("verify", "--filter", "probe/bool", "--timeout", 5,
                              driver=driver("oclgrind"), env=env)
    wait_for((tmp_path / "launched").exists, "the launch")
    job = job_of(process)
    for stop in (signal.SIGSTOP, signal.SIGCONT):
        for pid in job:
            os.kill(pid, stop)
        time.sleep(6 if stop == signal.SIGSTOP else 0)
    assert process.wait(timeout=60) == 0


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_a_closed_stream_is_no_crash(driver, tmp_path, closed):
    for command in ("verify --filter probe/bool", "--size 4x3 --spp 1 -o a.ppm"):
        subprocess.run(["sh", "-c", f'"$0" {command} --icd "$1" {closed}', PROGRAM,
                        driver("oclgrind").library], cwd=tmp_path, check=True, capture_output=True)


@pytest.mark.parametrize("fault, status", [("killed", 3), ("no-memory", 1), ("throw", 1)])
def test_only_the_drivers_own_troubles_are_laid_to_it(smallptcl, driver, layer, fault, status):
    options = {"driver": driver("oclgrind"), "status": status,
               "env": {"OPENCL_LAYERS": layer(), "FAULT": fault}}
    verdict = "crash" if status == 1 else "inconclusive"
    assert verdicts_in(smallptcl.verify("probe/bool", **options)) == {"probe/bool": verdict}
    smallptcl("stress", *BRIEF, "--json", "out.json", **options)
    report = json.loads((smallptcl.folder / "out.json").read_text())
    assert report["devices"][0]["verdict"] == verdict
    smallptcl("diagnose", "probe/bool", "-o", "bug", **options)
    smallptcl(*PICTURE, **options)


@pytest.mark.parametrize("limit", ["mount -t tmpfs -o size=4k none cache", "ulimit -f 1",
                                   "ulimit -d 100000"])
def test_a_full_disk_or_memory_is_not_laid_to_the_driver(driver, tmp_path, limit):
    (tmp_path / "cache").mkdir()
    apart = ["unshare", "--map-root-user", "--mount"] if limit.startswith("mount") else []
    if subprocess.run([*apart, "sh", "-c", limit], cwd=tmp_path).returncode != 0:
        pytest.skip("this system lets no user mount a file system")
    result = subprocess.run(
        [*apart, "sh", "-c", f'{limit} && exec "$@"', "sh", PROGRAM, "verify", "--filter",
         "tracer/baseline", "--timeout", "10", "--icd", driver("pocl").library], cwd=tmp_path,
        text=True, env={**os.environ, "XDG_CACHE_HOME": tmp_path / "cache"}, capture_output=True)
    assert result.returncode == 3 and "nothing of the driver" in result.stdout + result.stderr


def test_neither_a_home_that_is_no_folder_nor_an_ignored_signal_is_a_fault(smallptcl, driver):
    smallptcl.verify("probe/bool", driver=driver("pocl"), status=0,
                     env={"HOME": "/dev/null", "XDG_CACHE_HOME": ""},
                     preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
