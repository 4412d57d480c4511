"""Scene files through the whole program. tests/scene covers the grammars in detail."""
import array
import json
import subprocess

import pytest
from conftest import ROOT

SCN = """camera 0 2 9  0 1 0
size 3
sphere 1000  0 -1000 0  0 0 0     0.7 0.6 0.5  0
sphere 1.5   0 1.5 0    0 0 0     0.9 0.9 0.9  2
sphere 0.5   2 4 1      30 30 30  0 0 0        0
"""
LAMPS = (ROOT / "scenes/lamps.toml").read_text()
SMALL = ["--device", "host", "--size", "32x24", "--spp", 4, "-o", "out.pfm"]


def digest(smallptcl, scene, **options):
    return smallptcl(scene, *SMALL, **options).field("digest")


def test_each_built_in_scene_is_its_file(smallptcl):
    files = sorted((ROOT / "scenes").glob("*.toml"))
    by_name = [digest(smallptcl, file.stem) for file in files]
    assert by_name == [digest(smallptcl, file) for file in files]
    assert len(set(by_name)) == len(files) >= 7


@pytest.mark.parametrize("extension, text", [(".scn", SCN), (".toml", LAMPS)], ids=["scn", "toml"])
def test_a_file_saved_on_windows_gives_the_same_digest(smallptcl, tmp_path, extension, text):
    clean = tmp_path / f"clean{extension}"
    clean.write_text(text)
    odd = tmp_path / f"my scène {{0}} 100%s 'v1.2'{extension.upper()}"
    odd.write_text(text.upper().replace(" ", "\t"), encoding="utf-8-sig", newline="\r\n")
    assert digest(smallptcl, odd) == digest(smallptcl, clean)


@pytest.fixture
def decimal_comma(tmp_path):
    """The environment of a German locale, which is compiled for the purpose."""
    if subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de"]).returncode != 0:
        pytest.skip("there is no German locale to compile: install locales")
    env = {"LOCPATH": tmp_path, "LC_ALL": "de"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=env) == b"1,0"
    return env


def test_a_decimal_comma_locale_changes_nothing(smallptcl, pocl, tmp_path, decimal_comma):
    (tmp_path / "a.scn").write_text(SCN)
    for scene in ["a.scn", "lamps"]:
        assert digest(smallptcl, scene, env=decimal_comma) == digest(smallptcl, scene)
    # This variant writes the scene's numbers into the kernel's source.
    smallptcl("verify", "--filter", "tracer/storage=table", "--timeout", "99.5", "--json", "r.json",
              driver=pocl, env=decimal_comma)
    assert json.loads((tmp_path / "r.json").read_text())["cases"][0]["verdict"] == "pass"


