"""The site's files in Chromium: bringing them in and out, and storage that is shared, full or forbidden."""

import base64
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from retro.app.opening import open_editor
from retro.bench.site import file_host
from retro.runtime import catalogue
from retro.runtime.driver import Driver
from tests.retro.web.conftest import FLAGS
from tests.retro.web.site_tab import SiteTab
from tests.retro.web.support import LAPTOP

pytestmark = pytest.mark.long

SAVE = Path(__file__).parents[2] / "samples" / "stratsys-2.SAV"
CHESS = "?game=stratsys&scenario=chess1&players=human,human&seed=1"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, data] of files) {
    dataTransfer.items.add(new File([Uint8Array.from(atob(data), (c) => c.charCodeAt(0))], name));
  }
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


class FilesTab(SiteTab):
    """A tab that can work the Files dialog."""

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def show_files(self):
        self.button("Files").click()

    def listed(self, part):
        """Wait until a file whose path has `part` is listed, and return that path."""
        return self.page.locator(".files-name", has_text=part).first.evaluate("name => name.firstChild.data")

    def pick(self, label, files):
        with self.page.expect_file_chooser() as chooser:
            self.button(label).click()
        chooser.value.set_files(files)

    def download(self, label):
        with self.page.expect_download() as download:
            self.button(label).click()
        return download.value.path()

    def delete(self, path):
        self.page.once("dialog", lambda question: question.accept())
        self.button(f"Delete {path}").click()

    def says(self, text):
        self.page.get_by_text(text).locator("visible=true").first.wait_for()

    def start_chess(self):
        self.wait_for("Team 2: Human")
        self.key("Enter")
        self.wait_for("Team 1, select a unit")

    def skip_turn(self, then):
        self.key("s")
        self.key("y")
        self.wait_for(then)

    def save_game(self):
        self.key("v")
        self.wait_for("Name for this game")
        self.key("Enter")


@pytest.fixture(scope="module")
def address(site):
    with file_host(site) as served:
        yield served


@pytest.fixture
def open_tab(browser, address):
    """`open_tab(query)` opens the site in one more tab of the same browser. Its problems fail the test."""
    context, tabs = browser.new_context(**LAPTOP), []

    def start(query=""):
        tabs.append(FilesTab(context, address + query, LAPTOP))
        return tabs[-1]

    yield start
    context.close()
    assert [problem for tab in tabs for problem in tab.problems] == []


def test_a_dropped_standin_is_played_and_outlasts_the_tab(open_tab, shared, tmp_path):
    archive = (shared / "standins" / "STRATA.ZIP").read_bytes()
    tab = open_tab()
    tab.wait_for("Open a file")
    tab.page.evaluate(DROP, [["STRATA.ZIP", base64.b64encode(archive).decode()]])
    for text in ("read rightly?", "Team 1 has 14 units"):
        tab.wait_for(text)
        tab.key("Enter")
    tab.wait_for("Team 1, select a unit")
    tab.skip_turn(then="Round 2")
    tab.page.close()

    tab = open_tab()
    tab.wait_for("Open a file")
    tab.show_files()
    recording = tab.listed("recordings/stratsys-")
    with zipfile.ZipFile(tab.download("Download all")) as everything:
        everything.extractall(tmp_path)
    assert (tmp_path / "retro-wargames" / "files" / "STRATA.ZIP").read_bytes() == archive
    subprocess.run([sys.executable, "-m", "retro", "verify", tmp_path / "retro-wargames" / recording], check=True)
    tab.button(f"Open {recording}").click()
    tab.wait_for("Stand-in A Round 2")


def test_a_desktop_save_opens_and_names_stay_text_and_a_large_file_is_not_stored(open_tab):
    tab = open_tab()
    tab.wait_for("Open a file")
    tab.show_files()
    tab.pick("Open files…", SAVE)
    tab.wait_for("The battle goes on from round 1.")
    tab.show_files()
    assert tab.download("Download stratsys/stratsys-2.SAV").read_bytes() == SAVE.read_bytes()
    files = {"<img src=x>.TXT": b"words", "CD.ISO": bytes(16 * 2**20 + 1)}
    tab.pick("Add files…", [{"name": name, "mimeType": "text/plain", "buffer": data} for name, data in files.items()])
    assert tab.listed("<img") == "files/<img src=x>.TXT"
    tab.says("lasts only until this tab closes")
    tab.delete("stratsys/stratsys-2.SAV")
    tab.says("Deleted")

    tab.page.reload()
    tab.wait_for("Open a file")
    tab.show_files()
    tab.listed("<img")
    listed = tab.page.locator(".files ul").inner_text()
    assert "CD.ISO" not in listed
    assert "stratsys-2.SAV" not in listed


