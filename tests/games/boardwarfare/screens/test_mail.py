"""Play by mail between two homes, through the screens."""

import io
import itertools
import shutil
import zlib

import msgspec
import pytest
import xxhash

import retro
from formats import container, mail
from formats.errors import BadFile
from retro.recording.file import Recording
from retro.rules import saves
from retro.rules.report_line import LineKind, ReportLine, SeatLog
from retro.runtime import runner
from retro.verify.compare import verify
from tests.support import ROOT, cli

BLUE_WORD, RED_WORD = "Kingfisher 7", "täubchen!"
OPTIONS = {"skill": "rookie", "speed": "instant", "nodemo": True}


@pytest.fixture(autouse=True)
def seeded(monkeypatch):
    counter = itertools.count()
    monkeypatch.setattr(runner.secrets, "token_bytes", lambda n: xxhash.xxh3_128_digest(b"%d" % next(counter))[:n])


class Player:
    def __init__(self, folder, password, monkeypatch):
        self.home, self.password, self._monkeypatch = folder, password, monkeypatch
        self.inbox = folder / "Downloads" / "savegame.01"
        self.inbox.parent.mkdir(parents=True)
        self.outbox = folder / "boardwarfare" / "savegame.01"
        self._runs = itertools.count()

    def boot(self, file=None, **options):
        self._monkeypatch.setenv("RETRO_HOME", str(self.home))
        self.record = self.home / f"{next(self._runs)}.rec"
        self.pc = retro.boot("boardwarfare", file, seed=1, options=OPTIONS | options, record=self.record)
        return self.pc

    @property
    def game(self):
        return self.pc._live.runner.game

    def enter(self, *lines):
        for line in lines:
            self.pc.type(line)
            self.pc.key("Enter")

    def receive(self, password=None):
        self.boot(self.inbox)
        self.enter(password or self.password)

    def shows(self, text):
        return text in " ".join(self.pc.text())

    def buy(self):
        self.pc.click("Suggest an army")
        self.pc.click("Done")

    def pass_turn(self):
        if self.shows("Watch what"):
            self.pc.click("Watch")
        for _ in range(8):
            if not self.shows("Your turn is over"):
                self.pc.key("n" if self.shows("change any attack") else "x")
        self.pc.expect("Your turn is over")

    def send(self, other):
        self.pc.click("Save")
        self.pc.key("Enter")
        assert str(self.outbox) in "".join(self.pc.text())
        self.pc.click("OK")
        shutil.copy(self.outbox, other.inbox)

    def files(self):
        return {path: path.read_bytes() for path in self.home.rglob("*") if path.is_file() and path.suffix != ".rec"}


@pytest.fixture
def players(tmp_path, monkeypatch):
    """Return Blue and Red once both have joined, and Blue has been sent the file for turn 1."""
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    return joined(tmp_path, monkeypatch)


def joined(tmp_path, monkeypatch, **options):
    blue, red = Player(tmp_path / "blue", BLUE_WORD, monkeypatch), Player(tmp_path / "red", RED_WORD, monkeypatch)
    blue.boot(**options).click("Passwords")
    blue.pc.click("New Game")
    blue.pc.click("OK")
    blue.enter(BLUE_WORD, BLUE_WORD)
    blue.buy()
    blue.send(red)
    red.boot(red.inbox).expect("Red, choose a password")
    red.enter(RED_WORD, RED_WORD)
    red.buy()
    red.send(blue)
    return blue, red


def with_chunks_unpacked(data):
    """Return a file, followed by what its chunks unpack to."""
    if kind := container.kind_of(data):
        return data + b"".join(chunk.data for chunk in container.chunks(io.BytesIO(data), "", kind))
    return data


