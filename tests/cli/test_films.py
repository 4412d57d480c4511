"""A render that is split, stopped, resumed or spread over devices has the bits of a single run."""
import os
import re
import signal
import time
from pathlib import Path

import pytest

from conftest import descendants, wait_for

PICTURE = ("glass", "--size", "24x18", "--seed", 5)
ON_HOST = ("--device", "host")


def digest_at(smallptcl, samples):
    return smallptcl(*PICTURE, "--spp", samples, *ON_HOST, "-o", "whole.pfm").field("digest")


def share(smallptcl, shard, name, *more, **options):
    smallptcl(*PICTURE, "--spp", 50, "--shard", shard, "-o", name, *more, **options)


def hold_still(process, library, once_ready):
    """Stops the worker of one driver, once a line of the output has those words."""
    assert any(once_ready in line for line in process.stdout)
    [worker] = [pid for pid in descendants(process.pid)[1:]
                if library in Path(f"/proc/{pid}/environ").read_bytes()]
    os.kill(worker, signal.SIGSTOP)
    return worker


def test_three_shares_on_three_drivers(smallptcl, driver):
    for number, name in enumerate(["pocl", "intel", "pocl7"], 1):
        share(smallptcl, f"{number}/3", f"{number}.film", driver=driver(name))
    merged = smallptcl("merge", "3.film", "1.film", "2.film", "-o", "all.pfm", "-o", "all.film")
    assert merged.field("digest") == digest_at(smallptcl, 50)
    smallptcl("compare", "--bitwise", "all.pfm", "whole.pfm")
    more = smallptcl("--resume", "all.film", "--spp", 77, *ON_HOST, "-o", "more.png")
    assert more.field("digest") == digest_at(smallptcl, 77)


def test_a_killed_render_goes_on_with_another_device(smallptcl, driver, pocl, tmp_path):
    process = smallptcl.start(*PICTURE, "--spp", 2**24, "-o", "a.film", "-o", "a.png",
                              driver=pocl)
    wait_for((tmp_path / "a.png").exists, "the first update")
    process.kill()
    process.wait()
    assert b"unfinished" in (tmp_path / "a.png").read_bytes()
    held = smallptcl("merge", "a.film", "--allow-missing", "-o", "b.png", status=3).field("spp")
    goal = int(held) + 9
    resumed = smallptcl("--resume", "a.film", "--spp", goal, "-o", "a.film", "-o", "a.png",
                        driver=driver("intel"))
    assert resumed.field("digest") == digest_at(smallptcl, goal)
    assert b"unfinished" not in (tmp_path / "a.png").read_bytes()


@pytest.mark.parametrize("fault", ["crash", "error", "skip"])
def test_the_others_take_over_from_a_device_that_fails(smallptcl, driver, layer, fault):
    env = {"OPENCL_LAYERS": layer(), "FAULT": fault, "FAULT_IN": "pocl", "FAULT_AFTER": 3}
    result = smallptcl(*PICTURE, "--spp", 40000, "--device", "all", "-o", "a.pfm",
                       "--icd", driver("pocl").library, driver=driver("intel"), env=env, status=1)
    assert result.field("digest") == digest_at(smallptcl, 40000)
    assert re.search(r"smallptcl: device .*pthread", result.stderr)


def test_a_device_that_hangs_is_named_though_the_others_finish(smallptcl, driver, layer, tmp_path):
    """The other device is held still, so that the hang lasts some seconds on any machine."""
    env = {"OPENCL_LAYERS": layer(), "FAULT": "hang", "FAULT_IN": "pocl", "FAULT_AFTER": 3,
           "FAULT_ONCE": tmp_path / "hung"}
    process = smallptcl.start(*PICTURE, "--spp", 40000, "--device", "all", "--timeout", 25,
                              "-o", "a.pfm", "--icd", driver("pocl").library,
                              driver=driver("intel"), env=env)
    other = hold_still(process, b"libintelocl", once_ready="pthread")
    wait_for((tmp_path / "hung").exists, "the hang")
    time.sleep(4)
    os.kill(other, signal.SIGCONT)
    stdout, stderr = process.communicate(timeout=200)
    assert process.returncode == 1 and f"digest: {digest_at(smallptcl, 40000)}" in stdout
    assert re.search(r"smallptcl: device .*pthread.* hung", stderr)


def test_a_killed_render_has_marked_its_film_and_named_the_device(smallptcl, driver, layer,
                                                                  tmp_path):
    smallptcl(*PICTURE, "--spp", 4, "-o", "a.film", driver=driver("intel"))
    env = {"OPENCL_LAYERS": layer(), "FAULT": "skip", "FAULT_IN": "intel"}
    process = smallptcl.start("--resume", "a.film", "--spp", 2**24, "--device", "all",
                              "-o", "b.film", "--icd", driver("pocl").library,
                              driver=driver("intel"), env=env)
    film = tmp_path / "b.film"
    wait_for(lambda: film.exists() and b"wrong result" in film.read_bytes(), "the mark")
    process.kill()
    assert "the others take over" in process.communicate()[1]
    merged = smallptcl("merge", "b.film", "--allow-missing", "-o", "a.png", status=1)
    assert "cannot be trusted" in merged.stderr