@pytest.mark.parametrize("name, content, message", [
    ("a.scn", SCN.replace("1.5 ", "-1.5 ").encode(), "a.scn:4: radius is negative"),
    ("a.scn", SCN.replace(".", ",").encode(), "a.scn:3: '0,7' has a comma"),
    ("a.scn", SCN.encode("utf-16"), "a.scn:1: a NUL byte: the file is UTF-16"),
    ("a.toml", b"\ncolour = 1\n", "a.toml:2: unknown key 'colour'"),
    ("a.toml", None, "cannot read a.toml"),
    ("a.txt", SCN.encode(), "'a.txt' is neither a built-in scene (cornell, "),
], ids=["radius", "comma", "utf-16", "key", "missing", "extension"])
def test_a_bad_scene_gets_one_message_and_no_output(smallptcl, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_bytes(content)
    result = smallptcl(name, *SMALL, status=2)
    assert message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert not (tmp_path / "out.pfm").exists()


def pfm_values(path):
    return array.array("f", path.read_bytes().split(b"\n", 3)[3])


def test_options_take_the_place_of_a_scenes_settings(smallptcl, tmp_path):
    (tmp_path / "a.toml").write_text(LAMPS.replace('"on"', '"off"\nmax_depth = 2'))
    edited = digest(smallptcl, "a.toml")
    options = ["--light-sampling", "off", "--max-depth", 2]
    assert smallptcl("lamps", *SMALL, *options).field("digest") == edited
    assert smallptcl("lamps", *SMALL, *options[:2]).field("digest") != edited
    assert smallptcl("lamps", *SMALL, *options[2:]).field("digest") != edited


@pytest.mark.parametrize("option", [["--light-sampling", "off"], ["--max-depth", 900]])
def test_other_settings_are_no_evidence_against_a_driver(smallptcl, option):
    picture = ["--device", "host", "--size", "64x48", "--spp", 64]
    smallptcl(*picture, "-o", "a.exr")
    smallptcl(*picture, *option, "-o", "b.exr")
    smallptcl("compare", "a.exr", "b.exr")


def test_other_shares_are_no_evidence_against_a_driver(smallptcl):
    picture = ["--device", "host", "--size", "64x48", "--spp", 128]
    smallptcl(*picture, "--shard", "1/2", "-o", "a.exr")
    smallptcl(*picture, "--shard", "2/2", "-o", "b.exr")
    assert "they hold different samples" in smallptcl("compare", "a.exr", "b.exr").stdout


def test_exposure_changes_only_what_is_displayed(smallptcl, tmp_path):
    (tmp_path / "a.scn").write_text(SCN)
    (tmp_path / "b.scn").write_text(SCN.replace("30 30 30", "120 120 120"))
    smallptcl("b.scn", *SMALL, "-o", "b.ppm")
    brighter = pfm_values(tmp_path / "out.pfm")
    smallptcl("a.scn", *SMALL, "-o", "a.ppm", "--exposure", "+2")
    assert (tmp_path / "a.ppm").read_bytes() == (tmp_path / "b.ppm").read_bytes()
    assert [4 * value for value in pfm_values(tmp_path / "out.pfm")] == list(brighter)


@pytest.mark.parametrize("option, value", [("--exposure", "nan"), ("--exposure", "-21"),
                                           ("--max-depth", 0), ("--light-sampling", "yes")])
def test_a_bad_setting_is_refused(smallptcl, option, value):
    assert f"{option}: '{value}' is not" in smallptcl(*SMALL, option, value, status=2).stderr


@pytest.mark.parametrize("spheres, advice", [
    (["10 0 0 0  0 0 0  1 1 1", "1 0 5 0  12 12 12  0 0 0"], "may leave it white; --max-depth"),
    (["10 0 0 0  1 1 1  1 1 1"], "still growing brighter"),
    (["1 0 0 -3  0 0 0  1 1 1", "1 2 0 -3  1 1 1  1 1 1"], None),
], ids=["white", "endless", "open"])
def test_a_scene_that_absorbs_nothing_is_told_of(smallptcl, tmp_path, spheres, advice):
    lines = "".join(f"sphere {sphere} 0\n" for sphere in spheres)
    (tmp_path / "a.scn").write_text(f"camera 0 0 0  0 0 -1\nsize {len(spheres)}\n{lines}")
    picture = ["a.scn", "--device", "host", "--size", "2x2", "--spp", 1, "-o", "a.png"]
    told = smallptcl(*picture).stderr
    assert advice in told if advice else "absorbs" not in told
    assert "absorbs" not in smallptcl(*picture, "--max-depth", 7).stderr


def test_a_lamp_too_thin_for_floats_is_refused_unless_it_is_a_mere_sliver(smallptcl, tmp_path):
    thin = """camera 0 2 9  0 0 6
size %d
sphere 100000  0 -100000 0         0 0 0     0.5 0.5 0.5  0
sphere 100000  0 -99994 6          0 0 0     0 0 0        0
sphere 600     0 605.999999 6      37 37 37  0 0 0        0
"""
    (tmp_path / "a.scn").write_text(thin % 3)
    assert "stands out" in smallptcl("a.scn", *SMALL, status=2).stderr
    (tmp_path / "a.scn").write_text(thin % 4 + "sphere 1  2 3 6  37 37 37  0 0 0  0\n")
    assert digest(smallptcl, "a.scn")


def test_paths_that_glass_holds_are_followed_to_their_end(smallptcl, tmp_path):
    (tmp_path / "a.scn").write_text("camera 0 9 0  1 9 0\nsize 1\n"
                                    "sphere 10  0 0 0  0.001 0.001 0.001  0.999 0.999 0.999  2\n")
    smallptcl("a.scn", *SMALL)
    values = array.array("f", (tmp_path / "out.pfm").read_bytes()[-32 * 24 * 12:])
    assert sum(values) / len(values) == pytest.approx(1, abs=0.05)
