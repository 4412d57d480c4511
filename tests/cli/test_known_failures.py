"""Lists of known failures: reading them with --expect, and writing them with --write-expect."""
import subprocess

import pytest


@pytest.fixture
def verify(smallptcl, pocl, layer):
    """Runs probe/mine and probe/bool under known.txt, with a fault or an imitated device."""
    def run(fault, status, *args, cases=("probe/mine",), **env):
        layers = f"{layer()}:{layer('device_layer')}"
        return smallptcl.verify(*cases, args=[*smallptcl.own_probe(), *args], status=status,
                                driver=pocl,
                                env={"OPENCL_LAYERS": layers, "FAULT": fault, **env})
    return run


@pytest.fixture
def known(tmp_path):
    return tmp_path / "known.txt"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"], ids=["LF", "CRLF", "CR"])
def test_a_listed_failure_is_green_however_the_list_is_saved(verify, known, end):
    known.write_bytes(end.join(["\ufeff# PoCL", "", "portable*\t| * | probe/mine  # why"]).encode())
    assert "known failures: 1" in verify("skip", 0, "--expect", known)["stdout"]


def test_only_what_is_listed_is_green_and_surprises_are_reported(verify, known):
    known.write_text("portable* | * | probe/mine")
    shown = verify("skip", 1, "--expect", known, cases=["probe/mine", "probe/bool"])["stdout"]
    assert "probe/bool: fail" in shown and "probe/mine:" not in shown
    verify("crash", 0, "--expect", known)
    assert "unexpected passes: probe/mine" in verify("", 0, "--expect", known)["stdout"]
    for other in ("portable* | 0.1 | probe/mine", "nvidia* | * | probe/mine"):
        known.write_text(other)
        verify("skip", 1, "--expect", known)


def test_an_entry_accepts_only_its_verdicts(verify, known):
    known.write_text("* | * | probe/mine | Fail, timeout")
    verify("skip", 0, "--expect", known)
    assert not verify("crash", 1, "--expect", known)["cases"]["probe/mine"]["known_failure"]


def test_under_a_written_list_any_change_for_the_worse_is_red(verify, known):
    cases = ["probe/mine", "probe/image-read", "probe/program-linked", "probe/ulp-exp-and-log"]
    fault = {"FAULT_FROM": "+ more", "FAULT_TO": "- more", "cases": cases}
    verify("edit", 1, "--write-expect", known, **fault)
    assert known.read_text().splitlines()[1:] == [
        "Portable Computing Language | * | * | pass",
        "Portable Computing Language | * | probe/mine | fail"]
    assert "unexpected" not in verify("edit", 0, "--expect", known, **fault)["stdout"]
    report = verify("edit", 1, "--expect", known, IMITATE="radeon", **fault)
    assert "probe/ulp-exp-and-log: unsupported, unexpected" in report["stdout"]

    known.write_text(known.read_text().replace("fail", "fail # ticket 7")
                     + "other | * | probe/bool\n")
    verify("edit", 1, "--expect", known, "--write-expect", known, IMITATE="radeon", **fault)
    for kept in ("ulp-exp-and-log | unsupported", "mine | fail  # ticket 7",
                 "other | * | probe/bool"):
        assert kept in known.read_text()
    verify("edit", 0, "--expect", known, IMITATE="radeon", **fault)


def test_a_rerun_that_fails_otherwise_is_not_hidden(verify, known, tmp_path):
    known.write_text("* | * | probe/mine | fail")
    report = verify("crash-next", 1, "--expect", known, FAULT_ONCE=tmp_path / "struck")
    assert "probe/mine: fail, then crash" in report["stdout"]


def test_a_required_device_that_is_gone_is_red(smallptcl, driver, vendors, known):
    known.write_text("Oclgrind | * | * | pass\nPortable* | * | * | pass\n")
    args = ["--expect", known]
    report = smallptcl.verify("probe/bool", args=args, env=vendors(a=driver("oclgrind").library),
                              status=1)
    assert "known.txt:2: there is no device" in report["missing_devices"][0]
    narrowed = smallptcl.verify("probe/bool", args=args, driver=driver("oclgrind"), status=0)
    assert narrowed["warnings"]
    smallptcl.verify("probe/bool", args=args, driver=driver("intel"), status=1)


def test_writing_keeps_what_the_run_did_not_touch_and_drops_what_is_fixed(verify, known):
    known.write_text("Portable* | ?.* | probe/mine | fail # ticket 7\nPortable* | * | probe/bool\n")
    verify("", 0, "--write-expect", known)
    assert known.read_text().splitlines() == [
        "Portable* | * | probe/bool", "Portable Computing Language | * | * | pass",
        "# Portable Computing Language | * | probe/mine | pass  # ticket 7"]


@pytest.mark.parametrize("options", [("--expect", "--junit"), ("--json", "--html")])
def test_no_output_replaces_the_list_or_another_output(smallptcl, known, options):
    known.write_text("# kept")
    result = smallptcl("verify", options[0], "known.txt", options[1], "./known.txt", status=2)
    assert "named twice" in result.stderr and known.read_text() == "# kept"


def test_a_list_is_not_replaced_after_an_incomplete_run(verify, known):
    known.write_text("# kept")
    verify("killed", 3, "--write-expect", known)
    assert known.read_text() == "# kept"


def test_an_entry_that_names_no_case_gets_a_warning(verify, known):
    known.write_text("* | * | probe/bool\n* | * | probe/boool\n* | * | tracer/vec=float4+group=7\n"
                     "* | * | tracer/*seed=2\n* | * | tracer/vec=flaot4\n")
    assert [warning.split(": ")[0] for warning in verify("", 0, "--expect", known)["warnings"]] == [
        f"{known}:2", f"{known}:5"]


@pytest.mark.parametrize("line", ["pocl | probe/bool", "* | * | * | wrong", "* | * | * |"])
def test_a_bad_list_names_its_line(smallptcl, known, line):
    known.write_text(f"\n{line}\n")
    assert "known.txt:2" in smallptcl("verify", "--expect", "known.txt", status=2).stderr


def test_a_list_that_comes_through_a_pipe_keeps_its_lines(smallptcl, driver, tmp_path):
    process = smallptcl.start("verify", "--filter", "probe/bool", "--expect", "/dev/stdin",
                              "--write-expect", "out.txt", driver=driver("oclgrind"),
                              stdin=subprocess.PIPE)
    process.communicate("# keep me\n", timeout=120)
    assert process.returncode == 0 and (tmp_path / "out.txt").read_text().startswith("# keep me")
