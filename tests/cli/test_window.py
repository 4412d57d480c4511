"""The window and the interop/ cases, on a virtual display.

No CPU driver shares with GL, so tests/layer/sharing_layer.cpp lends PoCL the ability.
"""
import json
import re
import signal
import struct
import tomllib

import pytest

from conftest import Program
from desktop import PATIENCE, Window, set_density, until, virtual_display

SMALL = ("--size", "67x45", "--spp", 24)
# Quick to build, so that a short timeout is still ample on a busy machine.
IMPATIENT = ("--size", "64x48", "--variant", "baseline", "--timeout", 15)
MAGENTA = b"\xff\x00\xff"
NO_DISPLAY = {"DISPLAY": "", "WAYLAND_DISPLAY": ""}


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("headless"))
    if "built without a window" in program("--device", "host", env=NO_DISPLAY, status=2).stderr:
        pytest.skip("the program was built without a window")
    return program


@pytest.fixture(scope="module")
def display(program):
    with virtual_display() as variables:
        yield variables


@pytest.fixture(scope="module")
def headless(program):
    return program(*SMALL, "--device", "host", "-o", "out.png").field("digest")


@pytest.fixture(scope="module")
def host_texels(program, display):
    return program(*SMALL, "--device", "host", env=display).field("texels")


@pytest.fixture
def sharing(pocl, layer, display):
    """sharing(words) is the options that run the program on PoCL under the sharing layer."""
    def options(words="", **more):
        env = {"OPENCL_LAYERS": str(layer("sharing_layer")), "SHARING": words}
        return {"driver": pocl, "env": display | env | more}
    return options


@pytest.fixture
def window(smallptcl, display):
    def open_window(*args, env=display, driver=None):
        device = [] if driver else ["--device", "host"]
        return Window(smallptcl.start(*args, *device, env=env, driver=driver), env)
    return open_window


def paths(result):
    return re.findall(r"^present: (.*)$", result.stdout, re.MULTILINE)


def png_size(path):
    return struct.unpack_from(">II", path.read_bytes(), 16)


def saved(window, path):
    """Presses p, and waits for the file."""
    window.keys("p")
    until(path.exists, path.name)
    return path


def test_no_display_suggests_a_file(program):
    result = program("--device", "host", env=NO_DISPLAY, status=2)
    assert "no display" in result.stderr and "-o" in result.stderr
    assert "--window" in program("-o", "a.png", "--present", "buffer", status=2).stderr


def test_window_saves_what_a_headless_render_does(smallptcl, display, pocl, tmp_path):
    plain = smallptcl(*SMALL, "-o", "plain.exr", driver=pocl)
    shown = smallptcl(*SMALL, "-o", "shown.exr", "--window", driver=pocl, env=display)
    assert shown.field("digest") == plain.field("digest")
    assert (tmp_path / "shown.exr").read_bytes() == (tmp_path / "plain.exr").read_bytes()
    assert paths(shown) == ["readback"]
    assert re.search(r"texture refused: .*clCreateFromGLTexture gave CL_\w+", shown.stderr)


def test_oclgrind_gets_a_window(smallptcl, display, driver):
    job = ("--size", "6x4", "--spp", 1, "--variant", "baseline+build=unoptimised")
    shown = smallptcl(*job, driver=driver("oclgrind"), env=display)
    assert paths(shown) == ["readback"]
    plain = smallptcl(*job, "--device", "host", "-o", "out.png")
    assert shown.field("digest") == plain.field("digest")


@pytest.mark.parametrize("faults, path, cause", [
    ("", "texture", ""),
    ("bgra", "texture", ""),
    ("texture-write", "buffer", "clEnqueueNDRangeKernel gave CL_INVALID_VALUE (-30)"),
    ("texture-write,buffer-write", "readback", "buffer refused: kernel write"),
    ("texture-texels,buffer-stale", "readback", "1 of 2747 texels are wrong"),
    ("texture-hang,buffer-crash", "readback", "or is only slow: --present texture waits longer"),
])
def test_trials_choose_the_path(smallptcl, sharing, headless, host_texels, faults, path, cause):
    result = smallptcl(*SMALL, **sharing(faults))
    assert paths(result) == [path]
    assert cause in result.stderr
    assert result.field("digest") == headless
    assert result.field("texels") == host_texels


def test_sharing_by_egl(smallptcl, sharing, host_texels):
    with virtual_display("-extension", "GLX") as egl_only:
        result = smallptcl(*SMALL, "--present", "buffer", **sharing(**egl_only))
    assert result.field("texels") == host_texels


