"""`retro serve` as a child process, for the launcher's "Play together"."""

import json
import subprocess
import sys
import tempfile
import threading
import webbrowser
from collections.abc import Sequence
from contextlib import ExitStack

from retro.app.launcher.together import NotStarted

_COMMAND = (sys.executable, "-P", "-m", "retro", "serve", "--json")
"""With -P, no module is imported from the current folder."""
_THIS_COMPUTER, _EVERY_NETWORK = "127.0.0.1", "0.0.0.0"
_START_SECONDS, _STOP_SECONDS = 30, 5


class ServerProcess:
    """Starts and stops one server at a time. Whoever makes it must `stop` it in the end."""

    def __init__(self, command: Sequence[str] = _COMMAND) -> None:
        self._command = command
        self._process: subprocess.Popen[bytes] | None = None
        self._cleanup = ExitStack()
        self._link = ""
        self.is_on_network = False
        """Whether other computers can reach the server that was last started."""

    @property
    def link(self) -> str:
        """The host's link while the server runs, or else ""."""
        return self._link if self._process and self._process.poll() is None else ""

    def start(self, on_network: bool) -> None:
        """Start the server and wait until it listens, or raise `NotStarted`."""
        self.stop()
        self.is_on_network = on_network
        command = [*self._command, "--host", _EVERY_NETWORK if on_network else _THIS_COMPUTER]
        try:
            # A pipe that nobody reads would fill up, and halt the server.
            errors = self._cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=errors)
        except OSError as error:
            raise NotStarted(error.strerror) from None
        self._process = self._cleanup.enter_context(process)
        try:
            self._link = json.loads(_first_line(process))["host"]
        except ValueError:
            _end(process)
            errors.seek(0)
            last_line = errors.read().decode(errors="replace").strip().rpartition("\n")[2]
            self.stop()
            # Advice on flags is of no use in the launcher.
            cause = last_line.removeprefix("retro: ").partition("; see --")[0]
            raise NotStarted(cause or "It did not answer, and gave no reason") from None

    def open_page(self) -> bool:
        """Open the host's page in the user's browser, and return whether there is one."""
        return webbrowser.open(self._link)

    def stop(self) -> None:
        """End the server, if it runs."""
        if self._process:
            _end(self._process)
        self._process, self._link = None, ""
        self._cleanup.close()


def _first_line(process: "subprocess.Popen[bytes]") -> bytes:
    """Return the first line that a process prints, or nothing if it ends first. One that takes too long is killed."""
    assert process.stdout is not None
    timer = threading.Timer(_START_SECONDS, process.kill)
    timer.start()
    try:
        line: bytes = process.stdout.readline()
    finally:
        timer.cancel()
    return line


def _end(process: "subprocess.Popen[bytes]") -> None:
    process.terminate()
    try:
        process.wait(_STOP_SECONDS)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
