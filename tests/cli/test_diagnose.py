"""`diagnose`: what it finds, and the folder's own program on faulty and sound drivers."""
import json
import os
import re
import shutil
import signal
import time

import pytest

from conftest import ROOT, SUM, run_repro, wait_for


def edit(layer, before, after):
    return {"OPENCL_LAYERS": layer(), "FAULT": "edit", "FAULT_FROM": before, "FAULT_TO": after}


def own_probe(smallptcl, text=SUM):
    return ["diagnose", "probe/mine", *smallptcl.own_probe(text), "-o", "bug"]


def test_d1_goes_from_a_tracer_case_to_a_program_that_tells_drivers_apart(smallptcl, driver):
    faulty, sound = driver("pocl7"), driver("intel")
    result = smallptcl("diagnose", "tracer/inline=always", "-o", "bug", "--budget", 1,
                       "--witness", sound.library, driver=faulty, status=1)
    assert re.fullmatch(r"\(\d+, \d+\)", result.field("pixel"))
    assert int(result.field("bounce")) >= 1
    assert "local size 1" in result.field("cured by")
    assert result.field("witness").startswith("pass")

    folder = smallptcl.folder / "bug"
    assert sorted(os.listdir(folder)) == ["build.log", "ir", "known", "program.bin", "report.md",
                                          "repro.c", "repro.cl"]
    assert "cc repro.c -lOpenCL -o repro" in (folder / "report.md").read_text()
    assert "- driver: `7.1`" in (folder / "report.md").read_text()
    assert run_repro(folder, faulty).returncode == 1
    assert run_repro(folder, sound).returncode == 0
    assert run_repro(folder, sound, "no such device").returncode == 2
    smallptcl("verify", "--probes", "bug", "--filter", "probe/repro", driver=faulty, status=1)


@pytest.mark.parametrize("variant", [
    "loop=regenerating+group=1+storage=image+grid=2d-offset",
    "loop=interleaved+materials=merged+walls=room+group=1+build=linked",
    "loop=wavefront+output=image+queue=out-of-order+build=linked"])
def test_names_the_stage_and_value_of_a_planted_error(smallptcl, driver, layer, variant):
    """The edit moves the point where a ray meets a surface, from the first surface on."""
    intel = driver("intel")
    fault = edit(layer, "real(-0x1p-20f), t)", "real(-0x1p-19f), t)")
    result = smallptcl("diagnose", f"tracer/{variant}", "-o", "bug", "--budget", 0.001,
                       driver=intel, env=fault, status=1)
    assert (result.field("pixel"), result.field("sample")) == ("(0, 0)", "0")
    assert result.field("bounce") == "1"
    value = re.fullmatch(r"stage surface of bounce 1: path->ray.origin.x expected .* "
                         r"\((0x\w+)\), actual .* \((0x\w+)\), (\d+) ulps apart",
                         result.field("value"))
    assert value, result.field("value")
    assert 0 < abs(int(value[1], 16) - int(value[2], 16)) == int(value[3]) < 100
    assert result.field("cured by") == "nothing that was tried"
    assert run_repro(smallptcl.folder / "bug", intel, env=fault).returncode == 1
    assert run_repro(smallptcl.folder / "bug", intel).returncode == 0


def test_a_wrong_guess_at_the_wall_is_caught_though_it_changes_no_pixel(smallptcl, driver, layer):
    fault = edit(layer, "a.gap * b.pace <", "a.gap * b.pace >")
    result = smallptcl("diagnose", "tracer/walls=room", "-o", "bug", "--budget", 0.001,
                       driver=driver("intel"), env=fault, status=1)
    assert "only in path digest" in result.field("verdict")
    assert "hit.route" in result.field("value")


def test_says_when_instrumenting_makes_the_bug_vanish(smallptcl, driver, layer):
    """Instrumenting adds to the Frame, so that the edit no longer finds its text."""
    text = "at each end of an axis\n} Frame;"
    fault = edit(layer, text, text + "\n#define fmax(a, b) (0.5f * (a))\n")
    result = smallptcl("diagnose", "tracer/baseline", "-o", "bug", "--budget", 0.001,
                       driver=driver("intel"), env=fault, status=1)
    assert "vanish" in result.field("value")


