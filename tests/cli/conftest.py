"""Fixtures for tests of the whole program.

    def test_renders(smallptcl, driver):
        result = smallptcl("--spp", 1, "-o", "out.png", driver=driver("pocl"))
        assert result.field("digest")

SMALLPTCL_PROGRAM          the program (default: build/smallptcl)
SMALLPTCL_LAYERS           the folder of the tests' OpenCL layers (default: found under build/)
SMALLPTCL_DRIVERS          the folder that scripts/add-drivers filled
SMALLPTCL_REQUIRE_DRIVERS  if set, a missing driver fails a test instead of skipping it
"""
import contextlib
import functools
import json
import os
import re
import subprocess
import time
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

SUM = """\
// @buffer in uint 5 6 7 8
// @launch probe(out, in, uint 8) global 4 local 2
// @expect out uint 13 14 15 16
kernel void probe(global uint* out, global const uint* in, uint more) {
  out[get_global_id(0)] = in[get_global_id(0)] + more;
}
"""


@dataclass(frozen=True)
class Driver:
    name: str
    library: Path
    env: dict = field(default_factory=dict)
    layers: tuple = ()

    def variables(self, env):
        """The environment for this driver, with a test's own variables and layers added."""
        variables = {**os.environ, **self.env,
                     **{name: str(value) for name, value in (env or {}).items()}}
        if self.layers:
            layers = [*self.layers, variables.get("OPENCL_LAYERS")]
            variables["OPENCL_LAYERS"] = ":".join(str(each) for each in layers if each)
        return variables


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
            "cwd": self.folder, "env": (driver or Driver("registered", None)).variables(env),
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

    def verify(self, *patterns, args=(), status=None, **options):
        """Runs those cases. Gives the JSON report, with its cases by name and the `stdout`."""
        filters = [word for pattern in patterns for word in ("--filter", pattern)]
        result = self("verify", *filters, "--json", "out.json", *args, status=status, **options)
        report = json.loads((self.folder / "out.json").read_text())
        return report | {"cases": {case["name"]: case for case in report["cases"]},
                         "stdout": result.stdout}

    def own_probe(self, text=SUM):
        """Saves probe/mine, and gives the options that bring it in."""
        (self.folder / "mine").mkdir(exist_ok=True)
        (self.folder / "mine/mine.cl").write_text(text)
        return ["--probes", "mine"]


def verdicts_in(report):
    return {name: case["verdict"] for name, case in report["cases"].items()}


def run_repro(folder, driver, *args, env=None, **options):
    """Builds the folder's program as its report says, and runs it with one driver in sight."""
    if not (folder / "repro").exists():
        subprocess.run("cc repro.c -lOpenCL -o repro".split(), cwd=folder, check=True)
    variables = driver.variables({"OCL_ICD_VENDORS": driver.library, **(env or {})})
    return subprocess.run([folder / "repro", *args], env=variables, capture_output=True,
                          encoding="utf-8", errors="replace", timeout=200, **options)


def descendants(pid):
    """The process, and all that it has started."""
    children = []
    with contextlib.suppress(OSError):  # it has ended
        for each in Path(f"/proc/{pid}/task").glob("*/children"):
            children += map(int, each.read_text().split())
    return [pid, *(below for child in children for below in descendants(child))]


def wait_for(condition, what):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.05)
    return found


@pytest.fixture
def vendors(tmp_path):
    """vendors(name=text, ...) is the environment in which just those .icd files are registered."""
    def register(**files):
        for name, text in files.items():
            (tmp_path / f"{name}.icd").write_text(str(text))
        return {"OCL_ICD_VENDORS": tmp_path, "OCL_ICD_FILENAMES": "", "RUSTICL_ENABLE": "llvmpipe"}
    return register


@pytest.fixture
def smallptcl(tmp_path):
    """The program, working in tmp_path. What a test leaves running is killed."""
    program = Program(tmp_path)
    yield program
    for process in program.started:
        process.kill()
        process.wait()


@functools.cache
def version_of(name):
    driver = find_driver(name)
    done = subprocess.run([PROGRAM, "devices", "--icd", driver.library, "--json", "/dev/stderr"],
                          env=driver.variables({}), capture_output=True, text=True, check=True)
    return re.search(r'"driver_version": "(.*)"', done.stderr)[1]


def find_driver(name, version=None):
    give_up = pytest.fail if os.environ.get("SMALLPTCL_REQUIRE_DRIVERS") else pytest.skip
    if version and not version_of(name).startswith(version):
        give_up(f"this is about the defects of {name} {version}, and {version_of(name)} has others")
    folder, patterns, remedy = SOURCES[name]
    for pattern in patterns:
        for library in folder.glob(pattern):
            env = {"RUSTICL_ENABLE": "llvmpipe"} if name == "rusticl" else {}
            return Driver(name, library, env)
    give_up(f"the driver {name} is missing: {remedy}")


@pytest.fixture(scope="session")
def driver():
    """driver(name, version=None) is that one of DRIVERS; the test is skipped if it is missing."""
    return find_driver


def find_layer(target="fault_layer"):
    libraries = sorted(LAYERS.rglob(f"*{target}.so"))
    assert libraries, f"{target} is not built under {LAYERS}"
    return libraries[0]


@pytest.fixture(scope="session")
def layer():
    """layer(target) is the path of that OpenCL layer of the tests, for OPENCL_LAYERS."""
    return find_layer


@pytest.fixture(scope="session")
def pocl():
    """PoCL with a cache that all tests share, for those that are not about compiling."""
    cache = {"POCL_KERNEL_CACHE": "1", "POCL_CACHE_DIR": str(LAYERS / "pocl-cache")}
    return Driver("pocl", find_driver("pocl").library, cache, (find_layer("cache_layer"),))