@pytest.mark.long
@pytest.mark.rule("BW-141", "BW-142", "BW-143", "BW-144", "BW-145", "BW-146")
def test_three_turns_with_a_lock_and_an_unlock(tmp_path, monkeypatch):
    blue, red = joined(tmp_path, monkeypatch)
    for turn in (1, 2, 3):
        for player, other in ((blue, red), (red, blue)):
            player.receive()
            if (turn, player) == (2, red):
                red.boot(red.inbox).expect("has been restored before")
                red.pc.key("r")
                red.enter(RED_WORD)
                red.pc.expect("The game is locked")
                red.boot().key("a")
                red.enter("", RED_WORD)
                red.pc.expect("The game is locked")
                blue.boot().key("r")
                blue.pc.expect("Red's password")
                blue.enter(BLUE_WORD)
                blue.pc.expect("This unlocks the game")
                blue.send(red)
                red.receive()
            assert (player.game.round, player.game.to_move) == (turn, 1 if player is blue else 2)
            player.pass_turn()
            player.send(other)
    assert red.game.round == 4
    left = [path for path in tmp_path.rglob("*") if path.is_file()]
    recordings = [path for path in left if path.suffix == ".rec"]
    assert len(recordings) == 3
    assert all(verify(path).ok for path in recordings)
    for path in left:
        data = with_chunks_unpacked(path.read_bytes())
        for word, encoding in itertools.product((BLUE_WORD, RED_WORD), ("utf-8", "utf-16-le", "cp437")):
            assert word.encode(encoding) not in data
        assert b"terrain" not in data
    # A recording stores keys one by one, so a search for the word would miss it.
    typed = [
        i.typed for path in recordings for m in Recording(path).records() for i in m.inputs if getattr(i, "typed", None)
    ]
    assert typed == []


@pytest.mark.rule("BW-143")
def test_a_wrong_password_shows_and_changes_nothing(players):
    blue, _ = players
    before = blue.files()
    blue.boot(blue.inbox).type("secret")
    assert "******" in blue.pc.text()
    blue.pc.key("Enter")
    blue.pc.expect("That is not the password.")
    blue.pc.click("OK")
    blue.pc.click("Save")
    blue.pc.expect("No game is being played.")
    assert (blue.game, blue.files()) == (None, before)
    blue.receive()
    blue.pc.expect("Blue's first turn")


@pytest.mark.rule("BW-146")
@pytest.mark.parametrize("way_back", ["the file again", "the menu"])
def test_after_a_crash_the_turn_goes_on_from_the_autosave(players, way_back):
    blue, red = players
    blue.receive()
    blue.pc.key("x")
    reached = blue.game.state_hash()
    assert blue.pc._live.keep() == []
    for _ in range(2):
        if way_back == "the menu":
            blue.boot().expect("goes on from Autosaves")
            blue.pc.click("Autosaves")
        else:
            blue.boot(blue.inbox)
        blue.enter("", BLUE_WORD)
        assert blue.game.state_hash() == reached
    blue.pass_turn()
    blue.send(red)
    red.receive()
    assert red.game.to_move == 2


@pytest.mark.rule("BW-140", "BW-143", "BW-144")
def test_a_save_in_mid_turn_wants_the_password_and_is_restored_once(players):
    blue, _ = players
    blue.receive()
    blue.pc.type("m2s")
    blue.enter("Halfway")
    blue.boot().type("2r")
    blue.enter(BLUE_WORD)
    blue.pc.expect("Blue's first turn")
    blue.boot().type("2rr")
    blue.enter(BLUE_WORD)
    blue.pc.expect("The game is locked")


def refused(player, data):
    before = player.files()
    (file := player.home.parent / "savegame.01").write_bytes(data)
    with pytest.raises(retro.BadFile) as refusal:
        player.boot(file)
    assert player.files() == before
    assert refusal.value.file == str(file)
    return refusal.value.cause


@pytest.mark.rule("BW-144")
def test_a_file_that_is_cut_or_changed_is_refused(players):
    blue, _ = players
    data = blue.inbox.read_bytes()
    for length in (0, 3, 9, 15, 100, len(data) - 1):
        assert "cut short" in refused(blue, data[:length])
    for at in (0, 5, 11, 200, len(data) - 1):
        assert "damaged" in refused(blue, data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :])
    assert "original game's" in refused(blue, zlib.compress(bytes(range(256))))


