"""The commands that open no window, their workers, and the package."""
import json
import os
import select
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from conftest import BUILD, DIGEST, PROGRAM, QUICK, REFERENCE, ROOT, WINE, run, until, verify

ENDLESS = ["--size", "512x512", "--spp", "1000000", *QUICK, "-o", "out.png"]
DEFECT = "probe/d6-return-before-barrier"


def workers():
    """The Linux ids of this Wine's workers that have loaded the driver."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (b"--worker" in (process / "cmdline").read_bytes()
                    and str(PROGRAM) in (maps := (process / "maps").read_text())
                    and "libpocl" in maps):
                found.append(int(process.name))
        except OSError:
            continue
    return found


@pytest.fixture
def rendering():
    """A render that has built its kernel, and does not end by itself."""
    with subprocess.Popen(["wine", PROGRAM, *ENDLESS], env=WINE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert select.select([process.stdout], [], [], 120)[0], "it names no device"
            assert process.stdout.readline().startswith("device: ")
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("device", ["host", "0"])
def test_the_digest_is_that_of_linux(device):
    assert f"digest: {DIGEST}" in run(*REFERENCE, "--device", device, "-o", "out.exr")
    run("compare", "--bitwise", "out.exr", ROOT / "references/cornell.exr")


def test_every_width_of_the_oracle_agrees():
    digests = run("16", "cornell", program=BUILD / "oracle_digests.exe").split()[1::2]
    assert len(digests) > 1 and len(set(digests)) == 1


# These probes' expected values come from the host's mathematics, which is MinGW's here.
@pytest.mark.parametrize("cases", ["tracer/baseline", "probe/float-sign*", "probe/float-inf*",
                                   "probe/ulp-*"])
def test_verify_passes(cases):
    assert {case["verdict"] for case in verify("--filter", cases).values()} == {"pass"}


def test_verify_catches_a_defect_and_a_hang():
    assert "1 fail" in run("verify", "--filter", DEFECT, status=1)
    assert "hung" in run("verify", "--filter", "tracer/default", "--timeout", "0.05", status=1)


def test_fuzz_runs_its_programs():
    run("fuzz", "--count", "3", "-o", "found", "--json", "report.json")
    assert json.loads(Path("report.json").read_text())["programs"] == 3


def test_stress_checks_its_rounds():
    run("stress", "cornell", *QUICK, "--load", "compute", "--duration", "1s", "--html", "out.html")
    assert Path("out.html").exists()


def test_diagnose_writes_a_reproducer_that_fails():
    run("diagnose", DEFECT, "--budget", "1s", "-o", "bug", status=1)
    assert {"report.md", "repro.c", "repro.cl"} <= set(os.listdir("bug"))
    cases = verify("--probes", "bug", "--filter", "probe/repro", status=1)
    assert cases["probe/repro"]["verdict"] == "fail"


def test_the_zip_holds_a_program_that_runs():
    (package,) = BUILD.glob("smallptcl-*.zip")
    with zipfile.ZipFile(package) as archive:
        archive.extractall()
    folder = Path(package.stem)
    for name in ("LICENSE", "docs/windows.md", "licences/glfw.txt", "licences/libfmt.txt"):
        assert (folder / name).stat().st_size > 0
    assert "Copyright" in (folder / "licences/imgui-font.txt").read_text()
    scene = folder / "share/smallptcl/scenes/cornell.toml"
    assert DIGEST in run(scene, *REFERENCE, "--device", "host", "-o", "out.png",
                         program=folder / "smallptcl.exe")


def test_names_are_utf8_and_files_are_replaced():
    shutil.copy(ROOT / "scenes/cornell.toml", "scène 球.toml")
    Path("изображение.png").write_text("older")
    assert DIGEST in run("scène 球.toml", *REFERENCE, "--device", "host", "-o", "изображение.png")
    run("compare", "изображение.png", "изображение.png", "--diff", "scène 😀.png")
    run("compare", "изображение.png", "изображение.png", "--diff", "scène 😀.png")
    assert sorted(os.listdir()) == ["scène 球.toml", "scène 😀.png", "изображение.png"]


def test_the_program_starts_without_a_loader():
    assert "no OpenCL loader" in run("verify", status=3, WINEDLLOVERRIDES="opencl=")


def test_a_driver_that_was_asked_for_is_not_replaced_by_another():
    assert "absent.dll" in run("verify", "--icd", "absent.dll", status=1)


def test_a_worker_that_dies_is_a_crash(rendering):
    (worker,) = workers()
    os.kill(worker, 9)
    assert "the driver crashed while tracing" in rendering.communicate(timeout=60)[1]
    assert rendering.returncode == 1


def test_no_worker_outlives_its_parent(rendering):
    assert workers()
    rendering.kill()
    until(lambda: not workers())
