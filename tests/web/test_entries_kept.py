"""What the family entered is kept and used: in Chromium, against the real host and libraries."""

import pytest
from playwright.sync_api import expect

from pi.games.fox.sim.demo import add_to_library
from pi.games.heist.library import BoardLibrary
from tests.games.heist.teaching.parent import taught
from tests.web.fox.scripted import ScriptedFoxPi
from tests.web.phone import in_sight, smallest_side
from tests.web.scripted import taught_board
from tests.web.test_family_night import paired_phone, tap

LINES = {2: 9, 3: 10, 4: 11, 5: 12}


@pytest.fixture
def both_games(tmp_path):
    with ScriptedFoxPi(tmp_path, demo=False) as pi:
        yield pi


def last_options(pi):
    return pi.controls.choices()["garden-heist"]["last"]


def test_a_finish_line_that_was_saved_since_the_last_game_is_the_next_ones(pi):
    pi.start(finish_line=5)
    pi.sneak(blue="A1", pink="A4")
    assert last_options(pi)["finish_line"] == 5
    pi.library.rename(pi.board, "Renamed")
    assert last_options(pi)["finish_line"] == 5
    entry = pi.library.entry(pi.board)
    pi.library.revise(entry, entry.name, entry.taps.board, LINES | {3: 30})
    assert last_options(pi)["finish_line"] == 30


def test_the_form_keeps_what_was_typed_and_enter_starts_nothing(both_games, browse, tmp_path):
    BoardLibrary(tmp_path / "boards").save("Kitchen", taught_board(), LINES)
    page = paired_phone(browse, both_games, "/new")
    line = page.get_by_label("Finish line")
    expect(line).to_have_value("10")
    tap(page, "Add a player")
    expect(line).to_have_value("11")
    page.get_by_label("Name of player 1").fill("Mia")
    line.fill("6")
    line.press("Enter")
    tap(page, "Remove player 4")
    page.get_by_label("The Pi: a race").check()
    page.locator("#board").select_option("")
    expect(line).to_have_value("6")

    page.locator("#game").select_option("master-fox")
    page.get_by_placeholder("The oldest").fill("Ada")
    page.keyboard.press("Enter")
    page.keyboard.type("Ben")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.get_by_placeholder("The youngest")).to_have_value("Ben")
    assert both_games.state["game"] is None
    page.locator("#game").select_option("garden-heist")
    expect(line).to_have_value("6")
    tap(page, "Start the game")
    page.wait_for_url("**/play")
    assert (both_games.state["finish_line"], both_games.state["players"][1]["name"]) == (6, "Mia")


def test_the_next_game_has_the_set_that_was_just_imported(both_games, browse):
    old = add_to_library(both_games.camera.table, both_games.sets)
    both_games.controls.start({"game": "master-fox", "players": ["Ada", "Ben"], "set": old})
    both_games.controls.command({"do": "press"})
    both_games.controls.command({"do": "stop"})
    file = {"name": "set.zip", "mimeType": "application/zip", "buffer": both_games.sets.export(old)[1]}
    page = paired_phone(browse, both_games, "/teach/master-fox")
    expect(page.locator("#taught li")).to_have_count(1)
    page.set_input_files("#file", file)
    page.get_by_role("link", name="Go to the game").tap()
    expect(page.locator("#set :checked")).to_have_text("The virtual table (2)")
    expect(page.get_by_placeholder("The oldest")).to_have_value("Ada")


def test_a_refusal_in_a_long_list_is_in_sight_and_costs_no_typing(both_games, browse, tmp_path):
    for number in range(6):
        BoardLibrary(tmp_path / "boards").save(f"Board {number}", taught_board(), LINES)
    page = paired_phone(browse, both_games, "/teach")
    tap(page, "Rename")
    page.locator("#new-name").fill("x" * 41)
    page.keyboard.press("Enter")
    in_sight(page, "[role=alert]")
    expect(page.locator("#new-name")).to_have_value("x" * 41)
    tap(page, "Cancel")
    page.locator("#import").scroll_into_view_if_needed()
    page.set_input_files("#file", {"name": "a.zip", "mimeType": "application/zip", "buffer": b"no zip"})
    in_sight(page, "[role=alert]")


def test_the_names_of_pieces_outlast_a_reload(both_games, browse):
    calibration, client = both_games.camera.table.calibration(), both_games.paired_client()
    for do, photo in {
        "begin": calibration.bare,
        "sheets": calibration.bare,
        "pieces": calibration.pieces,
    }.items():
        both_games.photo = photo
        assert client.post("/api/teach/master-fox", json={"do": do, "count": 4}).status_code == 200
    page = paired_phone(browse, both_games, "/teach/master-fox")
    tap(page, "Piece 3")
    page.locator("#name").fill("Omas Tiere")
    page.reload()
    expect(page.locator("#found button").nth(2)).to_have_text("Hen")
    expect(page.locator("#name")).to_have_value("Omas Tiere")


def test_a_boards_name_and_lines_outlast_a_reload_and_go_into_the_next_game(both_games, browse, tmp_path):
    library, client = BoardLibrary(tmp_path / "boards"), both_games.paired_client()
    ours = library.save("Ours", taught(), LINES)
    seats = [{"colour": colour} for colour in ("blue", "pink", "orange")]
    both_games.controls.start({"board": None, "players": seats})
    both_games.controls.command({"do": "press"})
    both_games.controls.command({"do": "stop"})
    client.post("/api/teach", json={"do": "reopen", "board": ours})
    page = paired_phone(browse, both_games, "/teach")
    page.set_viewport_size({"width": 320, "height": 568})
    expect(page.locator(".teach-mark").first).to_be_visible()
    assert smallest_side(page, ".teach-mark") >= 44
    in_sight(page, "#onward")
    page.get_by_label("I have compared").tap()
    tap(page, "Next")
    page.get_by_label("3 players").fill("7")
    page.keyboard.press("Enter")
    page.get_by_label("Name of the board").fill("Omas Garten")
    page.reload()
    expect(page.get_by_label("Name of the board")).to_have_value("Omas Garten")
    tap(page, "Save the board")
    page.get_by_role("link", name="Go to the game").tap()
    expect(page.locator("#board :checked")).to_have_text("Omas Garten")
    expect(page.get_by_label("Finish line")).to_have_value("7")
