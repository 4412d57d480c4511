"""Each signal, at seeded moments, to each long command."""
import json
import os
import random
import signal
import time
from pathlib import Path

import pytest

from conftest import descendants, wait_for

SIGNALS = [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL]
# The words, and the statuses that the command may have once it has been asked to stop.
COMMANDS = {
    "render": (["--size", "48x36", "--spp", 2**24, "-o", "a.film", "-o", "a.exr"], {0, 3}),
    "verify": (["verify", "--filter", "tracer/*", "--json", "a.json", "--html", "a.html"], {3}),
    "stress": (["stress", "--duration", "1h", "--json", "a.json", "--html", "a.html"], {0, 3}),
    "fuzz": (["fuzz", "--count", 10**6, "-o", "found", "--json", "a.json"], {1, 3}),
    "diagnose": (["diagnose", "tracer/default", "-o", "bug", "--reduce"], {1, 3}),
}


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def stop(process, number):
    """Sends the signal, and waits for the command and for all that it had started."""
    family = descendants(process.pid)
    process.send_signal(number)
    process.communicate(timeout=60)
    wait_for(lambda: not any(map(is_alive, family)), "the command's processes to end")
    return process.returncode


def require_whole(smallptcl, folder):
    if (folder / "a.film").exists():
        smallptcl("merge", folder / "a.film", "--allow-missing", "-o", "b.png", status=3)
    if (folder / "a.exr").exists():
        smallptcl("compare", "--bitwise", folder / "a.exr", folder / "a.exr")
    if (folder / "a.html").exists():
        assert (folder / "a.html").read_text().rstrip().endswith("</html>")
    for report in folder.rglob("*.json"):
        assert json.loads(report.read_text())
    if (folder / "bug").exists():
        assert {"repro.c", "report.md"} <= {each.name for each in (folder / "bug").iterdir()}


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_signal_at_any_moment(smallptcl, driver, layer, tmp_path, command, number):
    words, statuses = COMMANDS[command]
    env = {"OPENCL_LAYERS": layer(), "FAULT": "unfuse"} if command == "diagnose" else {}
    moments = random.Random(f"{os.environ.get('SMALLPTCL_SEED', 0)} {command} {number.name}")
    for attempt, latest in enumerate([0.3, 4]):
        folder = tmp_path / str(attempt)
        folder.mkdir()
        process = smallptcl.start(*words, driver=driver("intel"), env=env, cwd=folder)
        time.sleep(moments.uniform(0, latest))
        status = stop(process, number)
        # It dies of the signal only while it has nothing to lose, or if that cannot be caught.
        wrote = any(each.is_file() and each.stat().st_size for each in folder.rglob("*"))
        assert status in statuses or (status == -number and (number == signal.SIGKILL or not wrote))
        require_whole(smallptcl, folder)


@pytest.mark.parametrize("command", ["render", "verify", "stress"])
def test_a_hung_driver_is_not_waited_for(smallptcl, driver, layer, tmp_path, command):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "hang", "FAULT_ONCE": tmp_path / "hung"}
    more = [] if command == "render" else ["--timeout", "1h"]
    process = smallptcl.start(*COMMANDS[command][0], *more, driver=driver("intel"), env=env)
    wait_for((tmp_path / "hung").exists, "the hang")
    assert stop(process, signal.SIGTERM) == 3
    require_whole(smallptcl, tmp_path)


@pytest.mark.parametrize("command", ["verify", "stress", "fuzz"])
def test_a_killed_run_leaves_a_report_of_what_was_running(smallptcl, driver, tmp_path, command):
    process = smallptcl.start(*COMMANDS[command][0], driver=driver("intel"))
    wait_for((tmp_path / "a.json").exists, "the first update")
    stop(process, signal.SIGKILL)
    text = (tmp_path / "a.json").read_text()
    assert json.loads(text)["finished"] is False and '"running"' in text
    smallptcl("merge", "a.json", "--allow-missing", "-o", "b.json", status=3)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL], ids=lambda number: number.name)
@pytest.mark.parametrize("words", [
    COMMANDS["verify"][0], COMMANDS["fuzz"][0],
    ["fuzz", "--duration", "8h", "-o", "found", "--json", "a.json"]],
    ids=["verify", "count", "duration"])
def test_a_run_that_was_cut_short_is_no_pass(smallptcl, driver, tmp_path, words, number):
    process = smallptcl.start(*words, "--junit", "a.xml", driver=driver("intel"))
    wait_for((tmp_path / "a.xml").exists, "the first update")
    if stop(process, number) != 0:
        assert "<error" in (tmp_path / "a.xml").read_text()
    smallptcl("merge", "a.json", "--allow-missing", "-o", "b.xml", status=3)
    assert "<error" in (tmp_path / "b.xml").read_text()
