"""Fixtures for tests of the whole program.

    def test_renders(smallptcl, driver):
        result = smallptcl("--spp", 1, "-o", "out.png", driver=driver("pocl"))
        assert result.field("digest")

SMALLPTCL_PROGRAM          the program (default: build/smallptcl)
SMALLPTCL_LAYERS           the folder of the tests' OpenCL layers (default: found under build/)
SMALLPTCL_DRIVERS          the folder that scripts/add-drivers filled
SMALLPTCL_REQUIRE_DRIVERS  if set, a missing driver fails a test instead of skipping it
"""
import os
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("SMALLPTCL_PROGRAM") or ROOT / "build/smallptcl").resolve()
LAYERS = Path(os.environ.get("SMALLPTCL_LAYERS") or ROOT / "build").resolve()
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
ADDED = Path(os.environ.get("SMALLPTCL_DRIVERS") or CACHE / "smallptcl/drivers").resolve()

# Each driver's folder, the patterns of its library there, and how to get it.
SYSTEM = Path("/usr")
SOURCES = {
    "pocl": (SYSTEM, ["lib/*/libpocl.so.2", "lib*/libpocl.so.2"], "install pocl-opencl-icd"),
    "pocl7": (ADDED, ["pocl7/lib/libpocl.so.2"], "run scripts/add-drivers"),
    "intel": (ADDED, ["intel/lib/intel-ocl-cpu/libintelocl.so"], "run scripts/add-drivers"),
    "rusticl": (SYSTEM, ["lib/*/libRusticlOpenCL.so.1", "lib*/libRusticlOpenCL.so.1"],
                "install mesa-opencl-icd"),
    "oclgrind": (SYSTEM, ["lib/*/liboclgrind-rt-icd.so", "lib*/liboclgrind-rt-icd.so"],
                 "install oclgrind"),
}
DRIVERS = list(SOURCES)


@dataclass(frozen=True)
class Driver:
    name: str
    library: Path
    env: dict = field(default_factory=dict)


@dataclass(frozen=True)
class Result:
    returncode: int
    stdout: str
    stderr: str

    def field(self, name):
        """The value on stdout's line `name: value`, such as the digest."""
        match = re.search(rf"^{re.escape(name)}: (.*)$", self.stdout, re.MULTILINE)
        assert match, f"no '{name}:' line in:\n{self.stdout}"
        return match[1]


class Program:
    """Runs smallptcl in a folder. `driver` makes that the only driver; `env` adds variables."""

    def __init__(self, folder):
        self.folder = folder
        self.started = []

    def start(self, *args, driver=None, env=None, **popen_options):
        """The running process, with its output piped as text."""
        command = [PROGRAM, *args, *(["--icd", driver.library] if driver else [])]
        options = {
            "cwd": self.folder,
            "env": {**os.environ, **(driver.env if driver else {}),
                    **{name: str(value) for name, value in (env or {}).items()}},
            "stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE,
            "encoding": "utf-8", "errors": "replace",
        }
        process = subprocess.Popen([str(word) for word in command], **options | popen_options)
        self.started.append(process)
        return process

    def __call__(self, *args, status=0, timeout=300, **options):
        """Runs to the end and asserts the exit status, unless `status` is None."""
        process = self.start(*args, **options)
        stdout, stderr = process.communicate(timeout=timeout)
        assert status in (None, process.returncode), (
            f"{process.args} exited with {process.returncode}, not {status}\n{stdout}{stderr}")
        return Result(process.returncode, stdout, stderr)


@pytest.fixture
def smallptcl(tmp_path):
    """The program, working in tmp_path. What a test leaves running is killed."""
    program = Program(tmp_path)
    yield program
    for process in program.started:
        process.kill()
        process.wait()


def find_driver(name):
    folder, patterns, remedy = SOURCES[name]
    for pattern in patterns:
        for library in folder.glob(pattern):
            env = {"RUSTICL_ENABLE": "llvmpipe"} if name == "rusticl" else {}
            return Driver(name, library, env)
    give_up = pytest.fail if os.environ.get("SMALLPTCL_REQUIRE_DRIVERS") else pytest.skip
    give_up(f"the driver {name} is missing: {remedy}")


@pytest.fixture(scope="session")
def driver():
    """driver(name) is that one of DRIVERS; the test is skipped if it is missing."""
    return find_driver


@pytest.fixture(scope="session")
def layer():
    """layer(target) is the path of that OpenCL layer of the tests, for OPENCL_LAYERS."""
    def find(target="fault_layer"):
        libraries = sorted(LAYERS.rglob(f"*{target}.so"))
        assert libraries, f"{target} is not built under {LAYERS}"
        return libraries[0]
    return find
