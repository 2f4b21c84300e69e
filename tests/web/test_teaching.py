"""The common teaching routes, with a game that the shared code has never heard of."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from pi.teaching import Teaching, command
from tests.free_table import FreeTable
from tests.web.fakes import AlwaysPaired, FakeTally, english
from web.app import create_app
from web.teaching import teaching_blueprint

API = "/api/teach/dice"


class DiceTeaching(Teaching):
    path, kind, stale = "/teach/dice", "die", "teach-stale"

    @command
    def count(self, sides: int):
        self.at("count").sides = sides
        self.wizard.step = "done"

    def described(self):
        return vars(self.wizard) if self.wizard else {}

    def views(self):
        return {"<int:side>.png": self.side_png}

    def side_png(self, side):
        return bytes(side)

    def new_wizard(self):
        return SimpleNamespace(step="count")

    def check(self, taught):
        """Any die will do."""


@pytest.fixture
def library():
    return Mock()


@pytest.fixture
def client(library):
    routes = teaching_blueprint("dice", DiceTeaching(library, FreeTable()))
    return create_app(FakeTally(), words=english, pairing=AlwaysPaired(), blueprints=[routes]).test_client()


def test_a_game_has_its_own_commands_and_a_double_tap_is_refused(client):
    client.post(API, json={"do": "begin"})
    first, second = (client.post(API, json={"do": "count", "sides": n, "unknown": 1}) for n in (6, 8))
    assert first.json == client.get(API).json
    assert (first.json["step"], first.json["sides"]) == ("done", 6)
    assert (second.status_code, "moved on" in second.json["error"]) == (400, True)
    assert client.post(API, json={"do": "abandon"}).json.get("step") is None


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"do": ["count"]}, "do"),
        ({"do": "state"}, "do"),
        ({"do": "count", "sides": "6"}, "sides"),
        ({"do": "delete", "board": "x"}, "die"),
        ({"do": "rename", "die": "x"}, "name"),
    ],
)
def test_a_bad_field_is_named(client, body, field):
    answer = client.post(API, json=body)
    assert (answer.status_code, f"“{field}” is missing" in answer.json["error"]) == (400, True)


def test_its_library_and_pictures_go_by_its_own_words(client, library):
    client.post(API, json={"do": "rename", "die": "x", "name": "Red"})
    library.rename.assert_called_once_with("x", "Red")
    library.export.return_value = "Red die", b"zip"
    assert "Red-die.zip" in client.get(f"{API}/dies/x.zip").headers["Content-Disposition"]
    picture = client.get(f"{API}/3.png")
    assert (picture.mimetype, picture.data) == ("image/png", bytes(3))
