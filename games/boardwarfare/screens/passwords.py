"""The screens of play by mail: starting a game, passwords, the lock (BW-142 to BW-145)."""

from formats import mail
from formats.mail import Letter
from games.boardwarfare.post import Post, Refusal
from games.boardwarfare.rules.state import TEAM_NAMES, TEAMS, enemy_of
from games.boardwarfare.screens.kit import Kit
from retro.rules.players import HUMAN
from retro.sdk.session import Loaded

PEOPLE = (HUMAN,) * len(TEAMS)
_LONGEST, _COLUMNS = 40, 56
_HOW = """\
Choose a password, buy your army, then save and send the file. Red restores it, does the same and sends it back. \
After that, each of you plays a turn, saves, and sends the file.

Each file can be restored once. A password that is forgotten cannot be found again."""
_AGAIN = """\
This file has been restored before. Restoring it again locks the game, until your opponent unlocks it.

Autosave goes on from where you left off, and locks nothing."""


async def new_game(kit: Kit) -> None:
    """Raises `Loaded`, unless Blue thinks better of it."""
    session = kit.session
    if await kit.popups.choose("Play by mail", _HOW, [("OK", "O"), ("Cancel", "C")], _COLUMNS):
        return
    session.stop_recording()
    if password := await _choose(kit, TEAMS[0]):
        post = Post.begin(session, password)
        session.players = PEOPLE
        raise kit.take(Loaded(session.new_game(post.secret_seed(), options=kit.preferences.rules), PEOPLE), post)


async def open_letter(kit: Kit, data: bytes, name: str) -> None:
    """Raises `Loaded` or `BadFile`, or returns if the game stays shut."""
    kit.session.stop_recording()
    letter = mail.parse(data, name)
    post = Post(kit.session, letter.envelope.match)
    post.check(letter.envelope, name)
    if post.opened_before(letter.envelope) and not post.is_locked(letter.envelope.reader):
        choices = [("Autosave", "A"), ("Restore", "R"), ("Cancel", "C")]
        choice = await kit.popups.choose("Restored before", _AGAIN, choices, _COLUMNS)
        if choice == 2:
            return
        letter = letter if choice else post.autosaved()
    await _unseal(kit, post, letter, name)


async def open_autosave(kit: Kit, match: str) -> None:
    post = Post(kit.session, match)
    await _unseal(kit, post, post.autosaved(), match)


async def _unseal(kit: Kit, post: Post, letter: Letter, name: str) -> None:
    reader = letter.envelope.reader
    if reader > len(letter.envelope.seats):
        password = await _choose(kit, reader)
    else:
        password = await _ask(kit, f"Game {post.match}", f"{TEAM_NAMES[reader]}'s password:")
    if not password:
        return
    opened = post.open(letter, name, password)
    if opened is Refusal.WRONG_PASSWORD:
        await kit.popups.tell("Not restored", "That is not the password.")
    elif opened is Refusal.LOCKED:
        you, other = TEAM_NAMES[reader], TEAM_NAMES[enemy_of(reader)]
        text = (
            f"The game is locked, because a file was restored twice. Only {other} can unlock it.\n\n"
            f"Ask {other} to restore the file last sent to you, to type {other}'s own password when asked for {you}'s, "
            "and then to save and send it again."
        )
        await kit.popups.tell("Locked", text, _COLUMNS)
    else:
        raise kit.take(Loaded(kit.session.open(opened, name).game, PEOPLE), post)


async def _choose(kit: Kit, seat: int) -> str | None:
    while password := await _ask(kit, "Play by mail", f"{TEAM_NAMES[seat]}, choose a password:"):
        again = await _ask(kit, "Play by mail", "Type it once more:")
        if again in (None, password):
            return again
        await kit.popups.tell("Play by mail", "The two were not the same.")
    return None


async def _ask(kit: Kit, title: str, prompt: str) -> str | None:
    kit.controls.flush()
    return await kit.popups.ask_text(title, prompt, "", _LONGEST, "", capitals=False, hidden=True)
