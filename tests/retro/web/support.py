"""A real `retro serve` process, and a browser's tab on one of its links."""

import base64
import io
import json
import os
import subprocess
import sys
import time
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
from PIL import Image

PATIENCE = 60
"""The seconds after which a wait fails."""

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


class Server:
    """`retro serve ARGUMENTS` on a free port, with a home in `folder`. `host`, `seats` and `watch` are links."""

    def __init__(self, folder, *arguments):
        folder.mkdir(parents=True, exist_ok=True)
        self.home = folder / "home"
        self._log = folder / "server.log"
        links = self._start(*arguments, "--port", "0")
        self.host, self.seats, self.watch = links["host"], links.get("seats", []), links.get("watch")
        self.port = urlsplit(self.host).port
        self.base = f"http://{urlsplit(self.host).netloc}/"

    @property
    def log(self):
        """Whatever the server has written to its standard error, in all its runs."""
        return self._log.read_text("utf-8")

    def kill(self):
        """End the process with no warning, as `kill -9` does."""
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def restart(self):
        """Start again after `kill`, on the same port and home, without making a table. Return what it prints."""
        return self._start("--port", str(self.port))

    def as_host(self, method, route, body=None):
        """Call one of the host's routes, and return its JSON, if any."""
        headers = {"Authorization": f"Bearer {urlsplit(self.host).fragment}", "Content-Type": "application/json"}
        data = None if body is None else json.dumps(body).encode()
        request = Request(self.base + route, data, headers, method=method)
        with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
            return json.loads(response.read() or "null")

    def _start(self, *arguments):
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "retro", "serve", *map(str, arguments), "--json"],
                env={**os.environ, "RETRO_HOME": str(self.home)},
                stdout=subprocess.PIPE,
                stderr=log,
            )
        line = self.process.stdout.readline()
        assert line, f"The server did not start:\n{self.log}"
        return json.loads(line)


class Tab:
    """A link open in a browser of its own. `page` is Playwright's, and `problems` has what must never happen."""

    def __init__(self, browser, link, device=LAPTOP):
        self.is_touch = device.get("has_touch", False)
        self.problems = []
        self.size = None
        self._origin = urlsplit(link).netloc
        self._sent = self._handled = 0
        self.page = browser.new_context(**device).new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        # Chromium reports a violation of the content policy as an error on the console.
        self.page.on("console", lambda message: message.type == "error" and self.problems.append(message.text))
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("request", lambda request: self._check_origin(request.url))
        self.page.on("websocket", self._follow)
        self.page.goto(link)

    @property
    def text(self):
        """The text of the page's live regions, with single spaces."""
        return " ".join(" ".join(self.page.locator("[aria-live]").all_text_contents()).split())

    def picture(self):
        """Return the canvas as red, green and blue, at the machine's size."""
        address = self.page.locator("canvas").evaluate("canvas => canvas.toDataURL()")
        image = Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))
        return np.array(image.convert("RGB").resize(self.size, Image.Resampling.NEAREST))

    def wait_until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, f"Waited in vain for {what}. On screen: {self.text} {self.problems}"
            self.page.wait_for_timeout(20)

    def wait_for(self, text):
        self.wait_until(lambda: text in self.text, repr(text))

    def position(self, x, y):
        """Where in the viewport the middle of one of the machine's pixels is."""
        self.wait_until(lambda: self.size, "a picture")
        box = self.page.locator("canvas").bounding_box()
        width, height = self.size
        return box["x"] + (x + 0.5) * box["width"] / width, box["y"] + (y + 0.5) * box["height"] / height

    def click(self, x, y, button="left"):
        """Click one of the machine's pixels, or tap it on a touch screen, and wait for the machine to take that."""
        position = self.position(x, y)
        if self.is_touch:
            assert button == "left"
            self.give(lambda: self.page.touchscreen.tap(*position))
        else:
            self.give(lambda: self.page.mouse.click(*position, button=button))

    def key(self, name):
        """Press a key, by Playwright's name for it, and wait for the machine to take that."""
        self.give(lambda: self.page.locator("canvas").press(name))

    def joy(self, push):
        """Tap the touch screen's fire button, or its stick at the left, right, up or down."""
        if push == "fire":
            self.give(self.page.get_by_role("button", name="Fire", exact=True).tap)
            return
        stick = self.page.get_by_role("img", name="Stick")
        box = stick.bounding_box()
        x, y = {"left": (0.1, 0.5), "right": (0.9, 0.5), "up": (0.5, 0.1), "down": (0.5, 0.9)}[push]
        self.give(lambda: stick.tap(position={"x": x * box["width"], "y": y * box["height"]}))

    def give(self, act):
        """Call `act`, which makes the page send input, and wait for the machine to take it."""
        before = self._sent
        act()
        self.wait_until(lambda: before < self._sent <= self._handled, "the input to be taken")

    def forgive(self, text):
        """Drop the problems that contain `text`, which the test has caused on purpose."""
        self.problems[:] = [problem for problem in self.problems if text not in problem]

    def close(self):
        self.page.context.close()

    def _check_origin(self, url):
        parts = urlsplit(url)
        if parts.scheme not in ("blob", "data") and parts.netloc != self._origin:
            self.problems.append(f"A request to another origin: {url}")

    def _follow(self, socket):
        self._check_origin(socket.url)
        self._sent = self._handled = 0
        socket.on("framesent", self._note_sent)
        socket.on("framereceived", self._note_received)

    def _note_sent(self, message):
        self._sent += bool(json.loads(message).get("inputs"))

    def _note_received(self, message):
        if isinstance(message, bytes):
            header = json.loads(message[4 : 4 + int.from_bytes(message[:4], "little")])
            self.size = header.get("size", self.size)
            self._handled = header.get("handled", self._handled)