def test_a_film_in_an_image_is_shared_too(smallptcl, sharing, headless):
    variant = "default+output=image+batch=ragged+queue=out-of-order"
    result = smallptcl(*SMALL, "--variant", variant, "--present", "texture", **sharing())
    assert result.field("digest") == headless


@pytest.mark.parametrize("faults, taken, cause", [
    ("texture-write,buffer-acquire", ["texture", "buffer", "readback"], "CL_OUT_OF_RESOURCES"),
    ("texture-texels", ["texture", "buffer"], "texels are wrong"),
    ("texture-lost", ["texture", "buffer"], "CL_OUT_OF_RESOURCES"),
])
def test_moving_down_in_mid_run_keeps_the_samples(smallptcl, sharing, headless, faults, taken,
                                                  cause):
    # The next path's trial needs both layers, though the window's loader has cut up their list.
    result = smallptcl(*SMALL, **sharing("late," + faults))
    assert paths(result) == taken
    assert re.search(r"texture refused: at [1-9]\d* spp", result.stderr)
    assert cause in result.stderr
    assert "lost" in faults or "tracing again" not in result.stderr
    assert result.field("digest") == headless


def test_a_crash_in_mid_run_reopens_one_path_down(smallptcl, sharing, headless):
    result = smallptcl(*SMALL, **sharing("late,texture-crash"), status=1)
    assert paths(result) == ["texture", "buffer"]
    assert re.search(r"opens again at [1-9]\d* spp", result.stderr)
    assert result.field("digest") == headless


def test_a_forced_path_that_cannot_work_is_an_error(smallptcl, sharing, display):
    host = smallptcl(*SMALL, "--device", "host", "--present", "buffer", env=display, status=3)
    at_once = smallptcl(*SMALL, "--present", "texture", **sharing("texture-write"), status=1)
    later = smallptcl(*SMALL, "--present", "texture", **sharing("late,texture-write"), status=1)
    assert (paths(host), paths(at_once), paths(later)) == ([], [], ["texture"])
    assert "--present texture cannot work" in at_once.stderr and "(-30)" in later.stderr


@pytest.mark.parametrize("words, verdicts", [
    ("", ["pass", "pass", "pass"]),
    ("texture-write", ["api-error", "api-error", "pass"]),
    ("advertised,buffer-texels", ["pass", "pass", "fail"]),
    ("bgra", ["pass", "pass", "pass"]),
    ("bgra,swapped", ["fail", "fail", "pass"]),
    ("integers", ["fail", "fail", "pass"]),
    ("refuse", ["unsupported"] * 3),
    ("refuse,advertised", ["api-error"] * 3),
    ("refuse,advertised,elsewhere", ["unsupported"] * 3),
    (None, ["unsupported"] * 3),
])
def test_interop_verdicts(smallptcl, sharing, tmp_path, words, verdicts):
    options = sharing(**NO_DISPLAY) if words is None else sharing(words)
    status = {"pass": 0, "unsupported": 3}.get(verdicts[0], 1) if len(set(verdicts)) == 1 else 1
    smallptcl("verify", "--filter", "interop/*", "--json", "out.json", status=status, **options)
    cases = json.loads((tmp_path / "out.json").read_text())["cases"]
    assert [case["verdict"] for case in cases] == verdicts
    if words == "texture-write":
        stages = [line.split(":")[0] for line in cases[1]["log"].splitlines()]
        ours = [stage for stage in stages if stage != "error"]  # PoCL 6 prints such a line itself
        assert ours == ["advertised", "OpenGL", "driver beside OpenGL", "entry points", "context",
                        "create from texture", "acquire", "clEnqueueWriteImage"]


@pytest.mark.parametrize("words, verdict, answer", [
    ("advertised", "api-error", "names this device"),
    ("queried", "api-error", "names this device"),
    ("advertised,elsewhere", "unsupported", "names another device"),
    ("advertised,nowhere", "unsupported", "names no device"),
    ("advertised,unanswered", "unsupported", "clGetGLContextInfoKHR gave CL_INVALID_GL_SHAREGROUP"),
    ("", "unsupported", "there is no clGetGLContextInfoKHR"),
])
def test_a_refused_context_is_judged_by_the_drivers_answer(smallptcl, sharing, tmp_path, words,
                                                           verdict, answer):
    smallptcl("verify", "--filter", "interop/buffer", "--json", "out.json",
              status=3 if verdict == "unsupported" else 1, **sharing("disown," + words))
    case, = json.loads((tmp_path / "out.json").read_text())["cases"]
    assert case["verdict"] == verdict
    assert "(-1000)" in case["detail"] and answer in case["detail"]
    assert ("another device" in case["detail"]) == ("elsewhere" in words)