@pytest.mark.rule("BW-144")
@pytest.mark.parametrize("part", ["sealed", "serial"])
def test_a_change_with_a_mended_checksum_is_found_by_the_seal(players, part):
    blue, _ = players
    letter = mail.parse(blue.inbox.read_bytes(), "")
    change = msgspec.structs.replace
    if part == "sealed":
        letter = change(letter, sealed=letter.sealed[::-1])
    else:
        letter = change(letter, envelope=change(letter.envelope, serial=bytes(16)))
    blue.inbox.write_bytes(container.pack(container.MAIL, letter))
    before = blue.files()
    blue.receive()
    blue.pc.expect("it was altered after it was saved")
    assert (blue.game, blue.files()) == (None, before)


def test_a_turn_of_another_game_or_an_old_one_is_refused(players, tmp_path, monkeypatch):
    blue, red = players
    stranger, _ = joined(tmp_path / "others", monkeypatch)
    assert "belongs to another game" in refused(blue, stranger.inbox.read_bytes())
    assert "stratsys, not of boardwarfare" in refused(blue, (ROOT / "tests/samples/stratsys-1.SAV").read_bytes())
    blue.receive()
    blue.pc.type("m2s")
    blue.pc.key("Enter")
    blue.pc.type("1m")
    blue.pass_turn()
    blue.send(red)
    assert "an old turn" in refused(blue, blue.outbox.with_suffix(".02").read_bytes())


@pytest.mark.rule("BW-145")
def test_unlocking_also_lets_a_player_move_to_another_computer(players):
    blue, red = players
    shutil.rmtree(blue.home / "boardwarfare")
    assert "ask your opponent to unlock it" in refused(blue, blue.inbox.read_bytes())
    red.boot().key("r")
    red.enter(RED_WORD)
    red.send(blue)
    blue.receive()
    blue.pc.expect("Blue's first turn")


@pytest.mark.rule("BW-35", "BW-143")
def test_the_end_goes_by_mail_too(tmp_path, monkeypatch):
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    blue, red = joined(tmp_path, monkeypatch, turns=1)
    for player, other in ((blue, red), (red, blue)):
        player.receive()
        player.pass_turn()
        player.send(other)
    blue.receive()
    blue.pc.key("n")
    blue.pc.expect("The score decides")
    blue.pc.key("Enter")
    blue.send(red)
    red.receive()
    red.pc.expect("The score decides")
    red.pc.key("Enter")
    red.pc.expect("Your turn is over", False)


def test_inspect_reads_the_envelope_alone(players):
    status, out, _ = cli("inspect", players[0].inbox)
    assert status == 0
    assert "saved by seat 2 for seat 1" in out


@pytest.mark.rule("BW-147")
def test_a_turn_brings_its_moves_along(tmp_path, monkeypatch):
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    blue, red = joined(tmp_path, monkeypatch, sight="off")
    blue.receive()
    before = blue.game.state.units
    for key in ("n", "Up", "Up", "Right", "Right", "Enter"):
        blue.pc.key(key)
    assert {unit.hex for unit in blue.game.state.units} != {unit.hex for unit in before}
    blue.pass_turn()
    blue.send(red)
    red.receive()
    red.pc.expect("Blue's turn 1 again")
    red.pc.click("Watch")
    red.pc.expect("Red's first turn")


def test_the_samples_of_a_turn_and_its_ledger_open(tmp_path, monkeypatch):
    blue = Player(tmp_path, BLUE_WORD, monkeypatch)
    shutil.copy(ROOT / "tests/samples/boardwarfare-mail-1.01", blue.inbox)
    match = mail.parse(blue.inbox.read_bytes(), "").envelope.match
    (folder := tmp_path / "boardwarfare" / "mail").mkdir(parents=True)
    shutil.copy(ROOT / "tests/samples/boardwarfare-ledger-1.DAT", folder / f"{match}.DAT")
    shutil.copy(ROOT / "tests/samples/boardwarfare-GAMEDESC-1.DAT", folder.with_name("GAMEDESC.DAT"))
    blue.outbox.touch()
    blue.boot().expect(f"By mail: {match}")
    blue.receive()
    blue.pc.expect("Blue's first turn")


