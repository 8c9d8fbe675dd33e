"""`retro serve`: serves tables to browsers until it is stopped."""

import asyncio
import json
import os
import socket
import sys
from collections.abc import Sequence
from contextlib import suppress

from formats.text import printable
from retro.cli.common import FINE, cores, warn
from retro.rules.options import BadUsage, named_values
from retro.rules.players import HUMAN
from retro.runtime import home
from retro.runtime.signals import on_termination
from retro.web.server.address import Address
from retro.web.server.new_table import TableRequest, make_table
from retro.web.server.server import serving
from retro.web.server.store import Store

_MIN_WORKERS, _MAX_WORKERS = 2, 8
_SWITCH_SECONDS = 0.001


def serve(
    game: str | None,
    file: str | None,
    players: str | None,
    seed: int | None,
    options: Sequence[str],
    host: str,
    port: int,
    url: str | None,
    as_json: bool,
) -> int:
    """Make a table if a game is named, print the links, and serve. Return the exit status."""
    if game is None and (players or options or seed is not None):
        raise BadUsage("--players, --seed and --option are for a new table, so name its game")
    with _listen(host, port) as listener:
        address = Address(host, listener.getsockname()[1], url)
        store = Store(home.tables())
        host_link, table = address.host_link(store.host_key()), None
        if game:
            table, notice = make_table(store, TableRequest(game, file, players, named_values(options), seed))
            if notice:
                warn(notice)
        seats, watch = _links(store, address, table) if table else ({}, None)
        if as_json:
            greeting = json.dumps({"host": host_link, "seats": list(seats.values()), "watch": watch})
        else:
            greeting = _greeting(host_link, seats | ({"Onlookers": watch} if watch else {}), address.is_local)
        # A thread that has waited for the disk must get its turn soon, however busy the event loop is.
        sys.setswitchinterval(_SWITCH_SECONDS)
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(listener, address, store, greeting))
    return FINE


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        cause = os.strerror(number) if number > 0 else "there is no such address"
        raise BadUsage(f"cannot listen on {host}, port {port}: {cause}; see --host and --port") from None


def _links(store: Store, address: Address, table: str) -> tuple[dict[str, str], str]:
    """Return the link of each person's seat by its name, and that for onlookers."""
    record = store.read(table)
    seats = {seat.name: address.table_link(table, seat.key) for seat in record.seats if seat.player == HUMAN}
    return seats, address.table_link(table, record.onlookers_key)


def _greeting(host_link: str, links: dict[str, str], is_local: bool) -> str:
    lines = ["Your own link, which makes and lists tables. Keep it to yourself:", f"  {host_link}"]
    if links:
        lines += ["Send each friend his link:", *(f"  {name:<10} {link}" for name, link in links.items())]
    if is_local:
        lines.append("Only this computer can open these. For friends on your network, add --host 0.0.0.0")
    return "\n".join(map(printable, [*lines, "Ctrl+C stops the server. The tables and their links are kept."]))


async def _serve(listener: socket.socket, address: Address, store: Store, greeting: str) -> None:
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def request_stop(signal: int) -> None:
        loop.call_soon_threadsafe(stop.set)

    workers = max(_MIN_WORKERS, min(_MAX_WORKERS, cores() - 1))
    with on_termination(request_stop):
        async with serving(listener, address, store, workers, warn):
            print(greeting, flush=True)
            await stop.wait()
