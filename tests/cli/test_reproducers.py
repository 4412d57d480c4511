"""What `verify` catches comes again in `diagnose` and in its C program, and nothing else does."""
import os
import signal
import subprocess

import pytest

from conftest import LAYERS, run_repro, verdicts_in


def edit(before, after=""):
    return {"FAULT": "edit", "FAULT_FROM": before, "FAULT_TO": after}


@pytest.mark.parametrize("variant, fault", [
    *(("loop=regenerating+group=1", {"FAULT": kind}) for kind in (
        "flip", "skip", "lose-group", "overrun", "unfuse", "error", "crash", "throw", "build-crash",
        "build-error", "no-memory", "exit")),
    ("baseline", edit("+ work->left")),
    ("loop=regenerating+group=1", edit("atomic_inc(counters + ITEMS_DONE)", "(void)0")),
    ("loop=regenerating+group=1", edit("step < work->steps &&", "step < work->steps ||")),
    ("loop=wavefront+sums=atomic", {"FAULT": "lose-group"}),
    ("default+trail=on+queue=split+batch=ragged", {"FAULT": "unfuse"}),
], ids=lambda value: value.get("FAULT_FROM", value["FAULT"]) if isinstance(value, dict) else "")
def test_each_fault_reproduces(smallptcl, pocl, layer, variant, fault):
    env = {"OPENCL_LAYERS": layer(), **fault}
    result = smallptcl("diagnose", f"tracer/{variant}", "-o", "bug", "--budget", 0.001, "--effort",
                       "low", driver=pocl, env=env, status=1)
    assert result.field("reproduced") == "yes"
    assert run_repro(smallptcl.folder / "bug", pocl, env=env).returncode == 1
    assert run_repro(smallptcl.folder / "bug", pocl).returncode == 0


def test_every_probe_has_the_same_verdict_in_its_program(smallptcl, driver, tmp_path):
    subprocess.run([next(LAYERS.rglob("write_reproducers")), tmp_path], check=True)
    oclgrind = driver("oclgrind")
    verdicts = verdicts_in(smallptcl.verify("probe/*", driver=oclgrind))
    del verdicts["probe/printf-returns-zero"]  # Oclgrind's printf returns no defined value
    statuses = {name: {"pass": 0, "unsupported": 2}.get(verdict, 1)
                for name, verdict in verdicts.items()}
    assert set(statuses.values()) == {0, 1, 2}
    assert {name: run_repro(tmp_path / name, oclgrind).returncode for name in verdicts} == statuses


def test_probes_of_newer_features_have_the_same_verdict_in_their_programs(smallptcl, driver, layer):
    intel = driver("intel")
    env = {"OPENCL_LAYERS": layer(), "FAULT": "skip"}
    for name in ("probe/svm-linked-list", "probe/svm-transfers", "probe/spirv-control-flow",
                 "probe/sub-group-scans-int", "probe/variable-linked", "probe/half-conversions",
                 "probe/queue-markers-and-barriers", "tracer/storage=svm+build=spirv",
                 "tracer/sums=sub-group"):
        folder = smallptcl.folder / name.replace("/", "-")
        result = smallptcl("diagnose", name, "-o", folder, "--budget", 0.001, "--effort", "low",
                           driver=intel, env=env, status=1)
        assert result.field("reproduced") == "yes"
        assert run_repro(folder, intel, env=env).returncode == 1, name
        assert run_repro(folder, intel).returncode == 0, name
        assert run_repro(folder, driver("rusticl")).returncode == 2 or "queue" in name, name


def test_a_fault_of_stress_is_handed_to_diagnose(smallptcl, driver, layer, tmp_path):
    env = {"OPENCL_LAYERS": str(layer()), **edit("DELIVER(film, index, busy, t",
                                                 "DELIVER(film, index, busy && index != 900, t")}
    result = smallptcl("stress", "--replay", "compute,baseline,cornell,40x30x2:5",
                       driver=driver("intel"), env=env, status=1)
    assert "tracer/baseline+seed=5+picture=40x30x2" in result.field("diagnose")
    handed = subprocess.run(result.field("diagnose") + " --budget 0.001", shell=True, cwd=tmp_path,
                            env=os.environ | env, capture_output=True, text=True)
    assert "reproduced: yes" in handed.stdout and "pixel: (20, 22)" in handed.stdout
    smallptcl("diagnose", "bug/repro.cl", "-o", "again", driver=driver("intel"), status=0)


@pytest.mark.parametrize("fault", ["exit", "list-error", "crash"])
def test_a_program_is_not_fooled_by_how_the_driver_ends(smallptcl, driver, layer, fault):
    oclgrind, env = driver("oclgrind"), {"OPENCL_LAYERS": layer(), "FAULT": "skip"}
    smallptcl("diagnose", "probe/bool", "-o", "bug", driver=oclgrind, env=env, status=1)
    assert run_repro(smallptcl.folder / "bug", oclgrind).returncode == 0
    ended = run_repro(smallptcl.folder / "bug", oclgrind, env=env | {"FAULT": fault},
                      preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    assert ended.returncode == 1
