"""`fuzz`: its programs are legal, and a fault becomes one small, lasting finding."""
import json
import shutil
import signal
import subprocess
import xml.etree.ElementTree as ElementTree

import pytest

from conftest import SUM, wait_for

# Programs on which Intel's runtime, the quickest to build, is sound.
PLAIN = ["--without", "tracer,unoptimised,barriers,builtins,vectors,long-vectors,unions"]


@pytest.fixture(autouse=True)
def one_target(monkeypatch):
    """Intel's defects differ between instruction sets."""
    monkeypatch.setenv("CL_CONFIG_CPU_TARGET_ARCH", "core-avx2")


@pytest.fixture
def fuzz(smallptcl, driver):
    def run(*args, status, folder="found", name="intel", features=PLAIN, **options):
        result = smallptcl("fuzz", "-o", folder, "--json", "out.json", *features, *args,
                           status=status, driver=driver(name), **options)
        return json.loads((smallptcl.folder / "out.json").read_text()) | {"stdout": result.stdout}
    return run


@pytest.fixture
def faulty(layer):
    def environment(fault, **more):
        return {"OPENCL_LAYERS": layer(), "FAULT": fault, **more}
    return environment


@pytest.fixture
def miscompiler(faulty):
    return faulty("edit", FAULT_FROM=" ^= ", FAULT_TO=" += ")


def emit(smallptcl, count, *args, folder="programs"):
    smallptcl("fuzz", "--emit", "--count", count, "-o", folder, *args)
    return sorted((smallptcl.folder / folder).glob("*.cl"))


@pytest.mark.parametrize("standard", ["CL1.2", "CL2.0", "CL3.0"])
def test_clang_accepts_what_is_printed(smallptcl, standard):
    clang = shutil.which("clang-19") or shutil.which("clang") or pytest.skip("there is no Clang")
    files = emit(smallptcl, 150, "--seed", standard[2], "--with", "rounded-divide")
    strict = ["incompatible-pointer-types", "int-conversion", "excess-initializers", "return-type",
              "missing-braces", "implicit-function-declaration"]
    result = subprocess.run([clang, "-x", "cl", f"-cl-std={standard}", "-target", "spir64",
                             "-fsyntax-only", "-Wno-everything",
                             *[f"-Werror={each}" for each in strict], *files],
                            capture_output=True, text=True)
    assert len(files) == 150 and result.returncode == 0, result.stderr


def test_most_drivers_agree_with_the_interpreter(smallptcl, driver):
    doubted = [f"probe/{path.stem}" for path in emit(smallptcl, 64, "--with", "unoptimised")]
    passes = dict.fromkeys(doubted, 0)
    for name in ["intel", "oclgrind", "rusticl", "pocl"]:
        if doubted:
            report = smallptcl.verify(*doubted, args=["--probes", "programs"], driver=driver(name))
            for case in doubted:
                passes[case] += report["cases"][case]["verdict"] == "pass"
            doubted = [case for case in doubted if passes[case] < 2]
    assert len(passes) == 64 and not doubted


def test_oclgrind_finds_no_undefined_behaviour(smallptcl, driver):
    emit(smallptcl, 60, "--seed", 1, "--with", "unoptimised,barriers,local-memory,pointers")
    racy = SUM.replace("out[get_global_id(0)] =", "out[0] =")
    (smallptcl.folder / "programs/fuzz-racy.cl").write_text(racy)
    cases = smallptcl.verify("probe/fuzz-*", args=["--probes", "programs"],
                             driver=driver("oclgrind"), env={"OCLGRIND_DATA_RACES": 1})["cases"]
    assert "data race" in cases.pop("probe/fuzz-racy")["log"]
    assert sum(case["verdict"] == "pass" for case in cases.values()) > 50
    for name, case in cases.items():
        for complaint in ["data race", "Invalid read", "Invalid write", "divergence", "exceeds"]:
            assert complaint not in case.get("log", ""), name


def test_a_sound_driver_has_no_finding_and_a_second_run_goes_on(fuzz, smallptcl):
    for count in [13, 11]:
        report = fuzz("--count", count, status=0)
        assert (report["programs"], report["findings"]) == (count, [])
    [progress] = (smallptcl.folder / "found/state").glob("progress-*")
    assert json.loads(progress.read_text()) == {"next": 24, "unfinished": []}


