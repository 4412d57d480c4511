"""One output that fails costs no other, and no output destroys an input."""
import json
import os

import pytest

CASE = ("verify", "--filter", "probe/mine")


def test_a_lost_output_costs_no_other_and_hides_no_fault(smallptcl, pocl, layer, tmp_path):
    words = (*CASE, *smallptcl.own_probe(), "--json", "/dev/full", "--junit", "a.xml")
    assert "/dev/full" in smallptcl(*words, driver=pocl, status=2).stderr
    (tmp_path / "a.xml").unlink()
    smallptcl(*words, driver=pocl, env={"OPENCL_LAYERS": layer(), "FAULT": "skip"},
              status=1)
    assert "<failure" in (tmp_path / "a.xml").read_text()


def test_a_closed_pipe_loses_nothing(smallptcl, pocl, tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    smallptcl(*CASE, *smallptcl.own_probe(), "--json", "a.json", driver=pocl,
              stdout=writing, stderr=writing)
    smallptcl("--size", "8x6", "--spp", 1, "--device", "host", "-o", "a.png", stdout=writing)
    os.close(writing)
    assert json.loads((tmp_path / "a.json").read_text())["finished"]
    assert (tmp_path / "a.png").exists()


def test_a_full_standard_output_is_reported(smallptcl, pocl):
    with open("/dev/full", "w") as full:
        result = smallptcl("devices", driver=pocl, stdout=full, status=2)
    assert "standard output" in result.stderr


def test_a_log_on_standard_output_is_added_to(smallptcl, pocl, tmp_path):
    (tmp_path / "log").write_text("earlier\n")
    with open(tmp_path / "log", "a") as log:
        smallptcl(*CASE, *smallptcl.own_probe(), "--json", "/dev/stdout", driver=pocl,
                  stdout=log)
    text = (tmp_path / "log").read_text()
    assert text.startswith("earlier\n") and text.count('"finished"') == 1


@pytest.mark.parametrize("words", [
    ("verify", "--expect", "k.txt", "--junit", "./k.txt"),
    ("verify", "--json", "k.txt", "--html", "link"),
    ("stress", "--json", "k.txt", "--html", "k.txt"),
    ("fuzz", "-o", "found", "--json", "k.txt", "--junit", "k.txt"),
])
def test_outputs_that_would_destroy_a_file_are_refused(smallptcl, pocl, tmp_path, words):
    (tmp_path / "k.txt").write_text("# mine\n")
    (tmp_path / "link").symlink_to("k.txt")
    smallptcl(*words, driver=pocl, status=2, timeout=60)
    assert (tmp_path / "k.txt").read_text() == "# mine\n"


def test_a_key_of_very_many_parts_is_refused(smallptcl, tmp_path):
    (tmp_path / "deep.toml").write_text("a." * 100_000 + "a = 1\n")
    assert "at most 32 dotted" in smallptcl("deep.toml", "-o", "a.png", status=2).stderr


def test_an_exr_in_a_lossy_compression_is_named(smallptcl, tmp_path):
    smallptcl("--size", "8x6", "--spp", 1, "--device", "host", "-o", "a.exr")
    whole = (tmp_path / "a.exr").read_bytes()
    at = whole.index(b"compression\0compression\0") + 28
    for code, name in [(5, "PXR24"), (6, "B44"), (9, "DWAB")]:
        (tmp_path / "b.exr").write_bytes(whole[:at] + bytes([code]) + whole[at + 1:])
        assert name in smallptcl("compare", "a.exr", "b.exr", status=2).stderr


@pytest.mark.parametrize("words", [
    ("verify", "--filter", "tracer/default+scene=my.scn", "--json", "my.scn"),
    ("verify", "--probes", "mine", "--json", "mine/mine.cl"),
    ("bench", "my.scn", "--json", "my.scn"), ("stress", "my.scn", "--html", "my.scn"),
])
def test_a_report_never_replaces_a_scene_or_a_probe(smallptcl, pocl, tmp_path, words):
    smallptcl.own_probe()
    (tmp_path / "my.scn").write_text("camera 0 0 -5 0 0 0\nsize 1\nsphere 1 0 0 0 1 1 1 0 0 0 0\n")
    assert "named twice" in smallptcl(*words, driver=pocl, status=2, timeout=60).stderr
