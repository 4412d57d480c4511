"""The Windows program under Wine, against the host's PoCL. scripts/test-windows runs this."""
import json
import os
import re
import select
import shutil
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SMALLPTCL_WINDOWS_BUILD") or ROOT / "build-wine")
PROGRAM = BUILD / "smallptcl.exe"
DIGEST = re.search(r"^cornell (\w+)$", (ROOT / "references/digests.txt").read_text(), re.M)[1]
REFERENCE = ["--size", "64x48", "--spp", "256"]
ENDLESS = ["--size", "512x512", "--spp", "1000000", "-o", "out.png"]
WINE = {**os.environ, "WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "DISPLAY": "",
        "OCL_ICD_VENDORS": "libpocl.so.2", "OCL_ICD_FILENAMES": ""}


@pytest.fixture(scope="module", autouse=True)
def wine_server():
    """Started apart, or Wine's services would hold the first test's pipes open."""
    (BUILD / "wine").mkdir(exist_ok=True)
    quiet = {"env": WINE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run(["wineserver", "--persistent"], **quiet)
    subprocess.run(["wine", "wineboot"], check=True, **quiet)
    yield
    subprocess.run(["wineserver", "--kill"], **quiet)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*words, status=0, program=PROGRAM, **env):
    done = subprocess.run(["wine", program, *words], env=WINE | env, capture_output=True,
                          encoding="utf-8", timeout=600)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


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
    """A render that has begun to trace, and does not end by itself."""
    with subprocess.Popen(["wine", PROGRAM, *ENDLESS], env=WINE, stdout=subprocess.DEVNULL,
                          stderr=subprocess.PIPE, encoding="utf-8") as process:
        try:
            assert select.select([process.stderr], [], [], 120)[0], "it shows no progress"
            assert any("Msamples/s" in line for line in process.stderr)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("device", ["host", "0"])
def test_the_digest_is_that_of_linux(device):
    assert f"digest: {DIGEST}" in run(*REFERENCE, "--device", device, "-o", "out.exr")
    run("compare", "--bitwise", "out.exr", ROOT / "references/cornell.exr")


def test_every_width_of_the_oracle_gives_it_too():
    assert set(run(program=BUILD / "oracle_widths.exe").split()[1::2]) == {DIGEST}


@pytest.mark.parametrize("cases", ["tracer/default", "probe/float-sign*", "probe/float-inf*",
                                   "probe/ulp-*"])
def test_verify_passes(cases):
    run("verify", "--filter", cases, "--json", "report.json")
    report = json.loads(Path("report.json").read_text())
    assert {case["verdict"] for case in report["cases"]} == {"pass"}


def test_verify_catches_a_defect_and_a_hang():
    assert "1 fail" in run("verify", "--filter", "probe/d6-*", status=1)
    assert "hung" in run("verify", "--filter", "tracer/default", "--timeout", "0.05", status=1)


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
    deadline = time.monotonic() + 30
    while workers() and time.monotonic() < deadline:
        time.sleep(0.1)
    assert not workers()
