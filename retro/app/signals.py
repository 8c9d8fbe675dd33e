"""Turns Ctrl+C and the closing of the terminal into a request to stop, which a run honours between two frames."""

import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def on_stop_signal(request_stop: Callable[[], None]) -> Iterator[None]:
    """Call `request_stop` for those signals while the block lasts. A second Ctrl+C interrupts at once."""

    def handle(number: int, frame: object) -> None:
        if number == signal.SIGINT:
            signal.signal(number, signal.default_int_handler)
        request_stop()

    with handling_signals(("SIGINT", "SIGHUP"), handle):
        yield


@contextmanager
def handling_signals(names: Iterable[str], handle: Callable[[int, object], None]) -> Iterator[None]:
    """Set the handler of those signals that this system has, while the block lasts."""
    with ExitStack() as stack:
        # Only the main thread may set a handler.
        if threading.current_thread() is threading.main_thread():
            for number in [getattr(signal, name) for name in names if hasattr(signal, name)]:
                # One that is ignored, as under nohup, stays so.
                if signal.getsignal(number) not in (signal.SIG_IGN, None):
                    stack.callback(signal.signal, number, signal.signal(number, handle))
        yield
