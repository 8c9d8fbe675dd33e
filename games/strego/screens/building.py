"""The orders that build a whole city, wall or road: choosing where, and then buying and placing (SG-130)."""

from collections.abc import Callable
from functools import cache

import numpy as np

from formats.strego import HEIGHT, WIDTH
from games.strego.rules import board, placement
from games.strego.rules.actions import Buy, Place
from games.strego.rules.figures import Good
from games.strego.rules.placement import Mask
from games.strego.rules.state import View
from games.strego.screens import plans, pointing
from games.strego.screens.city_advice import CityAdvisor, nearest
from games.strego.screens.cursor import Cursor
from games.strego.screens.display import Display
from games.strego.screens.plans import Piece
from games.strego.screens.pointing import Preview
from retro.ui.words import counted

COMMANDS = {"B": "Build a city here", "W": "Build a wall", "R": "Build a road"}


class Building:
    """One person's building orders, and the purchases and placements that they have yet to give in this turn."""

    def __init__(self, display: Display, cursor: Cursor) -> None:
        self._display = display
        self._cursor = cursor
        self._buys: list[Buy] = []
        self._pieces: list[Piece] = []
        self._before: list[tuple[int, list[Piece]]] = []
        """For each order, the number of this turn's purchases that it led to, and what was planned before it."""

    def forget(self) -> None:
        """Drop what is planned. Goods that were bought for it stay in hand."""
        self._buys, self._pieces, self._before = [], [], []

    def follow_undo(self) -> None:
        """Drop the orders whose purchases have been taken back."""
        while self._before and self._before[-1][0] > len(self._display.view.purchases):
            _, self._pieces = self._before.pop()

    def next_purchase(self) -> Buy | None:
        """Return the next purchase for what is planned, or None."""
        return self._buys.pop() if self._buys else None

    def next_placement(self, good: Good) -> Place | None:
        """Return the next planned placement of a good that the rules allow, or None."""
        while piece := next((piece for piece in self._pieces if piece.good == good), None):
            self._pieces.remove(piece)
            if not placement.why_not_here(self._display.view, good, *board.xy(piece.tile)):
                return piece.action
        return None

    @property
    def reserved(self) -> Mask:
        """The mask of the tiles that are planned for."""
        return _mask(self._pieces)

    async def order(self, key: str) -> None:
        """Let the player say where the thing of one of `COMMANDS` is to stand, and plan it."""
        display = self._display
        view = plans.with_pieces(display.view, sorted(self._pieces, key=lambda piece: piece.good))
        # The map shows earlier orders as built, so that a wall can go round a city of this turn.
        present, display.view = display.view, view
        try:
            pieces = await (self._ask_city(view) if key == "B" else self._ask_line(view, is_wall=key == "W"))
        finally:
            display.view = present
        if pieces:
            quote = plans.quote(view, pieces)
            self._before.append((len(view.purchases) + len(quote.buys), self._pieces.copy()))
            self._buys += quote.buys
            self._pieces += pieces
            if view.phase == "status":
                display.message = f"Paid {quote.price:,}. Continue builds it."

    async def _ask_city(self, view: View) -> list[Piece]:
        advisor, cursor = CityAdvisor(view), self._cursor
        begun = advisor.centres()
        facilities = placement.where(view.built, *(board.code(kind, view.to_move) for kind in board.FACILITY_THINGS))
        clear = begun & (placement.count_in_rings(facilities) == 0)
        sites = clear if clear.any() else begun
        if (start := nearest(sites, cursor.tile)) is not None:
            cursor.jump(start)

        def plan(tile: int) -> list[Piece]:
            site = advisor.at(tile)
            return plans.city(view, site) if site else []

        def preview(tile: int) -> Preview:
            if (site := advisor.at(tile)) is None:
                return Preview("No room for a city here. N: find some", refusal="No room for a city here.")
            return _preview(view, plan(tile))._replace(outline=site.centre)

        return await self._ask_end("New city", plan, preview, sites)

    async def _ask_line(self, view: View, is_wall: bool) -> list[Piece]:
        title, lay = ("New wall", plans.wall) if is_wall else ("New road", plans.road)
        advice = "Two ends make a line, corners a ring." if is_wall else "It finds its own way between two ends."
        prompt = Preview("Where does it begin?", advice)
        start = await pointing.choose_tile(self._display, self._cursor, title, "begin", lambda _: prompt)
        if start is None:
            return []
        plan = cache(lambda tile: lay(view, start, tile))
        return await self._ask_end(title, plan, lambda tile: _preview(view, plan(tile)))

    async def _ask_end(
        self,
        title: str,
        plan: Callable[[int], list[Piece]],
        preview: Callable[[int], Preview],
        sites: Mask | None = None,
    ) -> list[Piece]:
        display, view = self._display, self._display.view
        while (tile := await pointing.choose_tile(display, self._cursor, title, "build", preview, sites)) is not None:
            if not (reason := plans.why_not_place(view, plan(tile))):
                return plan(tile)
            display.refuse(reason)
        return []


def _preview(view: View, pieces: list[Piece]) -> Preview:
    quote, tiles = plans.quote(view, pieces), _mask(pieces)
    lost = int((tiles & plans.own_buildings(view)).sum())
    warning = f"It pulls down {counted(lost, 'building')} of yours." if lost else ""
    price = f"Price {quote.price:,}   Gold {view.mover.funds:,}"
    return Preview(price, quote.refusal or warning, quote.refusal, tiles)


def _mask(pieces: list[Piece]) -> Mask:
    mask = np.zeros((HEIGHT, WIDTH), bool)
    mask.flat[[piece.tile for piece in pieces]] = True
    return mask
