"""A table that is in the server's memory: its match, its screens, and the browsers at them."""

import asyncio
import secrets
import sys
import traceback
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, NamedTuple

import msgspec
from aiohttp import web
from msgspec.structs import replace

from formats.errors import BadFile
from formats.text import printable_lines
from retro.rules.game import ONLOOKER
from retro.runtime import catalogue
from retro.runtime.live import Warn
from retro.web.server import closing, limits
from retro.web.server.background import BackgroundQueue
from retro.web.server.closing import Closing, Refused
from retro.web.server.connection import Connection
from retro.web.server.new_table import progress_of
from retro.web.server.screen import Screen
from retro.web.server.store import Store, TableRecord
from retro.web.server.stored_match import StoredMatch
from retro.web.server.workers import Workers, play_turn


class Shared(NamedTuple):
    """What all tables of a server use."""

    store: Store
    background: BackgroundQueue
    workers: Workers
    warn: Warn


def describe_seats(record: TableRecord, present: list[int]) -> list[dict[str, object]]:
    """Return for each seat its side, who has it, whether he is there, and whether he is to move."""
    to_move = record.progress.to_move if record.progress.winners is None else None
    sides = catalogue.port(record.game).side_names
    return [
        {
            "name": seat.name,
            "side": sides.get(number, ""),
            "player": seat.player,
            "present": number in present,
            "to_move": number == to_move,
        }
        for number, seat in enumerate(record.seats, 1)
    ]