def logs_in(path, password):
    """Return the logs that a password opens in a letter, as they are stored."""
    letter = mail.parse(path.read_bytes(), "")
    key = next(filter(None, (mail.Key.of(seat, password) for seat in letter.envelope.seats)))
    return key, saves.unpack(key.open(letter, ""), "").logs


@pytest.mark.long
@pytest.mark.rule("BW-60", "BW-171", "BW-172")
def test_a_log_travels_sealed_and_a_resignation_arrives(players):
    blue, red = players
    secret = ReportLine(LineKind.SEEN, "Only Blue saw this", (5,))
    blue.receive()
    reports = blue.pc._live.runner.session.match.reports
    reports._logs = (SeatLog((secret,)), reports.log(2))
    blue.pass_turn()
    blue.send(red)
    key, logs = logs_in(red.inbox, RED_WORD)
    assert b"Only Blue" not in msgspec.msgpack.encode(logs)
    with pytest.raises(BadFile, match="your log"):
        key.open_private(logs[0].lines[0].sealed, "")
    red.receive()
    if red.shows("Watch what"):
        red.pc.click("Skip")
    red.pc.key("l")
    assert not red.shows("Only Blue")
    red.pc.key("Esc")
    red.pass_turn()
    red.send(blue)
    blue.receive()
    assert blue.pc._live.runner.session.log(1).lines[0] == secret
    if blue.shows("Watch what"):
        blue.pc.click("Skip")
    blue.pc.type("iy")
    assert not blue.shows("Rematch")
    blue.pc.click("Menu")
    blue.send(red)
    red.receive()
    if red.shows("Watch what"):
        red.pc.click("Skip")
    red.pc.expect("Blue resigned in turn 2.")


@pytest.mark.long
@pytest.mark.rule("BW-170")
def test_a_letter_has_only_the_actions_that_stand(tmp_path, monkeypatch):
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    blue, red = joined(tmp_path, monkeypatch, sight="off")
    blue.receive()
    before = blue.game.state_hash()
    blue.pc.type("a")
    for key in ("Right", "Right", "Right", "Right", "Right", "Enter"):
        blue.pc.key(key)
    assert blue.game.state_hash() != before
    blue.pc.key("u")
    assert blue.game.state_hash() == before
    blue.pc.key("Esc")
    blue.pass_turn()
    blue.send(red)
    red.receive()
    assert red.pc._live.runner.session.snapshot().trail[0].lines == ["done"] * 4


@pytest.mark.long
@pytest.mark.rule("BW-165")
def test_a_letter_opens_on_either_screen(tmp_path, monkeypatch):
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    # Blue began on the large screen, and Red has answered on the small one.
    blue, _ = joined(tmp_path, monkeypatch, screen="svga")
    blue.boot(blue.inbox, screen="svga")
    blue.enter(BLUE_WORD)
    blue.pc.expect("Turn 1")
    assert blue.pc.frame().shape == (768, 1024)


def test_a_letter_that_names_a_bot_does_not_load_it(tmp_path, monkeypatch):
    bot, loaded = tmp_path / "bot.py", tmp_path / "loaded"
    bot.write_text(f"open({str(loaded)!r}, 'w').close()\nclass Bot: ...\n")
    pack = saves.pack
    monkeypatch.setattr(saves, "pack", lambda save: pack(msgspec.structs.replace(save, players=(f"bot:{bot}",) * 2)))
    monkeypatch.setitem(mail._SCRYPT, "n", 16)
    blue, _ = joined(tmp_path, monkeypatch)
    blue.receive()
    assert blue.game.origin.players == (f"bot:{bot}",) * 2
    assert blue.pc._live.runner.session.players == ("human", "human")
    assert not loaded.exists()