def test_whole_tracers_pass_and_their_faults_are_found(fuzz, faulty):
    options = {"name": "pocl", "features": ["--with", "tracer"]}
    assert fuzz("--count", 2, status=0, **options)["devices"][0]["tracers"] == 2
    [finding] = fuzz("--count", 1, "--first", 0, "--reduce-time", 1, status=1,
                     env=faulty("unfuse"), **options)["findings"]
    assert "tracer" in finding["constructs"]


def test_a_miscompilation_becomes_one_small_probe(fuzz, smallptcl, driver, miscompiler):
    report = fuzz("--count", 64, "--jobs", 1, "--junit", "out.xml", "--html", "out.html",
                  status=1, env=miscompiler)
    finding = report["findings"][0]
    assert len(report["findings"]) <= 2 and finding["duplicates"] > 0
    assert (finding["verdict"], finding["intermittent"]) == ("fail", False)
    assert finding["lines"] <= 6 and " ^= " in finding["probe"]
    assert " ^= " in (smallptcl.folder / "out.html").read_text()
    suite = ElementTree.parse(smallptcl.folder / "out.xml").find("testsuite")
    assert int(suite.get("failures")) == len(report["findings"])

    case, intel = f"probe/{finding['name']}", driver("intel")
    smallptcl.verify(case, args=["--probes", "found"], status=1, driver=intel, env=miscompiler)
    smallptcl.verify(case, args=["--probes", "found"], status=0, driver=intel)
    smallptcl("diagnose", f"found/{finding['name']}.cl", "-o", "report", status=1, driver=intel,
              env=miscompiler)
    replayed = smallptcl(*finding["replay"].split()[1:], status=1, env=miscompiler)
    assert "1 finding in 1 program." in replayed.stdout

    again = fuzz("--count", 8, status=1, env=miscompiler)
    assert finding["name"] in [each["name"] for each in again["findings"]]
    mended = fuzz("--count", 8, status=0)
    assert mended["devices"][0]["fixed"] >= 1
    assert (smallptcl.folder / f"found/{finding['name']}.cl").exists()


def test_a_known_defect_is_found_and_named(fuzz, driver):
    driver("pocl", "3.1")
    report = fuzz("--first", 82, "--count", 1, status=1, name="pocl", features=[])
    assert [finding["known_defect"] for finding in report["findings"]] == ["D17"]
    assert "It seems to be D17" in report["stdout"]


def test_a_crash_has_its_frames_and_its_likes_are_folded(fuzz, faulty, tmp_path):
    report = fuzz("--count", 16, "--jobs", 1, status=1,
                  env=faulty("build-fault", FAULT_FROM="switch ("))
    [finding] = report["findings"]
    assert (finding["verdict"], finding["frames"][0]) == ("crash", "fault_in_layer")
    assert finding["duplicates"] > 0 and finding["lines"] <= 8 and report["programs"] == 16
    assert not (tmp_path / "dump.txt").exists()


@pytest.mark.parametrize("fault, status", [("skip", 1), ("error", 0)])
def test_a_fault_that_strikes_once(fuzz, faulty, tmp_path, fault, status):
    report = fuzz("--count", 8, status=status, env=faulty(fault, FAULT_ONCE=tmp_path / "once"))
    assert [finding["intermittent"] for finding in report["findings"]] == [True] * status
    assert report["devices"][0]["unconfirmed"] == 1 - status
    assert not any(finding["cures"] for finding in report["findings"])


def test_errors_that_keep_coming_and_going_are_not_a_pass(fuzz, faulty):
    report = fuzz("--count", 64, "--jobs", 1, status=3, env=faulty("error", FAULT_AFTER=8))
    assert "CL_OUT_OF_RESOURCES" in report["stdout"]


def test_a_crash_that_came_once_does_not_hide_a_steady_one(fuzz, faulty, tmp_path):
    crash = faulty("build-fault", FAULT_FROM="kernel")
    fuzz("--count", 1, status=1, env=crash | {"FAULT_ONCE": tmp_path / "once"})
    report = fuzz("--count", 1, "--reduce-time", 0.5, status=1, env=crash)
    assert [finding["intermittent"] for finding in report["findings"]] == [True, False]


def test_a_failure_at_the_end_of_the_time_is_followed_up(fuzz, faulty):
    report = fuzz("--duration", 0.2, "--jobs", 1, "--reduce-time", 0.01, status=1,
                  env=faulty("skip", FAULT_DELAY=200))
    assert report["findings"][0]["verdict"] == "fail"


