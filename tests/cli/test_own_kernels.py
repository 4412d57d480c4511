"""From a user's scene or kernel to a bug report."""
import os
import re
import struct
import subprocess

import pytest

from conftest import ROOT, run_repro

TREE = """\
// @buffer in uint 1..16
// @launch probe(out, in) global 16 local 16
kernel void probe(global uint* out, global const uint* in) {
  local uint part[16];
  part[get_local_id(0)] = in[get_local_id(0)];
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint gap = 1; gap < get_local_size(0); gap *= 2) {
    size_t me = get_local_id(0);
    if (me + gap < get_local_size(0) && me % (2 * gap) == 0) part[me] += part[me + gap];
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (get_local_id(0) == 0) *out = part[0];
}
"""

WAVES = """\
// @buffer in float file(in.bin)
// @buffer out float 0*64
// @launch waves(out, in) global 64
#include "wave.h"
typedef float real;
kernel void waves(global real* out, global const float* in) {
  out[get_global_id(0)] = WAVE(in[get_global_id(0)]) * 1.0f;
}
"""

SCENE = """\
camera 50 45 150  50 42 0
size 9
sphere 1000  50 -1000 80  0 0 0     0.7 0.7 0.7  0
sphere 1000  50 1100 80   0 0 0     0.7 0.7 0.7  0
sphere 1000  50 40 -1000  0 0 0     0.7 0.7 0.7  0
sphere 1000  50 40 1200   0 0 0     0.1 0.1 0.1  0
sphere 1000  -999 40 80   0 0 0     0.7 0.2 0.2  0
sphere 1000  1099 40 80   0 0 0     0.2 0.2 0.7  0
sphere 16    27 16 47     0 0 0     0.9 0.9 0.9  1
sphere 16    73 16 78     0 0 0     0.9 0.9 0.9  2
sphere 20    50 95 80     12 12 12  0 0 0        0
"""


def diagnose(smallptcl, text, *args, **options):
    (smallptcl.folder / "mine.cl").write_text(text, encoding="utf-8-sig", newline="\r\n")
    return smallptcl("diagnose", "mine.cl", "-o", "bug", "--budget", 0.001, *args, **options)


def test_a_mismatch_is_told_without_reading_the_scene_again(smallptcl, driver):
    (smallptcl.folder / "once.scn").symlink_to("/dev/stdin")
    reading, writing = os.pipe()
    with open(writing, "w") as pipe:
        pipe.write(SCENE)
    with open(reading) as pipe:
        render = smallptcl("once.scn", "--variant", "inline=always", "--size", "32x24", "--spp", 2,
                           "-o", "out.png", driver=driver("pocl7"), stdin=pipe, status=1)
    assert "differs from the oracle" in render.stderr and "\ndiagnose: " in render.stderr


def test_a_mismatch_prints_the_command_that_leads_to_d1(smallptcl, driver):
    home = smallptcl.folder
    (home / "it's a+b.scn").write_text(SCENE)
    faulty = driver("pocl7")
    render = smallptcl(home / "it's a+b.scn", "--variant", "inline=always", "--size", "32x24",
                       "--spp", 2, "-o", "out.png", driver=faulty, status=1)
    assert "differs from the oracle" in render.stderr
    command = render.stderr.split("\ndiagnose: ")[1].splitlines()[0]
    result = subprocess.run(command + " --budget 0.001", shell=True, cwd=home, capture_output=True,
                            env=os.environ | {"HOME": str(home)}, text=True)
    assert result.returncode == 1 and "looks like: D1 " in result.stdout, result.stderr
    report = (home / "bug/report.md").read_text()
    assert report.startswith("# `Portable Computing Language 7.1`: wrong results")
    assert "| `POCL_FORCE_PARALLEL_OUTER_LOOP=0`: " in report and "**D1**" in report
    assert "scene=~/it" in report and str(home) not in report
    assert "parallel.bc" in os.listdir(home / "bug/ir")
    assert run_repro(home / "bug", faulty).returncode == 1
    smallptcl("verify", "--probes", "bug/known", "--filter", "probe/D1", driver=faulty, status=1)


def test_a_kernel_without_expected_values_is_diagnosed(smallptcl, driver):
    driver("oclgrind")
    result = diagnose(smallptcl, TREE, "--try-env", "POCL_WORK_GROUP_METHOD=repl",
                      driver=driver("pocl"), status=1)
    assert "out[0] is 1, not 136" in result.field("verdict")
    assert result.field("expected from") == "Oclgrind, unoptimised"
    report = (smallptcl.folder / "bug/report.md").read_text()
    assert "weaker evidence" in report and "| `POCL_WORK_GROUP_METHOD=repl` |" in report
    assert run_repro(smallptcl.folder / "bug", driver("pocl")).returncode == 1
    smallptcl("verify", "--probes", "bug", "--filter", "probe/repro", driver=driver("intel"))


