"""The pool of workers: the same report for any number of jobs, and no blame for a neighbour."""
import json

import pytest

from conftest import SUM, verdicts_in


def test_the_report_does_not_depend_on_the_number_of_jobs(smallptcl, driver):
    def cases(jobs):
        smallptcl("verify", "--filter", "probe/convert-*", "--jobs", jobs, "--json", "out.json",
                  "--icd", driver("intel").library, driver=driver("oclgrind"), status=1)
        return [[item for item in case.items() if "seconds" not in item[0]]
                for case in json.loads((smallptcl.folder / "out.json").read_text())["cases"]]
    assert cases(1) == cases(5)


@pytest.mark.parametrize("trouble, verdict",
                         [("memory", "pass"), ("slow", "pass"), ("wrong", "fail")])
def test_a_failure_is_run_again_alone(smallptcl, driver, layer, tmp_path, trouble, verdict):
    (tmp_path / "crowd").mkdir()
    env = {"OPENCL_LAYERS": layer("crowd_layer"), "CROWD": trouble,
           "CROWD_FOLDER": tmp_path / "crowd"}
    report = smallptcl.verify("probe/bool", "probe/d3-*", "probe/d5-*", "probe/d6-*", env=env,
                              args=["--jobs", 4, "--timeout", 3], driver=driver("oclgrind"))
    assert max(verdicts_in(report).values(), key=verdict.__eq__) == verdict
    assert report["exit_status"] == (verdict == "fail")
    assert all(case["intermittent"]
               for case in report["cases"].values() if case["verdict"] == "fail")


def test_one_crash_on_a_gpu_costs_no_other_case_its_verdict(smallptcl, driver, layer, tmp_path):
    env = {"OPENCL_LAYERS": f"{layer()}:{layer('device_layer')}", "IMITATE": "gpu",
           "FAULT": "crash", "FAULT_ONCE": tmp_path / "struck"}
    report = smallptcl.verify("probe/loop-*", args=["--jobs", 3], env=env, status=1,
                              driver=driver("oclgrind"))
    [crashed] = [case for case in report["cases"].values() if case["verdict"] != "pass"]
    assert (crashed["verdict"], crashed["intermittent"]) == ("crash", True)


def test_each_rerun_on_a_gpu_runs_its_own_program(smallptcl, driver, layer, tmp_path):
    """They are built ahead in one process, and each would pass with the program of another."""
    (tmp_path / "mine").mkdir()
    one_more = {"+ more": "+ more + 1", "13 14 15 16": "14 15 16 17"}
    for i, (old, new) in enumerate([*one_more.items()] * 3):
        (tmp_path / f"mine/mine-{i}.cl").write_text(SUM.replace(old, new))
    report = smallptcl.verify("probe/mine-*", args=["--probes", "mine", "--jobs", 3], status=1,
                              env={"OPENCL_LAYERS": layer("device_layer"), "IMITATE": "gpu"},
                              driver=driver("oclgrind"))
    assert list(verdicts_in(report).values()) == ["fail"] * 6
    assert not any(case["intermittent"] for case in report["cases"].values())


def probes_that_end_their_process(folder, count):
    (folder / "mine").mkdir()
    for i in range(count):
        (folder / f"mine/mine-{i}.cl").write_text("// @options -cl-opt-disable\n" + SUM)
    return ["--probes", "mine"]


@pytest.mark.parametrize("imitate", ["", "gpu"])
@pytest.mark.parametrize("fault, verdict", [("open-crash", "crash"), ("open-hang", "timeout")])
def test_a_fault_while_a_process_is_replaced_is_reported(smallptcl, driver, layer, tmp_path, fault,
                                                         verdict, imitate):
    env = {"OPENCL_LAYERS": f"{layer()}:{layer('device_layer')}", "IMITATE": imitate,
           "FAULT": fault, "FAULT_ONCE": tmp_path / "struck"}
    args = [*probes_that_end_their_process(tmp_path, 3), "--jobs", 2, "--timeout", 5]
    report = smallptcl.verify("probe/mine-*", args=args, env=env, status=1,
                              driver=driver("oclgrind"))
    [failed] = [case for case in report["cases"].values() if case["verdict"] != "pass"]
    assert (failed["verdict"], failed["intermittent"]) == (verdict, True)


def test_the_process_for_a_rerun_costs_no_case_its_device(smallptcl, driver, layer, tmp_path):
    env = {"OPENCL_LAYERS": f"{layer()}:{layer('device_layer')}", "IMITATE": "gpu exclusive",
           "IMITATE_LOCK": tmp_path / "lock", "FAULT": "crash", "FAULT_ONCE": tmp_path / "struck"}
    args = [*probes_that_end_their_process(tmp_path, 4), "--jobs", 1]
    report = smallptcl.verify("probe/mine-*", args=args, env=env, status=1,
                              driver=driver("oclgrind"))
    assert list(verdicts_in(report).values()) == ["crash", "pass", "pass", "pass"]
