"""The host's routes: what can be played, and making, listing, changing and deleting tables."""

import asyncio
import io
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeVar

import msgspec
import segno
from aiohttp import web

from formats.errors import BadFile, MissingFile
from retro.app.launcher import library
from retro.rules.game import ONLOOKER
from retro.rules.options import BadUsage, Option
from retro.rules.players import HUMAN
from retro.runtime import catalogue
from retro.sdk.port import Port
from retro.web.server import limits
from retro.web.server.address import Address
from retro.web.server.closing import Refused
from retro.web.server.new_table import NewTable, TableRequest, make_table, make_table_of_files
from retro.web.server.play_routes import key_of
from retro.web.server.store import Store, TableRecord, is_same_key, new_key
from retro.web.server.table import describe_seats
from retro.web.server.tables import Tables

T = TypeVar("T")
Handler = Callable[[web.Request], Awaitable[web.Response]]

_TABLES_LISTED = 50
_TOO_LARGE = f"the files of one table may have {limits.UPLOAD_BYTES // 2**20} MB in all"


class _SeatForm(msgspec.Struct):
    player: str
    name: str = ""


class _TableForm(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    seats: list[_SeatForm]
    name: str = ""
    scenario: str = ""
    files: dict[str, bytes] = {}
    options: dict[str, str] = {}


class HostRoutes:
    """The handlers of the host's routes. Each must be wrapped by `guarded`."""

    def __init__(self, tables: Tables, address: Address, host_key: str) -> None:
        self._tables, self._address, self._host_key = tables, address, host_key

    def guarded(self, handler: Handler) -> Handler:
        """Return a handler that lets in only the host, and gives him a refusal as plain text."""

        async def handle(request: web.Request) -> web.Response:
            if not is_same_key(key_of(request), self._host_key):
                raise web.HTTPForbidden(text="This is not the host's link. The server prints that when it starts.")
            try:
                return await handler(request)
            except MissingFile as error:
                raise web.HTTPNotFound(text=str(error)) from None
            except (BadFile, BadUsage) as error:
                raise web.HTTPBadRequest(text=str(error)) from None
            except Refused as refusal:
                raise web.HTTPConflict(text=refusal.closing.reason.partition(" Trying")[0]) from None

        return handle

    async def games(self, request: web.Request) -> web.Response:
        """List the games that have turns, with their players, scenarios and options."""
        return _json(await self._tables.shared.workers.next().run(_describe_games))

    async def tables(self, request: web.Request) -> web.Response:
        """List some tables, the newest first."""
        skip = request.query.get("skip", "0")
        if not (skip.isdecimal() and len(skip) < 10):
            raise BadUsage("skip must be a number")
        ids = await asyncio.to_thread(self._tables.shared.store.ids)
        listed: list[dict[str, object]] = []
        for table_id in ids[int(skip) :][:_TABLES_LISTED]:
            try:
                listed.append(self._describe(table_id))
            except (BadFile, BadUsage) as error:
                listed.append({"id": table_id, "error": str(error)})
        return _json({"total": len(ids), "is_local": self._address.is_local, "tables": listed})

    async def make(self, request: web.Request) -> web.Response:
        """Make a table."""
        form = await _read(request, _TableForm)
        players, names = [seat.player for seat in form.seats], [seat.name for seat in form.seats]
        wanted = TableRequest(form.game, form.scenario, players, form.options, None, form.name, names)
        store, worker = self._tables.shared.store, self._tables.shared.workers.next()
        if sum(map(len, form.files.values())) > limits.UPLOAD_BYTES:
            raise BadUsage(_TOO_LARGE)
        if form.files:
            made = await worker.run(partial(make_table_of_files, store, wanted, form.files))
        else:
            made = await worker.run(partial(_make_listed_table, store, wanted))
        return _json(self._describe(made.id) | {"notice": made.notice})

    async def give_seat(self, request: web.Request) -> web.Response:
        """Give a seat to a computer player, or back to a person."""
        form = await _read(request, _SeatForm)
        table = await self._tables.wake(request.match_info["table"])
        player = catalogue.port(table.record.game).parse_player(form.player)
        await table.give_seat(_seat(request, table.record, first=1), player)
        return _json(self._describe(table.id))

    async def renew_link(self, request: web.Request) -> web.Response:
        """Replace a link with a new one."""
        table = await self._tables.wake(request.match_info["table"])
        await table.renew_link(_seat(request, table.record), new_key())
        return _json(self._describe(table.id))

    async def qr_code(self, request: web.Request) -> web.Response:
        """Draw a link as a QR code."""
        table_id = request.match_info["table"]
        record = self._tables.record(table_id)
        svg = io.BytesIO()
        link = self._address.table_link(table_id, record.key_of(_seat(request, record)))
        segno.make_qr(link).save(svg, "svg", light="white", omitsize=True)
        return web.Response(body=svg.getvalue(), content_type="image/svg+xml")

    async def delete(self, request: web.Request) -> web.Response:
        """Delete a table."""
        await self._tables.delete(request.match_info["table"])
        return web.Response(status=204)

    def _describe(self, table_id: str) -> dict[str, object]:
        record, table = self._tables.record(table_id), self._tables.awake.get(table_id)
        present, fault = table.present if table else [], self._tables.faults.get(table_id)
        links = [self._address.table_link(table_id, seat.key) if seat.player == HUMAN else "" for seat in record.seats]
        return {
            "id": table_id,
            "name": record.name,
            "game": catalogue.port(record.game).title,
            "scenario": record.scenario,
            "created": record.created,
            "status": f"{record.status} It stopped after a fault: {fault}" if fault else record.status,
            "finished": record.progress.winners is not None,
            "notice": "",
            "watch": self._address.table_link(table_id, record.onlookers_key),
            "onlookers": present.count(ONLOOKER),
            "seats": [seat | {"link": link} for seat, link in zip(describe_seats(record, present), links, strict=True)],
        }


def _json(content: object) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), content_type="application/json")


