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


@pytest.mark.parametrize("fault, verdict, count", [("open-crash", "crash", 4),
                                                   ("open-hang", "timeout", 10)])
def test_a_fault_while_a_process_is_replaced_is_reported(smallptcl, driver, layer, tmp_path, fault,
                                                         verdict, count):
    """Each case ends its process and takes a second, so the other worker could run them all before
    the hang reaches its limit."""
    for folder in ("mine", "crowd"):
        (tmp_path / folder).mkdir()
    for i in range(count):
        (tmp_path / f"mine/mine-{i}.cl").write_text("// @options -cl-opt-disable\n" + SUM)
    env = {"OPENCL_LAYERS": f"{layer()}:{layer('crowd_layer')}", "CROWD_FOLDER": tmp_path / "crowd",
           "FAULT": fault, "FAULT_ONCE": tmp_path / "struck"}
    report = smallptcl.verify("probe/mine-*", env=env, status=1, driver=driver("oclgrind"),
                              args=["--probes", "mine", "--jobs", 2, "--timeout", 14])
    [failed] = [case for case in report["cases"].values() if case["verdict"] != "pass"]
    assert (failed["verdict"], failed["intermittent"]) == (verdict, True)
    assert "while opening the device" in failed["detail"]