def test_a_film_is_marked_if_all_of_its_samples_are_discarded(smallptcl, driver, layer, tmp_path):
    (tmp_path / "sound").touch()
    env = {"OPENCL_LAYERS": layer(), "FAULT": "skip", "FAULT_IN": "intel",
           "FAULT_ONCE": tmp_path / "sound"}
    process = smallptcl.start("glass", "--size", "320x240", "--spp", 2**24, "--device", "all",
                              "-o", "a.film", "--icd", driver("oclgrind").library,
                              driver=driver("intel"), env=env)
    hold_still(process, b"liboclgrind", once_ready="device")
    wait_for((tmp_path / "a.film").exists, "the first update")
    (tmp_path / "sound").unlink()
    assert any("the others take over" in line for line in process.stderr)
    process.terminate()
    assert process.wait(timeout=60) == 1
    merged = smallptcl("merge", "a.film", "--allow-missing", "-o", "a.png", status=1)
    assert "cannot be trusted" in merged.stderr


def test_a_crash_keeps_the_passes_that_had_ended(smallptcl, pocl, layer):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "crash", "FAULT_AFTER": 3}
    result = smallptcl(*PICTURE, "--spp", 2**24, "-o", "a.film", driver=pocl, env=env,
                       status=1)
    saved = re.search(r"saved (\d+) of", result.stderr)[1]
    assert result.field("digest") == digest_at(smallptcl, saved)


def test_a_film_of_a_device_that_went_wrong_stays_marked(smallptcl, pocl, layer):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "skip", "FAULT_AFTER": 3}
    smallptcl(*PICTURE, "--spp", 2**24, "-o", "a.film", driver=pocl, env=env, status=1)
    merged = smallptcl("merge", "a.film", "--allow-missing", "-o", "a.png", status=1)
    assert "cannot be trusted" in merged.stderr


@pytest.mark.parametrize("shard, more, cause", [
    ("1/3", (), "overlaps"), ("2/3", (), "missing shares: 3/3"),
    ("2/3", ("--max-depth", 7), "another depth limit"),
])
def test_merge_names_what_does_not_fit(smallptcl, tmp_path, shard, more, cause):
    share(smallptcl, "1/3", "a.film", *ON_HOST)
    share(smallptcl, shard, "b.film", *ON_HOST, *more)
    assert cause in smallptcl("merge", "a.film", "b.film", "-o", "c.png", status=2).stderr
    assert not (tmp_path / "c.png").exists()


@pytest.mark.parametrize("place, word, cause", [
    (0, "lamps", "another"), (2, "18x24", "another size"), (4, 6, "another seed")])
def test_films_of_other_pictures_are_refused(smallptcl, place, word, cause):
    other = [*PICTURE[:place], word, *PICTURE[place + 1:]]
    share(smallptcl, "1/2", "a.film", *ON_HOST)
    smallptcl(*other, "--spp", 50, "--shard", "2/2", *ON_HOST, "-o", "b.film")
    assert cause in smallptcl("merge", "a.film", "b.film", "-o", "c.png", status=2).stderr
    assert cause in smallptcl(*other, "--resume", "a.film", *ON_HOST, "-o", "c.png",
                              status=2).stderr


def test_a_damaged_film_is_refused(smallptcl, tmp_path):
    share(smallptcl, "1/1", "a.film", *ON_HOST)
    whole = (tmp_path / "a.film").read_bytes()
    for damaged, cause in [(whole[:-99], "cut short"),
                           (whole[:-99] + b"?" + whole[-98:], "damaged"),
                           (whole.replace(b"film 1", b"film 9", 1), "version"), (b"", "no film")]:
        (tmp_path / "b.film").write_bytes(damaged)
        assert cause in smallptcl("--resume", "b.film", "-o", "c.png", status=2).stderr


def test_a_film_is_never_replaced_by_one_that_holds_less(smallptcl, tmp_path):
    share(smallptcl, "1/2", "a.film", *ON_HOST)
    share(smallptcl, "2/2", "b.film", *ON_HOST)
    before = (tmp_path / "a.film").read_bytes()
    for words in [(*PICTURE, *ON_HOST), ("--resume", "b.film", *ON_HOST),
                  ("merge", "b.film", "--allow-missing")]:
        assert "would be lost" in smallptcl(*words, "-o", "a.film", status=2).stderr
    assert (tmp_path / "a.film").read_bytes() == before
    smallptcl("merge", "a.film", "b.film", "-o", "a.film")


def test_a_film_is_marked_if_its_device_goes_wrong_after_resuming(smallptcl, driver, layer):
    smallptcl(*PICTURE, "--spp", 4, "-o", "a.film", driver=driver("intel"))
    resume = ("--resume", "a.film", "--spp", 8, "-o", "a.film")
    smallptcl(*resume, driver=driver("intel"), env={"OPENCL_LAYERS": layer(), "FAULT": "skip"},
              status=1)
    assert "cannot be trusted" in smallptcl(*resume, *ON_HOST, status=1).stderr


def test_an_option_of_the_scene_may_be_given_again_on_resuming(smallptcl):
    shallow = ("--max-depth", 3, *ON_HOST)
    smallptcl(*PICTURE, *shallow, "--spp", 4, "-o", "a.film")
    whole = smallptcl(*PICTURE, *shallow, "--spp", 8, "-o", "whole.png")
    resumed = smallptcl("--resume", "a.film", *shallow, "--spp", 8, "-o", "a.png")
    assert resumed.field("digest") == whole.field("digest")
    assert "another depth limit" in smallptcl("--resume", "a.film", "--max-depth", 4, *ON_HOST,
                                              "-o", "a.png", status=2).stderr
