"""The host's page, in a real browser."""

import re

import pytest

from tests.retro.cli.archives import scenario, zipped
from tests.retro.web.support import PHONE, Server
from tests.support import cli

pytestmark = pytest.mark.long

HTML = "<img src=x><b>&amp;\"'"


@pytest.fixture(scope="module")
def shared_server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("host"))
    yield server
    server.kill()


@pytest.fixture
def server(shared_server):
    """A server with no tables. One process serves all these tests, since starting it takes longer than most."""
    while listed := tables(shared_server):
        for table in listed:
            shared_server.as_host("DELETE", f"table/{table['id']}/")
    return shared_server


@pytest.fixture
def tab(server, visit):
    return visit(server.host)


def press(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def make(page):
    """Submit the form, and return the new table's card, which gets the focus."""
    page.evaluate("document.activeElement.blur()")
    press(page, "Make the table")
    page.locator("article:focus").wait_for()
    return page.get_by_role("article").first


def refusal(tab):
    press(tab.page, "Make the table")
    text = tab.page.locator("form").get_by_role("alert").inner_text()
    tab.forgive("status of 4")
    return text


def row(card, index):
    return card.get_by_role("listitem").nth(index)


def link(place):
    return place.get_by_role("link", name="Open").get_attribute("href")


def tables(server):
    return server.as_host("GET", "host/tables")["tables"]


def add_table(server, name, players=("human", "human"), **options):
    seats = [{"player": player, "name": ""} for player in players]
    table = {"game": "wargame", "name": name, "scenario": "", "files": {}, "options": options, "seats": seats}
    return server.as_host("POST", "host/tables", table)


def choose_files(page, files):
    page.get_by_label("StratSys").check()
    page.get_by_label("Scenario", exact=True).select_option(label="Files of your own…")
    payloads = [{"name": name, "mimeType": "", "buffer": content} for name, content in files.items()]
    page.get_by_label("Your files").set_input_files(payloads)


def test_one_click_makes_a_table_and_its_link_seats_a_friend(server, tab, visit):
    tab.page.get_by_text("These links work on this computer only").wait_for()
    card = make(tab.page)
    (table,) = tables(server)
    assert [link(row(card, n)) for n in range(3)] == [*(seat["link"] for seat in table["seats"]), table["watch"]]
    assert row(card, 1).get_by_text("Blue").is_visible()
    marked = [row(card, n).get_by_text("to move").is_visible() for n in range(2)]
    assert marked == [seat["to_move"] for seat in table["seats"]]
    row(card, 1).get_by_text("away").wait_for()
    visit(link(row(card, 1)))
    row(card, 1).get_by_text("here").wait_for()


def test_the_form_sends_seats_and_only_the_changed_options(server, tab):
    page = tab.page
    page.get_by_label("Name of seat 1").fill("Ada")
    for game in "Strego", "Board Warfare", "WAR GAME":
        page.get_by_label(game).check()
    page.get_by_label("Scenario", exact=True).select_option(index=0)
    chosen = page.get_by_label("Scenario", exact=True).input_value()
    press(page, "Add a seat")
    page.get_by_label("Player of seat 3").select_option(label="Computer, easy")
    page.get_by_text("Options").click()
    page.get_by_label("Turns", exact=True).fill("7")
    with page.expect_request(lambda request: request.method == "POST") as sent:
        make(page)
    assert sent.value.post_data_json["options"] == {"turns": "7"}
    (table,) = tables(server)
    assert (table["scenario"], table["seats"][0]["name"]) == (chosen, "Ada")
    assert [seat["player"] for seat in table["seats"]] == ["human", "human", "computer:easy"]


def test_a_wrong_option_is_unfolded(server, tab):
    tab.page.get_by_text("Options").click()
    tab.page.get_by_label("Turns", exact=True).fill("0")
    tab.page.get_by_text("Options").click()
    press(tab.page, "Make the table")
    assert tab.page.get_by_label("Turns", exact=True).is_visible()
    assert tables(server) == []


def test_names_stay_text_and_fit_a_phone(server, visit):
    page = visit(server.host, PHONE).page
    page.get_by_label("Table's name").fill(HTML + "W" * 19)
    page.get_by_label("Name of seat 1").fill(HTML)
    card = make(page)
    assert card.get_by_role("heading").inner_text() == HTML + "W" * 19
    assert HTML in row(card, 0).inner_text()
    press(row(card, 0), "Renew link")
    assert HTML in page.get_by_role("dialog").inner_text()
    assert page.locator("b, img[src=x]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize("files", [scenario(), {"MY WAR.ZIP": zipped(scenario("WAR/"))}], ids=["loose", "zip"])
def test_a_scenario_of_ones_own_is_played(files, server, tab, visit):
    choose_files(tab.page, files)
    card = make(tab.page)
    assert card.get_by_text("WAR ·").is_visible()
    visit(link(row(card, 0))).wait_for("Packed")


@pytest.mark.parametrize("name", ["SEA.SCN", "TWO.ZIP/SEA.SCN"])
def test_one_of_several_scenarios_can_be_named(name, tab):
    files = scenario() | scenario(name="SEA.SCN")
    choose_files(tab.page, {"TWO.ZIP": zipped(files)} if "ZIP" in name else files)
    assert "SEA.SCN" in refusal(tab)
    tab.page.get_by_label("Which one").fill(name)
    assert "SEA ·" in make(tab.page).inner_text()


@pytest.mark.parametrize(
    ("content", "cause"), [(b"no scenario\n", "BAD.SCN"), (bytes(2**24 + 1), "16 MB")], ids=["broken", "too large"]
)
def test_a_bad_file_is_refused_and_the_form_is_kept(content, cause, server, tab):
    tab.page.get_by_label("Table's name").fill("Friday")
    choose_files(tab.page, {"BAD.SCN": content})
    message = refusal(tab)
    assert cause in message
    assert str(server.home) not in message
    assert tab.page.get_by_label("Table's name").input_value() == "Friday"
    assert tables(server) == []


@pytest.mark.parametrize("has_clipboard_api", [True, False])
def test_a_link_is_copied(has_clipboard_api, tab):
    page = tab.page
    if not has_clipboard_api:  # As on plain HTTP from another computer.
        page.evaluate("delete Navigator.prototype.clipboard")
    seat = row(make(page), 1)
    press(seat, "Copy link")
    seat.get_by_text("Copied").wait_for()
    page.get_by_label("Scenario", exact=True).select_option(label="Files of your own…")
    page.get_by_label("Which one").press("Control+v")
    assert page.get_by_label("Which one").input_value() == link(seat)


def test_a_seat_is_shown_as_a_code_given_away_and_back_and_renewed(server, tab):
    page = tab.page
    seat, dialog = row(make(page), 1), page.get_by_role("dialog")
    press(seat, "QR code")
    assert dialog.get_by_role("textbox").input_value() == link(seat)
    assert dialog.get_by_role("img").evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    press(dialog, "Close")

    press(seat, "Give to the computer")
    dialog.get_by_label("Level").select_option(label="Computer, hard")
    press(dialog, "Give the seat")
    seat.get_by_role("link").wait_for(state="hidden")
    assert tables(server)[0]["seats"][1]["player"] == "computer:hard"
    press(seat, "Give to a person")
    old = link(seat)

    press(seat, "Renew link")
    press(dialog, "Renew")
    tab.wait_until(lambda: link(seat) != old, "a new link")
    assert link(seat) == tables(server)[0]["seats"][1]["link"]


def test_a_table_is_deleted_only_after_a_yes(server, tab):
    card, dialog = make(tab.page), tab.page.get_by_role("dialog")
    press(card, "Delete")
    with tab.page.expect_response(re.compile("host/tables")):
        tab.page.keyboard.press("Enter")
    assert len(tables(server)) == 1
    press(card, "Delete")
    press(dialog, "Delete")
    tab.page.get_by_text("No table yet").wait_for()
    assert tables(server) == []


def test_a_damaged_table_is_listed_and_can_be_deleted(server, visit):
    (server.home / "tables" / add_table(server, "Damaged")["id"] / "table.json").write_text("{")
    page = visit(server.host).page
    page.get_by_text("it is damaged").wait_for()
    press(page.get_by_role("article"), "Delete")
    press(page.get_by_role("dialog"), "Delete")
    page.get_by_text("No table yet").wait_for()


def test_a_refresh_leaves_the_focus_and_the_form_alone(server, tab):
    page = tab.page
    card = make(page)
    page.get_by_label("Table's name").fill("Half typ")
    button = row(card, 0).get_by_role("button", name="QR code").element_handle()
    button.focus()
    add_table(server, "From elsewhere")
    page.get_by_role("heading", name="From elsewhere").wait_for()
    assert button.evaluate("button => button === document.activeElement")
    assert page.get_by_label("Table's name").input_value() == "Half typ"


def test_a_finished_game_is_downloaded_and_verifies(server, tab, visit, tmp_path):
    visit(add_table(server, "Short", ["computer:easy", "computer:easy"], turns="1")["watch"])
    with tab.page.expect_download() as download:
        press(tab.page, "Download the recording")
    assert download.value.suggested_filename == "Short.rec"
    download.value.save_as(tmp_path / "Short.rec")
    assert cli("verify", tmp_path / "Short.rec").status == 0


def test_older_tables_are_on_a_second_page(server, tab):
    for number in range(51):
        add_table(server, f"Table {number}")
    tab.page.get_by_text("1 to 50 of 51").wait_for()
    press(tab.page, "Older")
    tab.page.get_by_text("51 to 51 of 51").wait_for()
    press(tab.page.get_by_role("article"), "Delete")
    press(tab.page.get_by_role("dialog"), "Delete")
    tab.wait_until(lambda: tab.page.get_by_role("article").count() == 50, "the first page")


def test_it_says_while_the_server_is_gone(serve, visit):
    server = serve()
    tab = visit(server.host)
    make(tab.page)
    server.kill()
    tab.page.get_by_text("The server does not answer").wait_for()
    server.restart()
    tab.page.get_by_text("The server does not answer").wait_for(state="hidden")
    assert tab.page.get_by_role("article").count() == 1
    tab.forgive("net::ERR_")


@pytest.mark.parametrize("key", ["", "#mistyped"])
def test_a_link_without_the_right_key_says_so(key, server, visit):
    tab = visit(server.host.partition("#")[0] + key)
    assert "link" in tab.page.get_by_role("alert").inner_text()
    assert tab.page.get_by_role("button").count() == 0
    tab.forgive("status of 4")