def test_a_fault_that_does_not_come_again_is_reported_as_that(smallptcl, driver, layer):
    pocl = driver("pocl")
    env = {"OPENCL_LAYERS": layer(), "FAULT": "skip", "FAULT_ONCE": smallptcl.folder / "struck"}
    result = smallptcl(*own_probe(smallptcl), driver=pocl, env=env, status=1)
    assert result.field("reproduced") == "no"
    assert "did not fail when" in (smallptcl.folder / "bug/report.md").read_text()


def test_inexact_math_is_held_to_the_pictures_totals(smallptcl, driver, layer):
    intel = driver("intel")
    fault = edit(layer, "mad(a, b, c)", "mad(a, b, c) * 0.9f")
    result = smallptcl("diagnose", "tracer/math=mad", "-o", "bug", "--budget", 0.001,
                       driver=intel, env=fault, status=1)
    assert "math=exact in place of mad" in result.field("cured by")
    assert "totals[" in run_repro(smallptcl.folder / "bug", intel, env=fault).stdout
    assert run_repro(smallptcl.folder / "bug", intel).returncode == 0


@pytest.mark.parametrize("fault, verdict, words", [
    ("crash", "crash", "crashed"), ("hang", "timeout", "hung"), ("build-hang", "timeout", "hung"),
    ("build-error", "build-error", "refused"), ("error", "api-error", "gave -5")])
def test_other_faults_get_a_folder_too(smallptcl, driver, layer, fault, verdict, words):
    sound = driver("oclgrind")
    env = {"OPENCL_LAYERS": layer(), "FAULT": fault}
    command = own_probe(smallptcl)
    timeout = 3 if verdict == "timeout" else 60
    result = smallptcl(*command, "--timeout", timeout, driver=sound, env=env, status=1)
    assert result.field("verdict").startswith(verdict)
    folder = smallptcl.folder / "bug"
    failed = run_repro(folder, sound, env=env)
    assert failed.returncode == 1 and words in failed.stdout
    assert run_repro(folder, sound).returncode == 0
    if fault == "build-error":
        assert "refused" in (folder / "build.log").read_text()
        assert re.search(r"```text\n[^`]*<script>", (folder / "report.md").read_text())


def test_a_crash_has_its_frames_and_is_known_by_its_site(smallptcl, driver):
    text = next(ROOT.glob("probes/*/barrier-unreachable.cl")).read_text()
    result = smallptcl(*own_probe(smallptcl, text), "--budget", 0.001, driver=driver("intel"),
                       status=1)
    frame = result.field("stack").split(" < ")[0]
    assert f"both fail at {frame}" in result.field("looks like")
    title = (smallptcl.folder / "bug/report.md").read_text().splitlines()[0]
    assert re.match(r"# `Intel\(R\) OpenCL \d.*`: crash in the build at `libintelocl", title)


def test_a_drivers_and_a_users_words_stay_text(smallptcl, driver, layer):
    pocl = driver("pocl")
    command = own_probe(smallptcl, SUM.replace("13 14", "12 14"))
    command[-1] = name = "it's ``` $(here)"
    env = {"OPENCL_LAYERS": layer(), "FAULT": "odd-name"}
    result = smallptcl(*command, driver=pocl, env=env, status=1)
    report = (smallptcl.folder / name / "report.md").read_text(encoding="utf-8")
    assert "\x1b" not in result.stdout + report
    assert "<img" in report and "<img" not in re.sub(r"`[^`\n]+`", "", report)
    assert "\n``````sh\n" in report and "-o 'it'\\''s ``` $(here)'" in report
    assert "out[0] is 0xd, not 0xc" in run_repro(smallptcl.folder / name, pocl).stdout


