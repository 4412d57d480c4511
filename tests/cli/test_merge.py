"""`merge` on the reports of verify, fuzz and stress."""
import json
import xml.etree.ElementTree as xml

from conftest import ROOT

EVERY_FORMAT = ["-o", "all.json", "-o", "all.html", "-o", "all.xml", "-o", "all.txt"]


def read(smallptcl, name):
    return json.loads((smallptcl.folder / name).read_text())


def write(smallptcl, name, report):
    (smallptcl.folder / name).write_text(json.dumps(report))


def test_shards_of_verify_give_the_report_of_the_whole_run(smallptcl, driver, layer):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "edit", "FAULT_FROM": "__attribute__((noinline))",
           "FAULT_TO": "refused"}
    names = ["tracer/baseline", "tracer/inline=never", "probe/d3-struct-by-value"]
    words = ["verify", "--effort", "low", *(word for name in names for word in ("--filter", name))]
    for shard in (1, 2):
        smallptcl(*words, "--shard", f"{shard}/2", "--json", f"{shard}.json", status=shard - 1,
                  driver=driver("intel"), env=env)
    assert "change" not in read(smallptcl, "2.json")["cases"][0]

    result = smallptcl("merge", "2.json", "1.json", *EVERY_FORMAT, status=1)
    assert "brought on by inline=never in place of inline=free: tracer/baseline" in result.stdout
    assert [case["name"] for case in read(smallptcl, "all.json")["cases"]] == names
    assert "brought on by" in (smallptcl.folder / "all.html").read_text()
    assert xml.parse(smallptcl.folder / "all.xml").find("testsuite").get("tests") == "3"
    assert (smallptcl.folder / "all.txt").read_text() == result.stdout

    assert "shard 2 of 2 is missing" in smallptcl("merge", "1.json", "-o", "x.json",
                                                  status=2).stderr
    assert not (smallptcl.folder / "x.json").exists()
    part = smallptcl("merge", "1.json", "--allow-missing", "-o", "x.json", "-o", "x.xml", status=3)
    assert "shard 2 of 2 is missing" in part.stdout
    assert xml.parse(smallptcl.folder / "x.xml").find(".//error") is not None
    smallptcl("merge", "x.json", "2.json", "-o", "again.json", status=1)
    assert read(smallptcl, "again.json")["cases"] == read(smallptcl, "all.json")["cases"]

    second = read(smallptcl, "2.json")
    for other, cause in [(second | {"selection": "0"}, "share out"),
                         (second | {"shards": {"count": 3, "held": [2]}}, "3 shards"),
                         (second | {"shards": {"count": 2, "held": [1]}}, "a second time"),
                         (second | {"format": "smallptcl-fuzz"}, "of fuzz")]:
        write(smallptcl, "other.json", other)
        assert cause in smallptcl("merge", "1.json", "other.json", "-o", "y.json", status=2).stderr
    second["devices"][0]["build"] = "another"
    second["cases"][0]["verdict"] = "pass"
    write(smallptcl, "other.json", second)
    assert "NOT TESTED" in smallptcl("merge", "1.json", "other.json", "-o", "y.txt",
                                     status=3).stdout
    for output in ("1.json", "all.png"):
        smallptcl("merge", "1.json", "2.json", "-o", output, status=2)


def test_a_known_failure_stays_known(smallptcl):
    report = json.loads((ROOT / "tests/data/0.1.0/verify.json").read_text())
    for case in report["cases"]:
        case |= {"accepted": ["pass", "fail"], "unsteady": True}
    write(smallptcl, "known.json", report)
    assert "known failures: 1." in smallptcl("merge", "known.json", "-o", "all.txt").stdout


def test_like_findings_of_shards_are_folded(smallptcl, driver, layer):
    env = {"OPENCL_LAYERS": layer(), "FAULT": "build-error"}
    for shard in (1, 2):
        smallptcl("fuzz", "-o", f"f{shard}", "--count", 2, "--shard", f"{shard}/2", "--jobs", 1,
                  "--reduce-time", 0.2, "--json", f"{shard}.json", driver=driver("oclgrind"),
                  env=env, status=1)
    parts = [read(smallptcl, f"{shard}.json") for shard in (1, 2)]
    found = [finding for part in parts for finding in part["findings"]]
    smallptcl("merge", "1.json", "2.json", *EVERY_FORMAT, status=1)
    merged = read(smallptcl, "all.json")
    assert merged["programs"] == sum(part["programs"] for part in parts) > 0
    assert len(found) == 2 and len(merged["findings"]) == 1
    assert merged["findings"][0]["duplicates"] == 1 + sum(each["duplicates"] for each in found)
    assert "shard 1 of 2" in smallptcl("merge", "2.json", "-o", "x.json", status=2).stderr


def test_runs_of_stress_stand_side_by_side(smallptcl, driver, layer):
    scene = smallptcl.folder / "a,b+c.toml"
    scene.write_text((ROOT / "scenes/furnace.toml").read_text())
    words = ["stress", scene.name, "--duration", 0.3, "--load", "compute", "--variant", "baseline"]
    smallptcl(*words, "--json", "good.json", driver=driver("intel"))
    fault = {"OPENCL_LAYERS": layer(), "FAULT": "error"}
    bad = smallptcl(*words, "--json", "bad.json", driver=driver("intel"), env=fault, status=1)
    assert "a%2Cb%2Bc.toml" in bad.field("replay") and "=a%2Cb%2Bc.toml" in bad.field("diagnose")
    result = smallptcl("merge", "good.json", "bad.json", *EVERY_FORMAT, status=1)
    assert result.field("fault") == bad.field("fault")
    assert read(smallptcl, "all.json")["devices"] == [
        read(smallptcl, name)["devices"][0] | {"index": index}
        for index, name in enumerate(["good.json", "bad.json"])]


def test_a_shard_without_a_device_is_missing_however_often_it_is_merged(smallptcl, pocl, vendors):
    cases = ("verify", "--filter", "probe/work-item-ids", "--filter", "probe/argument-aliasing")
    smallptcl(*cases, "--shard", "1/2", "--json", "a.json", driver=pocl)
    smallptcl(*cases, "--shard", "2/2", "--json", "b.json", env=vendors(), status=3)
    assert "no device" in smallptcl("merge", "a.json", "b.json", "-o", "c.json", status=2).stderr
    smallptcl("merge", "a.json", "b.json", "--allow-missing", "-o", "c.json", status=3)
    smallptcl("merge", "c.json", "--allow-missing", "-o", "d.json", status=3)
    assert "already holds" in smallptcl("merge", "a.json", "c.json", "-o", "e.json",
                                        status=2).stderr


def test_a_failure_that_the_earlier_share_lacks_is_undecided(smallptcl, pocl, layer):
    cases = ("verify", "--filter", "probe/work-item-ids", "--filter", "probe/argument-aliasing")
    smallptcl(*cases, "--shard", "1/2", "--json", "a.json", driver=pocl)
    smallptcl(*cases, "--shard", "2/2", "--json", "b.json", driver=pocl, status=1,
              env={"OPENCL_LAYERS": layer(), "FAULT": "skip"})
    smallptcl("merge", "a.json", "b.json", "-o", "c.json", status=1)
    assert "in the earlier report" in smallptcl("compare", "a.json", "c.json", status=3).stdout
