"""A virtual display, and a hand and an eye on the program's window there."""
import ctypes
import os
import shutil
import struct
import subprocess
import time
from contextlib import contextmanager

import pytest

from conftest import descendants

PATIENCE = 90


def until(condition, what):
    """Polls until the condition gives something true, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


@contextmanager
def virtual_display(*options):
    """Runs an X server, and gives the variables that lead a program to it."""
    for tool in ("Xvfb", "xdotool", "xwd"):
        if not shutil.which(tool):
            give_up = pytest.fail if os.environ.get("SMALLPTCL_REQUIRE_DRIVERS") else pytest.skip
            give_up(f"{tool} is missing: run scripts/test")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset",
               "-nolisten", "tcp", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "WAYLAND_DISPLAY": ""}
        finally:
            server.terminate()


def set_density(display, dots_per_inch):
    """Does what a desktop does for a HiDPI monitor."""
    x11 = ctypes.CDLL("libX11.so.6")
    x11.XOpenDisplay.restype = x11.XDefaultRootWindow.restype = ctypes.c_void_p
    connection = ctypes.c_void_p(x11.XOpenDisplay(display["DISPLAY"].encode()))
    root = ctypes.c_void_p(x11.XDefaultRootWindow(connection))
    resource_manager, string = ctypes.c_ulong(23), ctypes.c_ulong(31)
    text = f"Xft.dpi:\t{dots_per_inch}\n".encode()
    x11.XChangeProperty(connection, root, resource_manager, string, 8, 0, text, len(text))
    x11.XCloseDisplay(connection)


class Window:
    """The window of a process that has just been started."""

    def __init__(self, process, display):
        self.process = process
        self.env = {**os.environ, "DISPLAY": display["DISPLAY"]}
        self.id = until(self._find, "the window")
        self.do("windowfocus", "--sync", self.id)

    def _find(self):
        assert self.process.poll() is None, self.process.communicate()
        for pid in descendants(self.process.pid):
            search = ["xdotool", "search", "--all", "--onlyvisible", "--pid", str(pid),
                      "--name", "smallptcl"]
            if found := subprocess.run(search, env=self.env, capture_output=True, text=True).stdout:
                return found.strip()
        return None

    def do(self, *words):
        subprocess.run(["xdotool", *map(str, words)], env=self.env, check=True, timeout=PATIENCE)

    def keys(self, *names):
        self.do("key", *names)

    def point(self, x, y):
        self.do("mousemove", "--window", self.id, x, y)

    def drag(self, button, start, end):
        self.point(*start)
        self.do("mousedown", button)
        self.point(*end)
        self.do("mouseup", button)

    def screenshot(self):
        """The width, the height, and the red, green and blue bytes of each pixel."""
        dump = subprocess.run(["xwd", "-silent", "-id", self.id], env=self.env, check=True,
                              capture_output=True).stdout
        header = struct.unpack_from(">25I", dump)
        width, height, colours = header[4], header[5], header[19]
        bgrx = dump[header[0] + 12 * colours:]
        assert len(bgrx) == 4 * width * height
        rgb = bytearray(3 * width * height)
        for channel in range(3):
            rgb[channel::3] = bgrx[2 - channel::4]
        return width, height, bytes(rgb)

    def close(self, status=0):
        """Presses Esc, and returns what the program has printed."""
        self.keys("Escape")
        stdout, stderr = self.process.communicate(timeout=PATIENCE)
        assert self.process.returncode == status, stdout + stderr
        return stdout + stderr
