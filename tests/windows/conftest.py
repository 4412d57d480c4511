"""The Windows program under Wine, against the host's PoCL. scripts/test-windows runs these."""
import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SMALLPTCL_WINDOWS_BUILD") or ROOT / "build-wine")
PROGRAM = BUILD / "smallptcl.exe"
DIGEST = re.search(r"^cornell (\w+)$", (ROOT / "references/digests.txt").read_text(), re.M)[1]
REFERENCE = ["--size", "64x48", "--spp", "256"]
QUICK = ["--variant", "baseline"]  # the kernel that compiles soonest
WINE = {**os.environ, "WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all", "LC_ALL": "C.UTF-8",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=",
        "OCL_ICD_VENDORS": "libpocl.so.2", "OCL_ICD_FILENAMES": ""}


@pytest.fixture(scope="session", autouse=True)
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


def verify(*words, **options):
    """Runs verify, and gives its cases by name."""
    run("verify", *words, "--json", "report.json", **options)
    return {case["name"]: case for case in json.loads(Path("report.json").read_text())["cases"]}


def until(condition):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return value