def test_a_pass_or_a_mistake_leaves_everything_as_it_was(smallptcl, driver):
    pocl = driver("pocl")
    command = own_probe(smallptcl)
    assert smallptcl(*command, driver=pocl).field("verdict") == "pass"
    for case in ["probe/none", "tracer/vec=none", "interop/texture"]:
        smallptcl("diagnose", case, "-o", "bug", driver=pocl, status=2)
    assert "one device" in smallptcl(*command, "--device", "all", driver=pocl, status=2).stderr
    assert "not empty" in smallptcl(*command[:-1], "mine", driver=pocl, status=2).stderr
    assert "not a folder" in smallptcl(*command[:-1], "mine/mine.cl", status=2).stderr
    assert "second driver" in smallptcl(*command, "--witness", pocl.library, driver=pocl,
                                        status=2).stderr
    assert os.listdir(smallptcl.folder) == ["mine"]
    assert (smallptcl.folder / "mine/mine.cl").read_text() == SUM


def start_reducing(smallptcl, driver, text, *args):
    if not shutil.which("cvise"):
        pytest.skip("cvise is missing")
    driver("oclgrind")
    return smallptcl.start(*own_probe(smallptcl, text), "--reduce", "--reduce-budget", "5m",
                           "--witness", driver("intel").library, *args, driver=driver("rusticl"))


def test_a_reduced_kernel_is_smaller_and_still_a_probe_of_the_defect(smallptcl, driver):
    """Ctrl-C comes once `twice` is gone, and a second run goes on from there."""
    padded = """\
// @launch probe(out, uint 4) global 1 local 1
// @expect out float 8 8 8
typedef struct { float3 origin, direction; } Ray;
float twice(float x) { return x + x; }
float trace(Ray ray, uint bounces) {
  for (uint bounce = 0; bounce < bounces; bounce++) ray.origin += ray.direction;
  return (float)ray.origin.x;
}
kernel void probe(global float* out, uint bounces) {
  Ray camera = {(float3)(0), (float3)(1, 0, 0)};
  for (int sample = 0; sample < 3; sample++) out[sample] = twice(trace(camera, bounces));
}
"""
    process = start_reducing(smallptcl, driver, padded)
    folder = smallptcl.folder / "bug"
    kernel = folder / "repro.cl"
    while not kernel.exists() or "twice" in kernel.read_text():
        assert process.poll() is None, process.communicate()
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    assert "reduction ended: interrupted" in process.communicate()[0] and process.returncode == 1
    trials = json.loads((folder / "reduction.json").read_text())["trials"]

    assert "reduction of" in smallptcl("diagnose", "probe/d3-struct-by-value", "-o", "bug",
                                       "--resume", status=2).stderr
    process = start_reducing(smallptcl, driver, padded, "--resume")
    while re.search(r"\( ?float ?\)", kernel.read_text()):  # only C-Vise can take the cast
        assert process.poll() is None, process.communicate()
        time.sleep(0.1)
    wait_for(lambda: json.loads((folder / "reduction.json").read_text())["trials"] > trials,
             "a smaller kernel")
    process.send_signal(signal.SIGINT)
    assert "reduction ended: interrupted" in process.communicate()[0]
    assert (folder / "unreduced/repro.cl").read_text() == padded
    assert "twice" not in kernel.read_text()
    for name, status in [("rusticl", 1), ("intel", 0)]:
        assert run_repro(folder, driver(name)).returncode == status
        smallptcl("verify", "--probes", "bug", "--filter", "probe/repro", driver=driver(name),
                  status=status)


def test_a_kernel_with_undefined_behaviour_is_not_reduced(smallptcl, driver):
    stray = """\
// @buffer in float -3
// @launch probe(out, in, uint 1) global 1
// @expect out float -0 0
kernel void probe(global float* out, global const float* in, uint beyond) {
  out[0] = in[0] * 0.0f;
  out[1] = as_uint(in[beyond]) == 12345u;
}
"""
    assert "objects: Invalid read" in start_reducing(smallptcl, driver, stray).communicate()[0]
    assert (smallptcl.folder / "bug/repro.cl").read_text() == stray
