"""Odd names, damaged games and wrong addresses, through the real host's routes."""

import sqlite3
from contextlib import closing

import pytest

from pi.doctor.computer import examine_storage
from tests.web.fox.scripted import ScriptedFoxPi
from tests.web.scripted import SEATS, ScriptedPi

FAMILY = "👨\u200d👩\u200d👧\u200d👦"
NAMES = {
    FAMILY * 4: FAMILY * 4,
    "\U0001fae9 Mo": "\U0001fae9 Mo",
    "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627": None,  # Alireza, in Persian
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f": None,
    "Zoe\u0308": "Zoë",
    "\u202a Mia\u00a0 Lou\u202c\n": "Mia Lou",
}


@pytest.fixture(scope="module")
def both_games(tmp_path_factory):
    with ScriptedFoxPi(tmp_path_factory.mktemp("names")) as pi:
        yield pi.paired_client()


def start(client, game, *names):
    seats = [{"colour": colour, "name": name} for colour, name in zip(("blue", "pink"), names, strict=True)]
    options = {"players": names} if game == "master-fox" else {"players": seats, "board": None}
    return client.post("/api/start", json={"game": game, **options})


@pytest.mark.parametrize("game", ["garden-heist", "master-fox"])
def test_both_games_have_one_rule_for_names(both_games, game):
    for typed, kept in NAMES.items():
        assert start(both_games, game, typed, "Ben").status_code == 204
        assert both_games.get("/api/state").json["players"][0]["name"] == (kept or typed)
    for typed in ("x" * 21, "a\0b", "\ud83d", "e" + "\u0301" * 300):
        assert "at most 20 letters" in start(both_games, game, typed, "Ben").json["error"]
    assert "same name" in start(both_games, game, "Zoë", "zoe\u0308\u200b").json["error"]


def test_a_board_is_named_by_the_same_rule(pi):
    for typed, kept in NAMES.items():
        pi.library.rename(pi.board, typed)
        assert pi.library.entry(pi.board).name == (kept or typed)


@pytest.mark.parametrize(
    "rot",
    [
        "UPDATE events SET event = replace(event, 'froze', 'fr' || x'ff' || 'ze') WHERE game = 2",
        "UPDATE events SET event = replace(event, 'A1', 'Z9') WHERE game = 2",
        "DELETE FROM events WHERE game = 2 AND number = 0",
        "UPDATE games SET header = replace(header, 'Mia', 'M' || x'ff') WHERE id = 2",
        "UPDATE games SET photos = '{' || x'ff' WHERE id = 2",
        "UPDATE games SET started = 'yesterday' WHERE id = 2",
    ],
)
def test_a_damaged_game_is_reported_and_costs_no_other(tmp_path, rot):
    with ScriptedPi(tmp_path) as pi:
        for _ in range(2):
            pi.places.update(blue=None, pink=None)
            pi.start()
            pi.round("D1", blue="A1", pink="A4")
    with closing(sqlite3.connect(tmp_path / "journal.sqlite")) as db, db:
        db.execute(rot)
    assert examine_storage(tmp_path).key == ("storage" if "Z9" in rot else "storage-damaged-games")
    with ScriptedPi(tmp_path) as pi:
        client = pi.paired_client()
        listed = client.get("/api/games").json
        assert [[game["id"] for game in listed[kind]] for kind in ("games", "damaged")] == [[1], [2]]
        assert "damaged" in client.get("/api/games/2").json["error"]
        assert client.get("/api/choices").status_code == client.get("/api/games.csv").status_code == 200
        assert client.post("/api/start", json={"board": None, "players": SEATS}).status_code == 204
        for game in (1, 2):
            assert client.post(f"/api/games/{game}/delete", json={}).status_code == 204
        assert client.get("/api/games").json["damaged"] == []


def test_a_wrong_address_is_a_page_for_a_browser_and_json_for_a_script(client):
    page = client.get("/paly", headers={"Accept": "text/html,*/*;q=0.8"})
    assert (page.status_code, page.mimetype) == (404, "text/html")
    assert "<h2>There is nothing at that address.</h2>" in page.text
    assert client.get("/paly", headers={"Accept": "*/*"}).json == {
        "error": "There is nothing at that address."
    }