def test_a_driver_is_not_blamed_for_a_runtime_that_only_workers_preload(smallptcl, sharing, driver):
    result = smallptcl(*SMALL, "--present", "buffer", driver=driver("intel"), env=sharing()["env"],
                       status=None)
    # The system's own runtime may be new enough.
    assert result.returncode == 0 or (result.returncode == 3 and "LD_PRELOAD" in result.stderr)


def test_moving_down_does_not_hide_a_wrong_result(smallptcl, sharing):
    result = smallptcl(*SMALL, **sharing("late,skip"), status=1)
    assert paths(result) == ["texture"] and "0 work-items ran" in result.stderr


def test_the_window_shows_the_picture(window, smallptcl, sharing, tmp_path):
    smallptcl("--size", "64x48", "--spp", 512, "--device", "host", "-o", "expected.ppm")
    expected = (tmp_path / "expected.ppm").read_bytes()[-64 * 48 * 3:]
    shown = window("--size", "64x48", **sharing())
    shown.keys("Tab")

    def error():
        return sum(abs(a - b) for a, b in zip(shown.screenshot()[2], expected)) / len(expected)
    until(lambda: error() < 10, "the picture")  # flipped either way, it is off by over 20
    assert "present: texture" in shown.close()


def test_keys_and_mouse_move_the_camera(window, tmp_path):
    def camera_after(act):
        shown = window("--size", "160x120")
        shown.keys("Tab")
        act(shown)
        shown.keys("plus", "9")  # an edit, so that the scene is kept at the end
        name = re.search(r"edited scene as (\S+)", shown.close())[1]
        return tomllib.loads((tmp_path / name).read_text())["camera"]

    walked = camera_after(lambda shown: shown.keys("w", "d", "r", "Left", "Up"))
    x, y, z = walked["position"]
    assert x > 50 and y > 52 and z < 295.6
    assert walked["direction"][0] < 0 and walked["direction"][1] > -0.04

    orbited = camera_after(lambda shown: shown.drag(1, (60, 60), (90, 60)))
    assert orbited["position"][0] < 0 and orbited["direction"][0] > 0.3

    def pan_and_zoom(shown):
        shown.drag(3, (60, 60), (90, 60))
        shown.do("click", 4)
    panned = camera_after(pan_and_zoom)
    assert panned["position"][0] < 40 and panned["position"][2] < 290
    assert panned["direction"] == [0, -0.042612, -1]


def test_an_edited_scene_is_kept_and_renders_the_same(window, smallptcl, tmp_path):
    (tmp_path / "cornell.toml").write_text("mine")
    shown = window("--size", "160x120", "--window", "-o", "out.png")
    shown.keys("Tab")
    shown.point(105, 88)
    shown.do("click", 1)
    shown.keys("9", "6")
    saved(shown, tmp_path / "cornell.png")
    output = shown.close()

    assert (tmp_path / "cornell.toml").read_text() == "mine"
    glass = tomllib.loads((tmp_path / "cornell-2.toml").read_text())["spheres"][7]
    assert glass["centre"][0] > 73 and glass["centre"][1] > 16.5 and glass["centre"][2] == 78
    samples = re.search(rb"spp\0+(\d+)", (tmp_path / "out.png").read_bytes())[1].decode()
    again = smallptcl("cornell-2.toml", "--size", "160x120", "--spp", samples, "--device", "host",
                      "-o", "again.png")
    assert f"digest: {again.field('digest')}" in output


def test_the_panel_changes_the_math_and_saves_the_scene(window, tmp_path):
    shown = window("--size", "640x400", "--window", "-o", "out.png")

    def click_fast_and_save():
        for place in [(163, 262), (276, 358)]:
            shown.point(*place)
            shown.do("sleep", 0.15, "mousedown", 1, "sleep", 0.15, "mouseup", 1, "sleep", 0.15)
        return (tmp_path / "cornell-2.toml").exists()
    until(click_fast_and_save, "the second saved scene")
    shown.close()
    assert len(tomllib.loads((tmp_path / "cornell.toml").read_text())["spheres"]) == 9
    assert re.search(rb"math\0+fast", (tmp_path / "out.png").read_bytes())


def test_resize_and_save(window, sharing, tmp_path):
    shown = window("sky", "--size", "120x90", **sharing())
    shown.keys("Tab")
    assert png_size(saved(shown, tmp_path / "sky.png")) == (120, 90)
    shown.do("windowsize", "--sync", shown.id, 250, 130)
    until(lambda: min(shown.screenshot()[2][3 * 249:3 * 250]) > 0, "sky in the new corner")
    assert png_size(saved(shown, tmp_path / "sky-2.png")) == (250, 130)
    assert png_size(tmp_path / "sky.png") == (120, 90)
    assert "refused" not in shown.close()


