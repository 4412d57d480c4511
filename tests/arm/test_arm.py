"""The Arm program under qemu, against Debian's arm64 PoCL. scripts/test-arm runs this."""
import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SMALLPTCL_ARM_BUILD") or ROOT / "build-arm")
REFERENCES = (ROOT / "references/digests.txt").read_text().splitlines()[1:]
# By its real path, since it finds its own files from there and qemu does not redirect every call.
POCL = ("--icd", BUILD / "sysroot/usr/lib/aarch64-linux-gnu/libpocl.so.2")
SMALL = ("--size", "13x9", "--spp", "3", "-o", "out.pfm")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*command, status=0):
    done = subprocess.run(command, capture_output=True, text=True, timeout=3000)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout


def smallptcl(*words, status=0):
    return run(BUILD / "smallptcl", *words, status=status)


@pytest.mark.parametrize("line", REFERENCES, ids=lambda line: "scene_" + line.split()[0])
def test_the_oracle_gives_the_reference_digests(line):
    assert run("qemu-aarch64", BUILD / "oracle_digests", "256", line.split()[0]).strip() == line


def test_the_driver_gives_the_hosts_bits():
    host, device = (smallptcl(*SMALL, *choice).splitlines() for choice in
                    (["--device", "host"], POCL))
    assert device[0] != host[0] and device[1].startswith("digest: ") and device[1] == host[1]


def test_verify_passes():
    cases = ["tracer/baseline", "probe/bool", "probe/float-signed-zero",
             "probe/convert-float-saturated", "probe/ulp-divide-and-roots",
             "probe/struct-layout-argument"]
    smallptcl("verify", *(word for case in cases for word in ("--filter", case)), *POCL,
              "--effort", "low", "--json", "report.json")
    report = json.loads(Path("report.json").read_text())
    assert {case["verdict"] for case in report["cases"]} == {"pass"}


def test_fuzz_passes():
    smallptcl("fuzz", "-o", "found", "--count", "8", "--without", "tracer,barriers", *POCL,
              "--json", "report.json")
    assert json.loads(Path("report.json").read_text())["programs"] == 8
