"""What users stored with release 0.1.0 opens whole. That release wrote each file of the folder, but
for lamp.scn and known.txt, which it read."""
import json
import shutil

import pytest

from conftest import ROOT, verdicts_in

STORED = ROOT / "tests/data/0.1.0"
LAMP = ("--size", "16x12", "--spp", 256, "--device", "host")


def lost_from(old, new, path=""):
    """The places in a JSON document whose values the new one does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [place for key in old
                for place in lost_from(old[key], new.get(key, "absent"), f"{path}/{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [place for pair in zip(old, new) for place in lost_from(*pair, path)]
    same = new == (pytest.approx(old) if isinstance(old, float) else old)
    return [] if same else [path]


@pytest.mark.parametrize("scene, image", [("lamp.scn", "lamp.exr"), ("lamps.toml", "lamps.exr")])
def test_a_scene_gives_the_picture_that_it_gave(smallptcl, scene, image):
    smallptcl(STORED / scene, *LAMP, "-o", "new.exr")
    assert "the tracer versions differ" in smallptcl("compare", STORED / image, "new.exr").stdout


@pytest.mark.parametrize("extension", ["exr", "png"])
def test_an_image_is_compared_statistically(smallptcl, extension):
    old = STORED / f"cornell.{extension}"
    picture = ["--device", "host", "--size", "32x24", "--spp", 4096]
    smallptcl(*picture, "-o", f"new.{extension}")
    assert "the tracer versions differ" in smallptcl("compare", old, f"new.{extension}").stdout
    smallptcl(*picture, "--max-depth", 2, "-o", f"dark.{extension}")
    smallptcl("compare", old, f"dark.{extension}", status=1)


@pytest.mark.parametrize("one, other", [("lamp.exr", "lamp.pfm"), ("lamp.png", "lamp.ppm")])
def test_the_formats_of_one_render_hold_the_same_pixels(smallptcl, one, other):
    smallptcl("compare", "--bitwise", STORED / one, STORED / other)


@pytest.mark.parametrize("name", ["verify", "verify-known", "stress", "stress-fault"])
def test_a_report_keeps_every_value(smallptcl, tmp_path, name):
    old = json.loads((STORED / f"{name}.json").read_text())
    smallptcl("merge", STORED / f"{name}.json", "-o", "new.json", "-o", "new.html",
              status=old["exit_status"])
    new = json.loads((tmp_path / "new.json").read_text())
    assert new["merged_from"][0]["program_version"] == old.pop("program_version")
    assert lost_from(old, new) == []


def test_a_report_of_bench_is_compared(smallptcl, tmp_path):
    slower = json.loads((STORED / "bench.json").read_text())
    slower |= {"msamples_per_second": 1, "runs": [0.99, 1, 1.01], "spread": 0.02}
    (tmp_path / "slower.json").write_text(json.dumps(slower))
    smallptcl("compare", STORED / "bench.json", STORED / "bench.json")
    assert "6.4996 " in smallptcl("compare", STORED / "bench.json", "slower.json", status=1).stdout


def test_a_reproducer_and_a_list_mean_what_they_did(smallptcl, driver, tmp_path):
    (tmp_path / "bug").mkdir()
    shutil.copy(STORED / "repro.cl", tmp_path / "bug")
    sound = smallptcl.verify("probe/repro", args=["--probes", "bug"], driver=driver("rusticl"))
    assert verdicts_in(sound) == {"probe/repro": "pass"}

    report = smallptcl.verify("probe/repro", "probe/d5-*", driver=driver("pocl", "3.1"),
                              args=["--probes", "bug", "--expect", STORED / "known.txt"])
    assert {name: (case["verdict"], case["known_failure"]) for name, case in report["cases"].items()
            } == {"probe/d5-switch-before-barrier": ("fail", True), "probe/repro": ("fail", False)}


def test_every_case_keeps_its_name(smallptcl):
    names = (STORED / "cases.txt").read_text().split()
    if "interop/" not in smallptcl("verify", "--list").stdout:
        names = [name for name in names if not name.startswith("interop/")]
    filters = [word for name in names for word in ("--filter", name)]
    assert set(smallptcl("verify", "--list", "--full", *filters).stdout.split()) == set(names)