def test_hidpi_doubles_the_window_and_the_picture(window, tmp_path):
    with virtual_display() as dense:
        set_density(dense, 192)
        shown = window("--size", "100x60", env=dense)
        assert shown.screenshot()[:2] == (200, 120)
        assert png_size(saved(shown, tmp_path / "cornell.png")) == (200, 120)
        shown.close()


def test_a_miscompiled_kernel_is_marked_and_never_saved_as_right(window, smallptcl, display,
                                                                 pocl, layer):
    env = display | {"OPENCL_LAYERS": layer(), "FAULT": "unfuse"}
    job = ("--size", "64x48", "--variant", "default+trail=on", "--present", "readback")
    result = smallptcl(*job, "--spp", 64, "--window", "-o", "out.png", driver=pocl,
                       env=env, status=1)
    assert "differs from the oracle" in result.stderr

    shown = window(*job, driver=pocl, env=env)
    shown.keys("Tab", "m")
    until(lambda: shown.screenshot()[2].count(MAGENTA) > 64 * 48 / 2, "the marks")
    shown.keys("m")
    until(lambda: shown.screenshot()[2].count(MAGENTA) < 100, "the marks to go")
    assert "the picture is wrong" in shown.close(status=1)


def test_a_new_picture_does_not_clear_the_driver(window, sharing, tmp_path):
    hold = tmp_path / "hold"
    shown = window("--size", "64x48", **sharing("late,hold-launch,skip", SHARING_HOLD=hold))
    until(hold.exists, "the launch that will be skipped")
    shown.keys("Tab", "plus", "9")
    hold.unlink()
    saved(shown, tmp_path / "cornell.png")
    assert "in an earlier picture: 0 work-items ran" in shown.close(status=1)


@pytest.mark.parametrize("path", ["readback", "texture"])
def test_closing_on_a_hung_driver_blames_it(window, sharing, tmp_path, path):
    hold = tmp_path / "hold"
    shown = window(*IMPATIENT, "--present", path, **sharing("late,hold-launch", SHARING_HOLD=hold))
    until(hold.exists, "the hang")
    shown.keys("plus", "9")
    output = shown.close(status=1)
    assert "saved the edited scene" in output and "the driver hung for 15 s" in output


@pytest.mark.parametrize("fault, activity", [("buffer-hang", "presenting"),
                                             ("hold-end", "releasing")])
def test_a_hang_in_the_windows_process_ends_it_with_the_last_picture(smallptcl, sharing, tmp_path,
                                                                     fault, activity):
    result = smallptcl(*IMPATIENT, "--spp", 24, "--window", "-o", "out.png", "--present", "buffer",
                       **sharing("late," + fault, SHARING_HOLD=tmp_path / "hold"), status=1)
    assert f"the driver hung for 15 s while {activity}" in result.stderr
    assert png_size(tmp_path / "out.png") == (64, 48)


def test_a_forced_paths_trial_has_the_whole_timeout(smallptcl, sharing, tmp_path):
    result = smallptcl(*IMPATIENT, "--present", "buffer", status=1,
                       **sharing("hold-build", SHARING_HOLD=tmp_path / "hold"))
    assert "hung for 15 s" in result.stderr


def closed_while_busy(window, sharing, hold, path, fault):
    """The process of a window that has been closed, and that says it waits for the driver."""
    shown = window("--size", "64x48", "--present", path, **sharing(fault, SHARING_HOLD=hold))
    until(hold.exists, "the slow call")
    shown.keys("Escape")
    assert any("waiting for the driver" in line for line in shown.process.stderr)
    return shown.process


@pytest.mark.parametrize("path, fault", [("readback", "hold-build"),
                                         ("texture", "late,hold-launch")])
def test_closing_on_a_busy_driver_waits_for_it(window, sharing, tmp_path, path, fault):
    process = closed_while_busy(window, sharing, tmp_path / "hold", path, fault)
    (tmp_path / "hold").unlink()
    assert process.wait(PATIENCE) == 0


def test_ctrl_c_ends_the_wait_with_no_verdict(window, sharing, tmp_path):
    process = closed_while_busy(window, sharing, tmp_path / "hold", "readback", "hold-build")
    process.send_signal(signal.SIGINT)
    assert process.wait(PATIENCE) == -signal.SIGINT
