"""Why the server closes a socket. From code 4000 on, the page shows the reason and does not come back by itself."""

from typing import NamedTuple


class Closing(NamedTuple):
    """A WebSocket's close code, and its reason in at most 123 bytes."""

    code: int
    reason: str


AGAIN = Closing(1012, "The table is starting again.")
BUSY = Closing(1013, "The server is full. Trying again...")
HELD_ELSEWHERE = Closing(1013, "Another server has this table. Trying again...")
BAD_LINK = Closing(4001, "This link opens no table. It may have been renewed, so ask the host for yours.")
DELETED = Closing(4001, "The host has deleted this table.")
GIVEN_AWAY = Closing(4001, "The host has given this seat to the computer.")
LEFT = Closing(4002, "You have left the table. Your link still works.")
FAULT = Closing(4003, "This table has stopped after a fault. The game is kept, and the host can see the cause.")
REPLACED = Closing(4004, "This seat has been opened somewhere else.")
TOO_MANY_ONLOOKERS = Closing(4005, "This table has as many onlookers as it can take.")
TOO_FAST = Closing(4005, "This page sent more input than the server takes.")
BAD_MESSAGE = Closing(4006, "This page sent a message that the server does not understand. Reload it.")


class Refused(Exception):
    """Raised when a browser cannot have a place at a table."""

    def __init__(self, closing: Closing) -> None:
        super().__init__(closing.reason)
        self.closing = closing