class Table:
    """One table, which this server alone holds until it is closed. Its game is loaded when the first browser comes."""

    def __init__(self, table_id: str, shared: Shared, on_closed: Callable[["Table"], None]) -> None:
        self.id = table_id
        self._shared, self._on_closed = shared, on_closed
        self._lock = shared.store.lock(table_id)
        try:
            self.record = self._stored_record = shared.store.read(table_id)
        except BadFile:
            self._lock.release()
            raise
        self.fault = ""
        self.closed: asyncio.Task[None] | None = None
        """Set once it begins to close."""
        self._why_closed = closing.AGAIN
        self._stored: StoredMatch | None = None
        self._loading: asyncio.Task[None] | None = None
        self._computers: asyncio.Task[None] | None = None
        self._connections: list[Connection] = []
        self._screens: dict[int, Screen] = {}
        """Each seat's PC, which waits for its browser to come back."""
        self._changes = self._saved_changes = 0
        self._saving_actions, self._saving_record = asyncio.Lock(), asyncio.Lock()
        self._worker = shared.workers.next()
        self._sitting = secrets.token_hex(8)
        self._idle_timer = self._close_when_idle()

    @property
    def present(self) -> list[int]:
        """The seat of each browser that is here, with `ONLOOKER` once for each."""
        return [connection.seat for connection in self._connections]

    # Browsers.

    async def serve(self, key: str, socket: web.WebSocketResponse) -> Closing:
        """Give a browser the screen that its key opens until it leaves, and return why. Raise `Refused` if none."""
        self._loading = self._loading or self._start(self._load())
        await asyncio.wait([self._loading])
        await self._shared.background.wait()
        connection = self._connect(key)
        try:
            return await connection.serve(socket)
        finally:
            self._disconnect(connection, closing.AGAIN)

    def _connect(self, key: str) -> Connection:
        if self.closed or self._stored is None:
            raise Refused(self._why_closed)
        seat = self.record.seat_of(key)
        if seat is None:
            raise Refused(closing.BAD_LINK)
        if seat == ONLOOKER and self.present.count(ONLOOKER) >= limits.ONLOOKERS:
            raise Refused(closing.TOO_MANY_ONLOOKERS)
        if seat != ONLOOKER:
            self._disconnect_seat(seat, closing.REPLACED)
        if screen := self._screens.get(seat):
            screen.change_page()
        else:
            try:
                screen = Screen(self._stored.match, seat, self.record.options)
            except Exception as error:
                self.fail(error)
                raise Refused(closing.FAULT) from None
        if seat != ONLOOKER:
            self._screens[seat] = screen
        self._idle_timer.cancel()
        self._connections.append(Connection(self, seat, screen, self._shared.background))
        self._wake_all()
        return self._connections[-1]

    def _disconnect(self, connection: Connection, why: Closing) -> None:
        if connection not in self._connections:
            return
        connection.close(why)
        self._connections.remove(connection)
        if connection.seat == ONLOOKER:
            connection.screen.close()
        elif not connection.screen.pc.running:
            self._screens.pop(connection.seat).close()
        self._wake_all()
        if not self._connections and not self.closed:
            self._idle_timer = self._close_when_idle()

    def _disconnect_seat(self, seat: int, why: Closing) -> None:
        for connection in [connection for connection in self._connections if connection.seat == seat]:
            self._disconnect(connection, why)

    def _wake_all(self) -> None:
        for connection in self._connections:
            connection.wake()

    def describe(self, seat: int) -> str:
        """Return the message that tells a seat who is there, and who is to move."""
        record, present = self.record, self.present
        seats = [each | {"you": n == seat} for n, each in enumerate(describe_seats(record, present), 1)]
        description = {
            "title": self._port.title,
            "name": record.name,
            "status": record.status,
            "your_turn": seat != ONLOOKER and seats[seat - 1]["to_move"],
            "finished": record.progress.winners is not None,
            "onlookers": present.count(ONLOOKER),
            "seats": seats,
        }
        return msgspec.json.encode(description).decode()

    # The game.

    async def _load(self) -> None:
        players = tuple(seat.player for seat in self.record.seats)
        stored = StoredMatch(self._shared.store.recording(self.id), players, self._game_changed)
        await stored.load(self._shared.background, self._shared.warn)
        self._port = catalogue.port(self.record.game)
        self._stored = stored
        # A crash may have come between an action and the progress or the end mark that follows it.
        self._game_changed()

    def _game_changed(self) -> None:
        assert self._stored is not None
        self._changes += 1
        if (progress := progress_of(self._stored.match.game)) != self.record.progress:
            self.record = replace(self.record, progress=progress)
            # No seat waits for this, since the progress can be had from the actions.
            self._start(self.save())
        self._wake_all()

    def screen_has_run(self) -> None:
        """Let a computer begin its turn once some browser has been shown all that came before."""
        assert self._stored is not None
        self._drop_screens_far_behind()
        match = self._stored.match
        if self._computers or self.closed or match.game.result or match.awaits_person:
            return
        if any(not connection.screen.feed.entries for connection in self._connections):
            self._computers = self._start(self._play_computers_turn(self._stored))

    def _drop_screens_far_behind(self) -> None:
        for connection in [it for it in self._connections if len(it.screen.feed.entries) > limits.FEED_ENTRIES]:
            self._disconnect(connection, closing.AGAIN)
        for seat in [seat for seat, it in self._screens.items() if len(it.feed.entries) > limits.FEED_ENTRIES]:
            self._screens.pop(seat).close()

    async def _play_computers_turn(self, stored: StoredMatch) -> None:
        match = stored.match
        seat, save = match.game.to_move, match.game.to_save(match.names)
        for line in await self._worker.run(partial(play_turn, save, stored.seed, self._sitting)):
            await self._shared.background.wait()
            match.submit(seat, line)
        await self.save_actions()
        self._computers = None
        self._wake_all()

    # The disk.

    async def save_actions(self) -> None:
        """Wait until every action so far is on the disk. Raise `BadFile` if that fails."""
        if self._saved_changes < self._changes:
            await asyncio.shield(self._write_actions(self._changes))

    async def save(self) -> None:
        """Do as `save_actions` does, and then write the record too."""
        # A write that was broken off could overtake a later one.
        await asyncio.shield(self._write_record())

    async def _write_actions(self, changes: int) -> None:
        async with self._saving_actions:
            if self._stored and self._saved_changes < changes:
                changes = self._changes
                self._stored.flush()
                await self._shared.store.sync(self.id)
                self._saved_changes = changes

    async def _write_record(self) -> None:
        async with self._saving_record:
            record = self.record
            # The record must not tell of an end that the recording lacks.
            await self.save_actions()
            if record is not self._stored_record:
                await asyncio.to_thread(self._shared.store.write, self.id, record)
                self._stored_record = record

    # The host.

    async def renew_link(self, seat: int, key: str) -> None:
        """Give a seat, or the onlookers, a new key, and send away whoever came by the old one."""
        if seat == ONLOOKER:
            self.record = replace(self.record, onlookers_key=key)
        else:
            self._change_seat(seat, key=key)
        await self._save_hosts_change()
        self._disconnect_seat(seat, closing.BAD_LINK)

    async def give_seat(self, seat: int, player: str) -> None:
        """Give a seat to another player. The table closes, and the other browsers come back by themselves."""
        if player != self.record.seats[seat - 1].player:
            self._change_seat(seat, player=player)
            await self._save_hosts_change()
            self._disconnect_seat(seat, closing.GIVEN_AWAY)
            await self.close(closing.AGAIN)

    async def _save_hosts_change(self) -> None:
        """Save changed seats or links. If that fails, take the change back and raise `BadFile`."""
        try:
            await self.save()
        except BadFile:
            self.record = replace(self._stored_record, progress=self.record.progress)
            raise

    def _change_seat(self, seat: int, **changes: str) -> None:
        seats = list(self.record.seats)
        seats[seat - 1] = replace(seats[seat - 1], **changes)
        self.record = replace(self.record, seats=tuple(seats))

    # Closing.

    def fail(self, error: Exception) -> None:
        """Stop the table after a fault in its game or its files. The next browser to come loads it again."""
        if not self.closed:
            self._report(error)
            self.close(closing.FAULT)

    def close(self, why: Closing) -> "asyncio.Task[None]":
        """Send every browser away, and return the task that saves the table and lets go of it."""
        if self.closed is None:
            self.closed, self._why_closed = asyncio.create_task(self._finish()), why
            self._idle_timer.cancel()
            for connection in self._connections:
                connection.close(why)
            for task in (self._loading, self._computers):
                if task:
                    task.cancel()
        return self.closed

    async def _finish(self) -> None:
        try:
            await self.save()
            for screen in self._screens.values():
                screen.pc.stop()
        except Exception as error:
            self._report(error)
        finally:
            self._lock.release()
            self._on_closed(self)

    def _close_when_idle(self) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(limits.IDLE_SECONDS, self.close, closing.AGAIN)

    def _report(self, error: Exception) -> None:
        if self.fault:
            return
        self.fault = str(error) if isinstance(error, BadFile) else f"{type(error).__name__}: {error}"
        self._shared.warn(f"table {self.id} has stopped: {self.fault}")
        if not isinstance(error, BadFile):
            sys.stderr.write(printable_lines("".join(traceback.format_exception(error))))

    def _start(self, work: Coroutine[Any, Any, None]) -> "asyncio.Task[None]":
        """Start a task whose fault stops this table alone."""

        def check(task: "asyncio.Task[None]") -> None:
            if not task.cancelled() and isinstance(error := task.exception(), Exception):
                self.fail(error)

        task = asyncio.create_task(work)
        task.add_done_callback(check)
        return task