def test_a_device_that_takes_one_process_at_a_time(fuzz, smallptcl, driver, layer, tmp_path):
    env = {"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "gpu exclusive",
           "IMITATE_LOCK": tmp_path / "lock"}
    assert fuzz("--count", 32, "--jobs", 2, status=0, env=env)["programs"] == 32
    smallptcl.verify("probe/array-*", args=["--jobs", 2], status=0, driver=driver("intel"), env=env)


def test_a_drivers_words_stay_text(fuzz, faulty, smallptcl):
    fuzz("--count", 1, "--reduce-time", 1, "--html", "out.html", "--junit", "out.xml", status=1,
         env=faulty("build-error"))
    assert "<script>" not in (smallptcl.folder / "out.html").read_text()
    assert ElementTree.parse(smallptcl.folder / "out.xml").find(".//error") is not None
    assert "probe/fuzz-0-0" in smallptcl("verify", "--list", "--probes", "found").stdout


def test_hangs_of_a_gpu_are_saved_but_never_run_again(fuzz, layer):
    gpu = {"OPENCL_LAYERS": f"{layer()}:{layer('device_layer')}", "IMITATE": "gpu"}
    report = fuzz("--count", 80, "--jobs", 1, "--timeout", 8, status=1,
                  env=gpu | {"FAULT": "hang"})
    assert [(each["hung_gpu"], each["reduced"]) for each in report["findings"]] == [
        (True, False)] * 3
    assert "three kernels" in report["devices"][0]["incomplete"]
    # They would pass now, and so count as fixed, if they were run.
    again = fuzz("--first", 0, "--count", 2, status=1, env=gpu)
    assert (len(again["findings"]), again["programs"]) == (3, 0)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_finding_outlives_a_signal_and_is_reduced_later(fuzz, smallptcl, driver, miscompiler,
                                                          number):
    process = smallptcl.start("fuzz", "-o", "found", "--json", "cut.json", "--jobs", 1, *PLAIN,
                              driver=driver("intel"), env=miscompiler | {"FAULT_DELAY": 300})
    [record] = wait_for(lambda: list(smallptcl.folder.glob("found/state/fuzz-*.json")), "a finding")
    process.send_signal(number)
    process.communicate(timeout=60)
    assert not json.loads(record.read_text())["reduced"]
    if number == signal.SIGTERM:
        assert process.returncode == 1
        assert len(json.loads((smallptcl.folder / "cut.json").read_text())["findings"]) == 1
    with open(smallptcl.folder / f"found/{record.stem}.cl", "a") as probe:
        probe.write("// my note\n")
    fuzz("--count", json.loads(record.read_text())["first"] + 1, status=1, env=miscompiler)
    assert json.loads(record.read_text())["reduced"]
    [edited] = smallptcl.folder.glob("found/*-edited-*.cl")
    assert edited.read_text().endswith("// my note\n")


def test_a_count_that_was_not_reached_is_not_a_pass(smallptcl, driver):
    process = smallptcl.start("fuzz", "-o", "found", "--count", 100000, "--jobs", 1, *PLAIN,
                              driver=driver("intel"))
    wait_for(lambda: list(smallptcl.folder.glob("found/state/progress-*.json")), "progress")
    process.terminate()
    assert "interrupted before its count" in process.communicate(timeout=60)[0]
    assert process.returncode == 3


def test_shards_are_disjoint(smallptcl):
    shares = [emit(smallptcl, 16, "--shard", f"{i}/2", folder=f"share{i}") for i in [1, 2]]
    whole = {path.name: path.read_text() for path in emit(smallptcl, 32)}
    assert {path.name: path.read_text() for share in shares for path in share} == whole


def test_a_device_that_runs_nothing_is_not_a_pass(fuzz, layer):
    report = fuzz("--count", 8, status=3,
                  env={"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "no-compiler"})
    assert report["programs"] == 0 and "not everything could be tested" in report["stdout"]


@pytest.mark.parametrize("args, message", [
    (["--count", 1, "--duration", 1], "either --duration or --count"),
    (["--count", 0], "whole number from 1"),
    (["--with", "barries"], "'barries' is none of"),
    (["--emit"], "--emit needs --count"),
    (["--json", "a", "--html", "a"], "a"),
])
def test_bad_options_are_refused(smallptcl, args, message):
    assert message in smallptcl("fuzz", "-o", "found", *args, status=2).stderr
