"""A real X desktop, with a window manager, on which a test plays as a person would."""

import os
import shutil
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import numpy as np
import pytest
from PIL import ImageGrab

from tests.support import RETRO

TOOLS = ("Xvfb", "openbox", "xdotool", "xwininfo", "setxkbmap", "xrandr")


def eventually(check, what):
    """Wait until a check holds, and return its result. The time limit only keeps a fault from hanging the run."""
    limit = time.monotonic() + 30
    while not (result := check()):
        assert time.monotonic() < limit, f"never saw {what}"
        time.sleep(0.03)
    return result


@contextmanager
def _process(command, **arguments):
    with subprocess.Popen(command, **arguments) as process:
        try:
            yield process
        finally:
            process.terminate()


def _require(*tools):
    if missing := [tool for tool in tools if not shutil.which(tool)]:
        reason = f"needs {', '.join(missing)}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)


class Desktop(ExitStack):
    def __init__(self):
        super().__init__()
        _require(*TOOLS)

    def __enter__(self):
        quiet = {"stderr": subprocess.DEVNULL}
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1200x24", "-nolisten", "tcp", "-noreset"]
        server = self.enter_context(_process(command, stdout=subprocess.PIPE, text=True, **quiet))
        self.display = f":{server.stdout.readline().strip()}"
        self.environment = os.environ | {"DISPLAY": self.display}
        manager = ["openbox", "--startup", "echo ready"]
        self.enter_context(_process(manager, env=self.environment, stdout=subprocess.PIPE, **quiet)).stdout.readline()
        return self

    def run(self, *command):
        return subprocess.run([*map(str, command)], env=self.environment, capture_output=True, text=True).stdout

    def xdotool(self, *arguments):
        return self.run("xdotool", *arguments)

    def start_input_method(self, folder):
        """Start uim with its Korean engine, which Debian has in uim-byeoru."""
        _require("uim-xim", "xprop")
        # The engine serves only a Korean locale, and goes by its name alone.
        (folder / "ko_KR.UTF-8").symlink_to("/usr/lib/locale/C.utf8")
        self.environment |= {"LOCPATH": str(folder), "LC_ALL": "ko_KR.UTF-8"}
        server = _process(["uim-xim", "--engine=byeoru"], env=self.environment, stdout=subprocess.DEVNULL)
        self.enter_context(server)
        eventually(lambda: "uim" in self.run("xprop", "-root", "XIM_SERVERS"), "the input method")
        self.environment["XMODIFIERS"] = "@im=uim"

    def start(self, *arguments):
        self.start_command([*RETRO, *map(str, arguments)], "StratSys" if arguments else "retro-wargames")
        eventually(lambda: self.grab().any(), "a picture")

    def start_command(self, command, title):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        self.game = self.enter_context(_process(command, env=self.environment, **pipes))
        eventually(lambda: self.xdotool("getactivewindow", "getwindowname").strip() == title, "the window")

    @property
    def window(self):
        return self.xdotool("getactivewindow").strip() or "0"

    def box(self):
        """The left, top, width and height of the window's inside."""
        facts = dict(line.strip().partition(":")[::2] for line in self.run("xwininfo", "-id", self.window).splitlines())
        keys = ("Absolute upper-left X", "Absolute upper-left Y", "Width", "Height")
        return tuple(int(facts.get(key, 1)) for key in keys)

    def grab(self):
        left, top, width, height = self.box()
        return np.array(ImageGrab.grab((left, top, left + width, top + height), xdisplay=self.display))

    def point(self, x, y):
        left, top, _, _ = self.box()
        self.xdotool("mousemove", left + x, top + y)

    def pointer(self):
        """Where the pointer is in the window."""
        facts = dict(line.split("=") for line in self.xdotool("getmouselocation", "--shell").split())
        left, top, _, _ = self.box()
        return int(facts["X"]) - left, int(facts["Y"]) - top

    def press_until(self, keys, box):
        """Press keys once, and wait for the window to have a place and size."""
        self.xdotool("key", keys)
        eventually(lambda: self.box() == box, f"the window at {box}")

    def toggle_maximised(self):
        """Double-click the title bar."""
        before = self.box()
        self.point(200, -8)
        self.xdotool("click", "--repeat", 2, "--delay", 30, 1)
        eventually(lambda: self.box()[2:] != before[2:], "another size")

    def close(self, keys="alt+F4"):
        """Close the window by keys, and return what the program printed."""

        def press():
            # The window manager takes its keys anew when a keyboard is first used, and may miss one meanwhile.
            self.xdotool("key", keys)
            with suppress(subprocess.TimeoutExpired):
                return self.game.communicate(timeout=3)

        out, err = eventually(press, "the program end")
        assert (self.game.returncode, err) == (0, ""), err
        return out
