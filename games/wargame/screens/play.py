"""The screens of a game in play, as the turn loop drives them."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from games.wargame.rules.actions import Action, Done, Resign
from games.wargame.rules.events import Battle, ChangedHands, Eliminated, Event, Ordered, Raised, Resigned, TurnBegan
from games.wargame.rules.state import CLAIMING_PHASES, NEUTRAL
from games.wargame.rules.view import SeenZone, View
from games.wargame.screens import art, layout, sounds
from games.wargame.screens.battle import BattleDisplay
from games.wargame.screens.commands import Commands
from games.wargame.screens.display import Display
from games.wargame.screens.orders import OrderInput
from games.wargame.screens.panel import MessagePart
from retro.rules.game import ONLOOKER, Result
from retro.sdk.session import Session
from retro.ui.controls import Click, Control, Hover, is_hurry
from retro.ui.pace import Pace
from retro.ui.words import counted

_CLAIM_FRAMES, _OUTCOME_FRAMES, _RESULT_FRAMES = 12, 60, 45
_HURRY = "Click to hurry."


def _name(seat: int) -> str:
    return art.name_of(seat).upper()


def _claiming(view: View) -> bool:
    return view.phase in CLAIMING_PHASES


class PlayScreens:
    """WAR GAME's `Screens`: asks people for their actions, and shows what happens."""

    def __init__(self, session: Session, view: View) -> None:
        self._session = session
        self._controls = session.controls
        self._pc = session.pc
        self._people = session.people
        self._is_joined = session.is_joined
        self._hurry_hint = _HURRY + "\nEsc or Stop ends watching." * session.is_watching
        self._phase_is_new = True
        self._has_waited = False
        self._pace = Pace(session)
        self._display = Display(session, view)
        self._commands = Commands(session, self._display)
        self._order_input = OrderInput(session.controls, self._display, self._commands)

    async def begin(self, view: View) -> None:
        """Announce whose go it is, in a new or a loaded game."""
        if _claiming(view):
            self._prompt_to_claim(view)
        elif view.winners is None:
            await self._begin_turn(view)

    async def ask(self, view: View) -> Action:
        """Return a person's action. With several people at the screen, his secrets show only after a click (WG-48)."""
        display = self._display
        display.view = view
        if not display.private and not _claiming(view):
            if len(self._people) > 1:
                await self._wait_for_click(f"{art.name_of(view.seat)}, click when the others look away.")
            display.select(_starting_zone(view))
            display.private = True
            display.report.show(self._session.log(view.seat).report)
            display.shows_report = bool(display.report.lines)
        if self._phase_is_new:
            # A double click on Done, or a click that was meant to hurry, must not end this phase too.
            self._controls.guard()
        action = await self._order_input.ask()
        self._phase_is_new = isinstance(action, Done | Resign)
        return action

    async def refuse(self, reason: str) -> None:
        """Beep, and show why an action was illegal."""
        self._display.warn(reason)

    async def watch(self, view: View) -> None:
        """Give the people their chance to save before the computer opens a round (WG-7).

        Other calls do nothing, so that nobody can count the computer's orders.
        """
        display = self._display
        if display.can_save:
            await self._wait_for_click(f"You may save now. Click to let {art.name_of(view.to_move)} play.")
            display.can_save = False
            display.hint = self._hurry_hint
            display.draw()

    async def wait(self, view: View, is_over: Callable[[], bool]) -> None:
        """Say who is playing at another PC. Meanwhile a person who has this one to himself may look round his map."""
        display = self._display
        display.view = view
        if not display.private and view.seat != ONLOOKER and not _claiming(view):
            display.select(_starting_zone(view))
            display.private = True
            if not self._has_waited:
                # Whoever comes back reads what he has missed. Later he sees it happen.
                display.report.show(self._session.log(view.seat).report)
                display.shows_report = bool(display.report.lines)
        self._has_waited = True
        display.hint = f"Waiting for {art.name_of(view.to_move)}."
        if display.is_onlooker and not _claiming(view):
            display.hint += "\nClick a zone to look round."
        elif display.private:
            display.hint += "\nYou can look round the map."
        await self._order_input.browse(is_over)

    async def show(self, events: Sequence[Event], view: View) -> None:
        """Animate the events, and then go over to the view that follows them."""
        for event in events:
            match event:
                case Ordered():
                    self._pc.speaker.play(sounds.ORDER)
                case Battle():
                    await self._show_battle(event, view)
                case ChangedHands() if _claiming(self._display.view):
                    await self._show_claim(view)
                case ChangedHands():
                    await self._show_conquest(event)
                case Eliminated():
                    await self._announce((f"{_name(event.seat)} IS WIPED OUT", event.seat))
                case Resigned():
                    self._display.private = False
                    self._display.view = view
                    self._display.select(None)
                    await self._announce((f"{_name(event.seat)} RESIGNS", event.seat))
                    if _claiming(view):
                        self._prompt_to_claim(view)
                case Raised():
                    self._show_income(event, view)
                case TurnBegan():
                    await self._begin_turn(view)
        self._display.view = view

    async def finish(self, result: Result) -> None:
        """Show the winner and the rankings. Return if another game is wanted, and raise `Quit` if not."""
        display = self._display
        winner = result.winners[0] if result.winners else NEUTRAL
        display.private = False
        display.can_save = False
        display.hint = ""
        display.active = winner or display.active
        display.select(None)
        display.messages.show((f"{_name(winner)} WINS THE WAR" if winner else "THE WAR ENDS IN A DRAW", winner))
        display.draw()
        self._pc.speaker.play(sounds.FANFARE)
        await self._pc.sleep(_RESULT_FRAMES)
        await self._commands.show_ending(lambda: PlayScreens(self._session, self._session.view(ONLOOKER)))

    async def _wait_for_click(self, hint: str) -> None:
        """Show a hint, and wait for a click on the map or on Done."""
        display = self._display
        display.hint = hint
        self._controls.guard()
        while True:
            display.draw(can_end=True)
            while isinstance(control := await self._controls.next(), Hover):
                pass
            display.warning = ""
            if isinstance(control, Click):
                if any(rect.holds(control.x, control.y) for rect in (layout.MAIN, layout.HINT, layout.DONE)):
                    return
            elif is_hurry(control):
                return
            await self._commands.handle(control)

    async def _poll_input(self) -> None:
        """Handle the clicks that came during an animation. One hurries all of a turn that is not played at this PC."""
        await self._pace.poll_input(self._handle_command, lasting=self._display.active not in self._people)

    async def _handle_command(self, control: Control) -> bool:
        handled = await self._commands.handle(control)
        if handled:
            self._display.draw()
            self._display.warning = ""
        return handled

    async def _announce(self, *parts: MessagePart) -> None:
        self._display.draw()
        await self._pace.animate(self._display.messages.scroll(*parts), skip=True)
        await self._poll_input()

    async def _begin_turn(self, view: View) -> None:
        display = self._display
        seat = view.to_move
        display.view = view
        display.active = seat
        display.private = False
        display.last_bought = None
        display.shows_report = False
        display.hint = self._hurry_hint
        display.select(None)
        somebody_plays_here = any(not view.out[person - 1] for person in self._people)
        display.can_save = view.between_turns and somebody_plays_here and not self._is_joined
        self._pace.hurried = False
        self._pc.speaker.play(sounds.TURN)
        left = view.turns - view.round + 1
        # The manual's wording, which scripts can rely on for the last turn too.
        turns = f"{left} TURNS LEFT" if view.between_turns else f"TURN {view.round}/{view.turns}"
        await self._announce((turns, NEUTRAL), (f"{_name(seat)} PLAYS", seat))

    def _prompt_to_claim(self, view: View) -> None:
        display = self._display
        seat = view.to_move
        display.view = view
        display.active = seat
        display.hint = ""
        display.messages.show((f"{_name(seat)} CHOOSES A {'CAPITAL' if view.phase == 'capital' else 'ZONE'}", seat))
        display.draw()

    async def _show_claim(self, view: View) -> None:
        self._pc.speaker.play(sounds.ORDER)
        if _claiming(view):
            self._prompt_to_claim(view)
            if view.to_move not in self._people:
                await self._pace.pause(_CLAIM_FRAMES)
                await self._poll_input()

    def _show_zone_as(self, n: int, zone: SeenZone) -> None:
        """Replace one zone of the displayed view. A combat phase is one action, but is shown battle by battle."""
        view = self._display.view
        self._display.view = replace(view, zones=(*view.zones[:n], zone, *view.zones[n + 1 :]))

    async def _show_battle(self, battle: Battle, view: View) -> None:
        display = self._display
        attacker, defender = battle.attacker, battle.defender
        display.select(battle.zone)
        display.hint = self._hurry_hint
        self._pc.speaker.play(sounds.ALARM)
        if defender == display.active:
            await self._announce((f"{_name(defender)} DEFENDS AGAINST", defender), (_name(attacker), attacker))
        else:
            enemy = _name(defender) if defender else "NEUTRALS"
            await self._announce((f"{_name(attacker)} ATTACKS", attacker), (enemy, defender))
        battle_display = BattleDisplay(self._pc, battle, display.view)
        await self._pace.animate(battle_display.fight(), skip=True)
        display.write_hint(battle_display.end())
        await self._poll_input()
        await self._pace.pause(_OUTCOME_FRAMES)
        await self._poll_input()
        self._show_zone_as(battle.zone, replace(view.zones[battle.zone], owner=defender))
        if not display.private:
            display.select(None)

    async def _show_conquest(self, change: ChangedHands) -> None:
        display = self._display
        display.select(change.zone)
        display.hint = self._hurry_hint
        display.draw()
        await self._pace.pause(_CLAIM_FRAMES)
        # Unselected, so that its new colour shows.
        display.zone = None
        self._show_zone_as(change.zone, replace(display.view.zones[change.zone], owner=change.winner))
        if change.winner:
            self._pc.speaker.play(sounds.CONQUEST)
        await self._announce(("TERRAIN CONQUERED" if change.winner else "AN EMPTY ZONE TURNS NEUTRAL", change.winner))

    def _show_income(self, raised: Raised, view: View) -> None:
        display = self._display
        seat = raised.seat
        held = view.holds_capital(seat)
        self._pc.speaker.play(sounds.CREDITS if held else sounds.REFUSAL)
        text = f"{counted(raised.credits, 'credit').upper()} RAISED" if held else "NO CAPITAL, NO CREDITS"
        display.messages.show((text, seat))
        if display.zone is None or view.zones[display.zone].owner != seat:
            display.select(_starting_zone(view))


def _starting_zone(view: View) -> int:
    """Return the zone to select at the start of a go: the capital, or else any that the seat holds or attacks."""
    capital = view.capitals[view.seat - 1]
    return max(
        range(len(view.zones)),
        key=lambda n: (view.zones[n].owner == view.seat, n == capital, bool(view.zones[n].units)),
    )
