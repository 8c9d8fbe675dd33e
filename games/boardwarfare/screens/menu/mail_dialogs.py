"""The dialogs of play by mail: starting a game, passwords, the lock (BW-142 to BW-145)."""

from collections.abc import Mapping

from formats import mail
from formats.libraries import NEEDS_DESKTOP
from formats.mail import Letter
from games.boardwarfare.mail_game import PLAYERS, MailGame, Refusal, check_host
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, enemy_of
from games.boardwarfare.ui.context import Context
from retro.rules.game import AnyGame
from retro.sdk.session import Loaded

_MAX_PASSWORD_LENGTH, _COLUMNS = 40, 56
_INSTRUCTIONS = """\
Choose a password, buy your army, then save and send the file. Red restores it, does the same and sends it back. \
After that, each of you plays a turn, saves, and sends the file.

Each file can be restored once. A password that is forgotten cannot be found again."""
_RESTORED_BEFORE = """\
This file has been restored before. Restoring it again locks the game, until your opponent unlocks it.

Autosave goes on from where you left off, and locks nothing."""


async def new_game(context: Context, file: str, own: Mapping[str, bytes]) -> AnyGame | None:
    """Ask for Blue's password and return a new game by mail, or None if he cancels."""
    session = context.session
    if session.launch.without_mail:
        advice = "Switch Passwords off to play at this screen."
        await context.popups.tell("Play by mail", f"Play by mail {NEEDS_DESKTOP}. {advice}", _COLUMNS)
        return None
    if await context.popups.choose("Play by mail", _INSTRUCTIONS, [("OK", "O"), ("Cancel", "C")], _COLUMNS) == 1:
        return None
    session.stop_recording()
    password = await _choose_password(context, TEAMS[0])
    if not password:
        return None
    mail_game = MailGame.begin(session, file, password)
    game = session.new_game(mail_game.secret_seed(), file=file, own=own, players=PLAYERS, options=context.rule_options)
    context.mail = mail_game
    return game


async def open_letter(context: Context, data: bytes, file: str) -> None:
    """Open a turn by mail, and raise `Loaded` with its game. Return if it stays shut, or raise `BadFile`."""
    context.session.stop_recording()
    letter = mail.parse(data, file)
    mail_game = MailGame(context.session, letter.envelope.match)
    mail_game.check(letter.envelope, file)
    if mail_game.opened_before(letter.envelope) and not mail_game.is_locked(letter.envelope.reader):
        choices = [("Autosave", "A"), ("Restore", "R"), ("Cancel", "C")]
        choice = await context.popups.choose("Restored before", _RESTORED_BEFORE, choices, _COLUMNS)
        if choice == 2:
            return
        if choice == 0:
            letter = mail_game.autosaved()
    await _unseal(context, mail_game, letter, file)


async def open_autosave(context: Context, name: str) -> None:
    """Open the autosave of a game by mail, as `open_letter` opens a turn."""
    check_host(context.session, name)
    mail_game = MailGame(context.session, name)
    await _unseal(context, mail_game, mail_game.autosaved(), name)


async def _unseal(context: Context, mail_game: MailGame, letter: Letter, file: str) -> None:
    """Ask for the password, and raise `Loaded` if it opens the letter."""
    reader = letter.envelope.reader
    if reader > len(letter.envelope.seats):
        password = await _choose_password(context, reader)
    else:
        password = await _ask_password(context, f"Game {mail_game.name}", f"{TEAM_NAMES[reader]}'s password:")
    if not password:
        return
    opened = mail_game.open(letter, file, password)
    if opened is Refusal.WRONG_PASSWORD:
        await context.popups.tell("Not restored", "That is not the password.")
    elif opened is Refusal.LOCKED:
        you, other = TEAM_NAMES[reader], TEAM_NAMES[enemy_of(reader)]
        text = (
            f"The game is locked, because a file was restored twice. Only {other} can unlock it.\n\n"
            f"Ask {other} to restore the file last sent to you, to type {other}'s own password when asked for {you}'s, "
            "and then to save and send it again."
        )
        await context.popups.tell("Locked", text, _COLUMNS)
    else:
        game = context.session.restore(opened, file)
        context.mail = mail_game
        raise Loaded(game)


async def _choose_password(context: Context, seat: int) -> str | None:
    """Ask for a new password until it is typed the same way twice. Return None if the player cancels."""
    while password := await _ask_password(context, "Play by mail", f"{TEAM_NAMES[seat]}, choose a password:"):
        again = await _ask_password(context, "Play by mail", "Type it once more:")
        if again in (None, password):
            return again
        await context.popups.tell("Play by mail", "The two were not the same.")
    return None


async def _ask_password(context: Context, title: str, prompt: str) -> str | None:
    context.controls.flush()
    return await context.popups.ask_text(title, prompt, "", _MAX_PASSWORD_LENGTH, "", capitals=False, hidden=True)