@pytest.mark.parametrize("before, after, words", [
    ("];\n  barrier(CLK_LOCAL_MEM_FENCE);", "];", "data race"),
    ("= in[get_local_id(0)]", "= in[get_local_id(0) + 1]", "Invalid read"),
    ("*out =", "out[0] = out[16] +", "Invalid read")])
def test_a_kernels_own_fault_is_called_that(smallptcl, driver, before, after, words):
    driver("oclgrind")
    result = diagnose(smallptcl, TREE.replace(before, after), driver=driver("pocl"), status=2)
    assert result.field("verdict") == "the kernel is at fault, not the driver"
    assert words in result.field("kernel") and "at line" in result.field("kernel")
    assert not (smallptcl.folder / "bug").exists()


def test_inexact_built_ins_get_leeway_and_no_more(smallptcl, driver):
    (smallptcl.folder / "in.bin").write_bytes(struct.pack("<64f", *(i / 3 for i in range(64))))
    header = smallptcl.folder / "wave.h"
    options = {"driver": driver("pocl")}
    witness = ["--witness", driver("intel").library, "--no-oclgrind"]
    # A macro of PoCL's stands in for a driver that computes something else.
    on_pocl = "#ifdef POCL_DEVICE_ADDRESS_BITS\n#define WAVE(x) (%s)\n#else\n" \
              "#define WAVE(x) sin(x)\n#endif\n"
    header.write_text(on_pocl % "sin(x) * 1.00001f")
    assert "0.001" in diagnose(smallptcl, WAVES, *witness, **options).field("leeway")
    header.write_text(on_pocl % "native_cos(x)")
    assert "native_cos" in diagnose(smallptcl, WAVES, *witness, status=3, **options).stdout
    header.write_text(on_pocl % "sin(x) * 1.00001f")
    result = diagnose(smallptcl, WAVES, *witness, "--tolerance", 1e-6, status=1, **options)
    assert "values wrong: out[" in result.field("verdict")


def test_the_same_driver_unoptimised_can_be_the_witness(smallptcl, driver):
    d5 = next(ROOT.glob("probes/*/d5-*.cl")).read_text()
    result = diagnose(smallptcl, re.sub(r"// @expect.*\n", "", d5), "--witness", "unoptimised",
                      driver=driver("pocl", "3.1"), status=1)
    assert result.field("expected from") == "the same driver, unoptimised"
    assert "out[3] is 33, not 41" in result.field("verdict")


def test_what_cannot_be_judged_is_neither_a_pass_nor_a_fault(smallptcl, driver):
    options = {"driver": driver("oclgrind")}
    idle = "// @launch k(out) global 4\nkernel void k(global int* out) {}\n"
    assert "changes no memory" in diagnose(smallptcl, idle, status=3, **options).stderr
    assert "nonesuch" in diagnose(smallptcl, idle.replace("{}", "{ nonesuch; }"), status=3,
                                  **options).stderr
    assert "NAME=VALUE" in diagnose(smallptcl, idle, "--try-env", "A B=1", status=2).stderr


@pytest.mark.parametrize("kind, value, words", [
    ("float", "fract(sin(x) * (43758.5453f + OFF * 0.01f), &x)", "fract may magnify"),
    ("uchar", "(x > 100.0f) ^ OFF", "off by one"),
])
def test_leeway_neither_blames_nor_clears_a_driver_by_chance(smallptcl, driver, kind, value, words):
    # A macro of PoCL's stands in for a driver that computes something else.
    text = f"""// @launch k(out) global 256
#ifdef POCL_DEVICE_ADDRESS_BITS
#define OFF 1
#else
#define OFF 0
#endif
kernel void k(global {kind}* out) {{
  float x = get_global_id(0);
  out[get_global_id(0)] = {value};
}}
"""
    witness = ["--witness", driver("intel").library, "--no-oclgrind"]
    assert words in diagnose(smallptcl, text, *witness, driver=driver("pocl"), status=3).stdout


def test_the_printed_command_names_the_renders_depth_and_lights(smallptcl, driver, layer):
    result = smallptcl("--variant", "baseline", "--size", "16x12", "--spp", 4, "--max-depth", 3,
                       "--light-sampling", "auto", "-o", "a.png", driver=driver("intel"),
                       env={"OPENCL_LAYERS": layer(), "FAULT": "build-error"}, status=1)
    case = "tracer/baseline+lights=on+depth=3+picture=16x12x4"
    assert case in result.stderr
    smallptcl("verify", "--filter", case, "--effort", "low", driver=driver("intel"))
