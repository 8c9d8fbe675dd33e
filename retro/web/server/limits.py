"""What a server takes from browsers. docs/together.md lists these."""

MESSAGE_BYTES = 8 * 1024
UPLOAD_BYTES = 16 * 2**20
"""The host's own files for one table."""
NAME_LENGTH = 40

INPUTS_A_SECOND = 500
"""On one socket. A message counts as one, and so does each input in it."""
INPUT_BURST = 1500
QUEUED_INPUTS = 1000
"""Those that a seat's PC has yet to take."""

SOCKETS = 800
SOCKETS_WITHOUT_KEY = 100
"""When one more comes, the one that has waited longest is closed."""
KEY_SECONDS = 10
"""How long a new socket has to send its key."""
ONLOOKERS = 20
"""At one table."""
TABLES = 10_000
AWAKE_TABLES = 200

IDLE_SECONDS = 30
"""How long a table with nobody at it stays in memory."""
FEED_ENTRIES = 2000
"""A PC that is so many actions behind starts again, from the game as it stands."""