async def _read(request: web.Request, form: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.read(), type=form)
    except web.HTTPRequestEntityTooLarge:
        raise BadUsage(_TOO_LARGE) from None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise BadUsage(f"the request cannot be read: {error}") from None


def _seat(request: web.Request, record: TableRecord, first: int = ONLOOKER) -> int:
    seat = int(request.match_info["seat"])
    if not first <= seat <= len(record.seats):
        raise BadUsage(f"this table has no seat {seat}")
    return seat


def _scenarios(port: Port) -> dict[str, library.Item]:
    """Return a game's scenarios by name. One of the host's own that has a bundled one's name gets a suffix."""
    found: dict[str, library.Item] = {}
    for item in library.scenarios(port):
        found[f"{item.name} ({len(found) + 1})" if item.name in found else item.name] = item
    return found


def _make_listed_table(store: Store, request: TableRequest) -> NewTable:
    """Make a table of a scenario that `games` lists. A request can name no other file of the server's."""
    if not request.file:
        return make_table(store, request._replace(file=None))
    port = catalogue.port(request.game)
    item = _scenarios(port).get(str(request.file))
    if item is None:
        raise BadUsage(f"{port.name} has no scenario {request.file!r}")
    return make_table(store, request._replace(file=item.path))


def _describe_games() -> list[dict[str, object]]:
    return [
        {
            "name": port.name,
            "title": port.title,
            "min_seats": port.seat_counts[0],
            "max_seats": port.seat_counts[-1],
            "players": [HUMAN, *(port.computers or [port.default_opponent])],
            "default_scenario": port.default_file.removesuffix(port.suffix),
            "scenarios": [{"name": name, "remark": item.remark} for name, item in _scenarios(port).items()],
            "options": [_describe_option(option) for option in port.options if option.for_tables],
        }
        for port in catalogue.ports()
        if port.game
    ]


def _describe_option(option: Option) -> dict[str, object]:
    described: dict[str, object] = {"name": option.name, "help": option.help, "default": option.default_value}
    if option.text:
        return described | {"kind": "text"}
    if isinstance(option.values, range):
        return described | {"kind": "number", "min": option.values[0], "max": option.values[-1]}
    return described | {"kind": "choice" if option.values else "switch", "choices": option.values or ()}