def test_everything_is_downloaded_and_continued_in_another_browser(open_tab, browser, address):
    tab = open_tab(CHESS)
    tab.start_chess()
    tab.skip_turn(then="Team 2, select a unit")
    tab.show_files()
    everything = tab.download("Download all").read_bytes()

    with browser.new_context(**LAPTOP) as context:
        other = FilesTab(context, address, LAPTOP)
        other.launch("StratSys")
        other.wait_for("Naval Conquest")
        other.page.evaluate(DROP, [["retro-wargames.zip", base64.b64encode(everything).decode()]])
        other.says("brought back")
        other.wait_for("CHESS1, round 1")
        other.launch("StratSys", "Continue")
        other.wait_for("Team 2, select a unit")


def test_the_launcher_fetches_a_file_from_the_device(open_tab):
    tab = open_tab()
    tab.launch("Open a file")
    tab.wait_for("From this device...")
    tab.key("Enter")
    tab.pick("Add files…", [{"name": "NOTES.TXT", "mimeType": "text/plain", "buffer": b"words"}])
    tab.listed("NOTES.TXT")
    tab.button("Close").click()
    tab.key("Enter")
    tab.wait_for("Use this folder")
    assert "NOTES.TXT" in tab.text


def test_an_editors_unsaved_work_outlasts_the_tab(open_tab):
    tab = open_tab()
    tab.launch("Strego", "Editor")
    tab.wait_for("Begin a new one")
    tab.key("Enter")
    tab.wait_for("Brush 1")
    tab.click(40, 40)
    other = open_tab()
    other.wait_for("Open a file")
    other.show_files()
    other.listed("strego/RESCUE1.SGM")
    tab.page.close()
    other.page.reload()
    other.wait_for("Open a file")
    other.show_files()

    twin = Driver(open_editor("strego", []))
    twin.click(40, 40)
    [unsaved] = twin._live.runner.session.unsaved()
    assert other.download("Download strego/RESCUE1.SGM").read_bytes() == unsaved.data


def test_two_tabs_keep_each_others_saves_and_recordings(open_tab):
    first = open_tab(CHESS)
    first.start_chess()
    first.show_files()
    recording = first.listed("recordings/")
    first.delete(recording)
    first.says("still being recorded")
    first.button("Close").click()

    second = open_tab(CHESS)
    second.start_chess()
    second.show_files()
    second.delete(recording)
    second.says("Deleted")
    second.listed(recording)
    second.button("Close").click()

    # As if both saved at the same moment: the second does not hear of the first one's save.
    first.page.workers[0].evaluate("() => { BroadcastChannel.prototype.postMessage = () => {}; }")
    first.skip_turn(then="Team 2, select a unit")
    first.save_game()
    first.show_files()
    saved = first.download("Download stratsys/CHESS.SAV").read_bytes()
    second.save_game()
    second.says("Its file is kept as stratsys/CHESS2.SAV")
    assert first.download("Download stratsys/CHESS2.SAV").read_bytes() == saved
    assert first.download("Download stratsys/CHESS.SAV").read_bytes() != saved
    assert first.seen["note"] == ""


def test_full_storage_is_reported_and_caught_up_with_once_there_is_room(open_tab, address):
    tab = open_tab("licences.txt")
    devtools = tab.page.context.new_cdp_session(tab.page)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": address.rstrip("/"), "quotaSize": 1})
    tab.forgive("404")  # A text file has no icon.
    tab.page.goto(address + CHESS)
    tab.says("The browser's storage is full.")
    tab.start_chess()
    tab.skip_turn(then="Team 2, select a unit")
    tab.show_files()
    recording = tab.listed("recordings/")
    tab.says("lasts only until this tab closes")
    played = tab.download(f"Download {recording}").read_bytes()

    devtools.send("Storage.overrideQuotaForOrigin", {"origin": address.rstrip("/")})
    tab.page.locator("p.files-problem").wait_for(state="hidden")
    tab.page.goto(address)
    tab.wait_for("Open a file")
    tab.show_files()
    assert len(tab.download(f"Download {recording}").read_bytes()) >= len(played)
    tab.forgive("404")


def test_forbidden_storage_is_reported_and_play_goes_on(browser, address, tmp_path):
    (tmp_path / "Default").mkdir()
    no_site_data = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (tmp_path / "Default" / "Preferences").write_text(json.dumps(no_site_data))
    launch = browser.browser_type.launch_persistent_context
    with launch(tmp_path, executable_path=shutil.which("chromium"), args=FLAGS, **LAPTOP) as context:
        tab = FilesTab(context, address + CHESS, LAPTOP)
        tab.says("The browser does not let this page store files.")
        tab.start_chess()
        tab.skip_turn(then="Team 2, select a unit")
        tab.save_game()
        tab.show_files()
        assert catalogue.read_save(tab.download("Download stratsys/CHESS.SAV")).game == "stratsys"
        assert tab.problems == []
