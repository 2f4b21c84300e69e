"""Each kind of event, as the first release wrote it."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from engine import Froze, Placed
from pi.games.fox.formats import EVENTS as FOX
from pi.games.fox.formats import FoxHeader
from pi.games.heist.formats import EVENTS as HEIST
from pi.games.heist.formats import HeistHeader

STORED = {
    HEIST: [
        '{"event": "froze", "places": {"blue": "A1"}, "fouls": {"pink": "too-far"}, "doubts": {"blue": '
        '[null, "A1", "A2", "path"]}, "crooked": ["B1"], "tried": {"pink": [null, "B2"]}}',
        '{"event": "moved-late", "player": "blue", "to": null}',
        '{"event": "placed", "player": "blue", "place": "A1", "doubts": [null, "A2", "B1", "C3"]}',
        '{"event": "picked", "spot": "A1"}',
        '{"event": "tapped", "spot": null, "caught": ["pink", "blue"], "gnawing": [], "high_five": [], '
        '"on_path": ["grey"], "legacy": false}',
        '{"event": "overruled", "player": "blue", "place": "B2", "doubts": [], "link": ["A1", "B2"]}',
        '{"event": "repicked", "spot": null}',
        '{"event": "signs", "gnawing": ["blue"], "high_five": [], "on_path": []}',
        '{"event": "fouled", "player": "blue", "foul": "stayed"}',
        '{"event": "pardoned", "player": "blue", "place": null, "doubts": []}',
        '{"event": "adjusted", "player": "blue", "score_change": -2, "token_change": 0}',
        '{"event": "linked", "a": "B2", "b": "A1"}',
        '{"event": "handed-over", "gardener": "pink"}',
        '{"event": "undone"}',
    ],
    FOX: [
        '{"event": "dealt", "mission": ["pig", "hen", "cow"]}',
        '{"event": "emptied", "bags": {"Zo\\u00eb": ["hen", "hen"], "Ben": []}}',
        '{"event": "tapped", "bags": {"Ben": ["hen"]}}',
        '{"event": "corrected", "player": "Ben", "bag": ["fox"]}',
        '{"event": "stole", "thief": "Ada", "victim": "Ben", "piece": "hen"}',
        '{"event": "spared", "thief": "Ada"}',
        '{"event": "scored"}',
        '{"event": "adjusted", "player": "Ada", "eggs": -2}',
        '{"event": "undone"}',
    ],
}


def documented(heading):
    """The first two columns of the table under a heading of the formats page."""
    page = (Path(__file__).parents[2] / "docs/formats.md").read_text("utf-8")
    section = page.split(f"### {heading}\n")[1].split("\n#")[0]
    return dict(re.findall(r"^\| `([\w-]+)` \|(.*?)\|", section, re.MULTILINE))


@pytest.mark.parametrize("events", STORED, ids=["heist", "fox"])
def test_every_event_is_written_back_byte_for_byte(events):
    stored = [json.loads(text) for text in STORED[events]]
    assert [json.dumps(events.dump(events.parse(event))) for event in stored] == STORED[events]
    assert {event["event"] for event in stored} == events.kinds.keys()


def test_lists_come_back_as_the_engines_sets_and_tuples_and_unknown_keys_are_passed_over():
    froze = {"places": {}, "fouls": {}, "doubts": {"blue": [None]}, "crooked": ["A1"], "note": 1}
    assert HEIST.parse({"event": "froze", **froze}) == Froze({}, {}, {"blue": frozenset([None])}, ("A1",))
    placed = HEIST.parse({"event": "placed", "player": "blue", "place": None, "doubts": ["A1"]})
    assert placed == Placed("blue", None, frozenset(["A1"]))


@pytest.mark.parametrize(
    "stored",
    [
        {"event": "froze", "places": {}},
        {"event": "tapped", "spot": "A1"},
        {"event": "picked"},
        {"event": "fouled", "player": "blue", "foul": "sneezed"},
        {"event": "adjusted", "player": "blue", "score_change": 2.0, "token_change": 0},
        {"event": "placed", "player": "blue", "place": None, "doubts": None},
    ],
)
def test_an_event_with_a_field_missing_or_of_another_type_is_damaged(stored):
    with pytest.raises(ValueError, match="a damaged event"):
        HEIST.parse(stored)


@pytest.mark.parametrize(("events", "game"), [(HEIST, "Garden Heist"), (FOX, "Master Fox")])
def test_the_formats_page_has_every_event_with_its_fields(events, game):
    rows = documented(f"Events of {game}")
    assert {name: re.findall(r"`(\w+)`:", listed) for name, listed in rows.items()} == {
        name: [field.name for field in fields(kind)] for name, kind in events.kinds.items()
    }


@pytest.mark.parametrize(("header", "game"), [(HeistHeader, "Garden Heist"), (FoxHeader, "Master Fox")])
def test_the_formats_page_has_every_key_of_a_header(header, game):
    assert documented(f"Header of {game}").keys() == header.model_fields.keys()
