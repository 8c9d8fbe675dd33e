"""Replaying a recording by its actions, through today's screens."""

from collections.abc import Iterator
from itertools import chain
from typing import Any

from msgspec.structs import replace

from retro.recording.disk import DriveName
from retro.recording.file import Recording
from retro.recording.schema import ActionTaken, DiskError, DiskOp, DiskResult, GameStarted, LogEntry, Snapshot
from retro.replay.exact import Differs
from retro.replay.reel import readable
from retro.rules.game import AnyGame, IllegalAction
from retro.rules.options import MAX_ROUNDS
from retro.rules.players import RECORDED, Breathe
from retro.rules.saves import Save
from retro.runtime.catalogue import port_of
from retro.runtime.runner import Runner
from retro.sdk.game_info import Launch

_MAX_OPENING_STEPS = 2000


class _OutOfActions(Exception):
    pass


class ActionReplayer:
    """Shows each game of a recording by its actions alone, so it survives new art and screens.

    It opens on the state after `deeds` deeds, which must include the start of a game.
    """

    def __init__(self, recording: Recording, deeds: int) -> None:
        self._recording, self._port = recording, port_of(recording)
        self._rest: Iterator[LogEntry] = (deed for moment in readable(recording) for deed in moment.log)
        self.clock = self.deeds = self._stepped = 0
        self._opening = self._over = False
        self._following: GameStarted | None = None
        """The next game, once this one is over."""
        self._passed = 0
        """Actions before it that today's game ended too soon to ask for."""
        self._open(self._wind(deeds))
        self.origin = self.deeds

    @property
    def upcoming(self) -> int | None:
        pc = self.run.pc
        if self._opening:
            return self._stepped + 1
        if self._over:
            return self._stepped + pc.rate if self._following else None
        return self._stepped + (pc.due or 0) - pc.frame

    def step(self) -> None:
        self.clock = self._stepped = self.upcoming or 0
        if self._opening:
            frame, self._opening = self.run.pc.frame, False
            self._boot()
            while not self._over and self.run.pc.frame < frame:
                self._run_on()
        elif not self._over:
            self._run_on()
        elif self._following:
            self._began, self.deeds = self._following, self.deeds + self._passed + 1
            self._open(self._restore(self._began.save))
        if self._over and not self._opening:
            self._find_next_game()

    def save(self) -> Save | None:
        save, recorded = self.run.save(), self._began.save
        return save and replace(save, players=recorded.players, max_rounds=recorded.max_rounds)

    def choose(self, view: object, breathe: Breathe) -> Any:
        if self._opening:
            raise _OutOfActions
        deed = next((deed for deed in self._rest if not isinstance(deed, Snapshot)), None)
        if not isinstance(deed, ActionTaken):
            self._rest = chain([deed] if deed else [], self._rest)
            raise _OutOfActions
        self.deeds += 1
        return self._port.rules.parse(deed.line)

    def _restore(self, save: Save) -> AnyGame:
        return self._port.rules.restore(save, self._recording.name)

    def _wind(self, deeds: int) -> AnyGame:
        """By the rules alone, from the last snapshot on the way."""
        save: Save | None = None
        since: list[LogEntry] = []
        for deed in self._rest:
            if not isinstance(deed, Snapshot):
                if self.deeds == deeds:
                    self._rest = chain([deed], self._rest)
                    break
                self.deeds += 1
            if isinstance(deed, GameStarted):
                self._began = deed
            if isinstance(deed, ActionTaken):
                since.append(deed)
            else:
                save, since = deed.save, []
        if save is None:
            raise Differs("no game has begun here")
        game = self._restore(save)
        for done, deed in enumerate(since):
            assert isinstance(deed, ActionTaken)
            try:
                game.apply(deed.line)
            except IllegalAction:
                # It is reported when play comes to it.
                self._rest, self.deeds = chain(since[done:], self._rest), self.deeds - len(since) + done
                break
        return game

    def _open(self, game: AnyGame) -> None:
        """Screens may take actions in the very frame that draws them, so the first picture is of a run given none."""
        recorded, port = self._recording.header.launch, self._port
        save = replace(game.to_save(), max_rounds=game.max_rounds or MAX_ROUNDS)
        players = (RECORDED,) * game.seats
        self._launch = Launch(port.name, port.default_file, True, recorded.seed, players, recorded.options, save)
        self._opening, self._stepped = True, self.clock
        self._following, self._passed = None, 0
        self._boot()
        for _ in range(_MAX_OPENING_STEPS):
            if not self._over:
                self._run_on()

    def _boot(self) -> None:
        self.run = Runner(self._port, self._launch, _no_disk, replay_player=self, snapshots=False)
        self._over = False

    def _run_on(self) -> None:
        pc = self.run.pc
        try:
            self.run.step(pc.due or 0)
            self._over = pc.waiting or pc.due is None
        except _OutOfActions:
            self._over = True
        except IllegalAction as refusal:
            self.deeds -= 1
            raise Differs(f"today's rules refuse an action: {refusal}") from None

    def _find_next_game(self) -> None:
        for deed in self._rest:
            if isinstance(deed, GameStarted):
                self._following = deed
                return
            self._passed += isinstance(deed, ActionTaken)


def _no_disk(drive: DriveName, question: DiskOp, name: str, data: bytes) -> DiskResult:
    if question == "listing":
        return DiskResult(drive, question, name)
    return DiskResult(drive, question, name, refusal=DiskError(name, "", "a replay has no disk", missing=True))
