"""Turns Ctrl+C and the closing of the terminal into a request to stop, which a run honours between two frames."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

_CTRL_BREAK, _CTRL_CLOSE, _CTRL_LOGOFF, _CTRL_SHUTDOWN = 1, 2, 5, 6
"""The events of a Windows console that end its processes."""


@contextmanager
def on_ctrl_c(request_stop: Callable[[], None]) -> Iterator[None]:
    """Call `request_stop` in place of raising KeyboardInterrupt while the block lasts. A second Ctrl+C raises it.

    It does nothing if the program ignores Ctrl+C, or handles it itself.
    """

    def handle() -> None:
        signal.signal(signal.SIGINT, signal.default_int_handler)
        request_stop()

    with _handling(signal.SIGINT, handle, signal.default_int_handler):
        yield


@contextmanager
def on_terminal_closed(request_stop: Callable[[], None]) -> Iterator[None]:
    """Call `request_stop` if the terminal is closed while the block lasts, and live on until the block has ended."""
    if sys.platform == "win32":
        import ctypes

        has_ended = threading.Event()

        def handle(event: int) -> bool:
            # Windows calls this in a thread of its own, and ends the process when it returns, or after five seconds.
            if event in (_CTRL_BREAK, _CTRL_CLOSE, _CTRL_LOGOFF, _CTRL_SHUTDOWN):
                request_stop()
                has_ended.wait()
            return False

        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)(handle)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        try:
            yield
        finally:
            has_ended.set()
            ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, False)
    else:
        with _handling(signal.SIGHUP, request_stop, signal.SIG_DFL):
            yield


@contextmanager
def _handling(number: int, handle: Callable[[], None], usual: object) -> Iterator[None]:
    """Handle a signal while the block lasts, if it has its `usual` handler. So one that nohup ignores stays ignored."""
    with ExitStack() as stack:
        # Only the main thread may set a handler.
        if threading.current_thread() is threading.main_thread() and signal.getsignal(number) == usual:
            stack.callback(signal.signal, number, signal.signal(number, lambda number, frame: handle()))
        yield
