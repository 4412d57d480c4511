"""Times and sizes on the command line."""
import json

import pytest


@pytest.fixture
def stress(smallptcl, pocl, layer):
    """The report of a run that a fault ends before its first round, whatever time it is given."""
    def run(*args):
        smallptcl("stress", "--replay", "compute,baseline,cornell,4x3x1:7", "--json", "out.json",
                  *args, driver=pocl, status=1,
                  env={"OPENCL_LAYERS": layer(), "FAULT": "build-error"})
        return json.loads((smallptcl.folder / "out.json").read_text())
    return run


@pytest.mark.parametrize("time, seconds, size, size_bytes", [
    ("90", 90, "1048577", 2**20 + 1),
    ("2.5s", 2.5, "1.5M", 3 * 2**19),
    ("10min", 600, "0.125GiB", 2**27),
    ("20576.125 M", 1234567.5, "1025 kb", 1025 * 2**10),
])
def test_no_digit_of_a_time_or_a_size_is_lost(stress, time, seconds, size, size_bytes):
    report = stress("--duration", time, "--memory", size)
    assert (report["duration"], report["devices"][0]["memory_asked"]) == (seconds, size_bytes)


def test_the_limits_hold_in_every_unit(smallptcl):
    def accepts(option, text):
        # A value that is accepted gets as far as the choice of a device, which is refused.
        return smallptcl("stress", option, text, "--device", "host", status=None).returncode == 3

    for most, more in [("31622400", "31622401s"), ("527040m", "527041min"), ("8784h", "8785H"),
                       ("366d", "366.1d")]:
        assert accepts("--duration", most) and not accepts("--duration", more)
    for good, bad in [("1048576b", "1048575"), ("1024K", "1023KiB"), ("0.001g", "0.0009G"),
                      ("0.000001T", "0.0000009TB"), ("100%", "100.1%"), ("0.5 %", "0%")]:
        assert accepts("--memory", good) and not accepts("--memory", bad)


@pytest.mark.parametrize("option, unit, kind", [("--duration", "s", "time"),
                                                ("--memory", "G", "size")])
def test_a_bad_time_or_size_is_quoted_with_examples(smallptcl, option, unit, kind):
    forms = ["", "0", "{}", "-1{}", "1,5{}", "1.2.3{}", "5 3{}", "0x10{}", "nan", "nan {}", "inf",
             "2X", "%", "nan%", "5{}%"]
    for text in (form.format(unit) for form in forms):
        message = smallptcl("stress", option, text, status=2).stderr
        assert f"{option}: '{text}' is not a {kind}" in message and "such as" in message
