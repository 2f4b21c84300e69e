"""Games begin, end, resume and are remembered, with no camera and a real journal."""

import csv
import io
import json

import pytest

from pi.games.heist.game import HeistGame
from pi.host.archive import Archive
from pi.host.host import Host
from pi.referee.calls import CallLog
from pi.referee.inputs import Button
from pi.storage.files import StorageError
from pi.words import RefusalError
from tests.games.fox.scripted import ScriptedTable

SEATS = [{"colour": "blue", "name": " =Mia "}, {"colour": "pink", "name": "Zoë"}]
START_OPTIONS = {"board": None, "players": SEATS, "first_gardener": "pink", "finish_line": 2}


def switch_on(journal, start_options=None, **parts):
    host = Host(journal, [HeistGame()], CallLog(), **parts)
    host.open(start_options and HeistGame().configure(start_options))
    wait(host, 1)
    return host


def wait(host, seconds):
    for _ in range(round(seconds * 10)):
        host.handle(None, host.now + 0.1)


def push(host, seconds=0.1):
    while host.now < host.call_log.quiet_at:
        wait(host, 0.5)
    host.handle(Button(True), host.now)
    wait(host, seconds)
    host.handle(Button(False), host.now)
    wait(host, 1)


def play(host, **result):
    push(host)
    wait(host, 3)
    host.command({"do": "result", **result})


def test_a_pi_with_no_game_welcomes_and_a_press_tells_its_address(journal):
    greetings = []
    host = switch_on(journal, greet=greetings.append)
    push(host)
    assert (host.state().phase, greetings) == ("welcome", [host])
    with pytest.raises(RefusalError):
        host.command({"do": "undo"})


def test_the_button_alone_starts_the_same_game_again_now_and_after_a_restart(journal):
    host = switch_on(journal, START_OPTIONS)
    play(host, on_path=["blue"])
    for again in (host, switch_on(journal)):
        push(again)
        state = again.state().as_json(again.now)
        assert (state["phase"], state["gardener"], state["players"][1]["name"]) == ("ready", "pink", "=Mia")


@pytest.mark.parametrize(("seconds", "tokens"), [(0.1, 1), (1.5, 0)])
def test_an_unfinished_game_is_offered_and_beginning_anew_loses_nothing(journal, seconds, tokens):
    play(switch_on(journal, START_OPTIONS), gnawing=["blue"])
    host = switch_on(journal)
    push(host, seconds)
    assert host.state().details["players"][1]["tokens"] == tokens
    play(host)
    assert sum(len(game.events) for game in journal.games()) == 4


def full(*_):
    raise StorageError("journal", "the disk is full")


def test_events_that_could_not_be_saved_go_in_with_the_next(journal, monkeypatch):
    host = switch_on(journal, START_OPTIONS)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "begin", full)
        play(host, gnawing=["blue"])
    play(host, gnawing=["blue"])
    assert switch_on(journal).referee.game.tokens["blue"] == 2


def test_the_end_of_a_game_that_could_not_be_saved_goes_in_when_the_table_is_cleared(journal, monkeypatch):
    host = switch_on(journal, START_OPTIONS)
    with monkeypatch.context() as patch:
        patch.setattr(journal, "append", full)
        play(host, on_path=["blue"])
    host.stop()
    assert Archive(journal, host.games).games()["games"][0]["winners"] == ["=Mia"]


def test_a_game_resumes_though_the_picture_of_its_start_has_rotted(journal):
    game = journal.begin(HeistGame().configure(START_OPTIONS).header, {}, b"\xff\xd8 rot")
    journal.append(game, 0, [{"event": "adjusted", "player": "blue", "score_change": 1, "token_change": 0}])
    assert switch_on(journal).referee.game.scores["blue"] == 1


def test_the_list_of_games_tells_each_again_only_when_it_has_gone_on(journal):
    told = []

    class CountingGame(HeistGame):
        def summary(self, header, events):
            told.append(len(events))
            return super().summary(header, events)

    journal.begin(["not", "a", "header"], {}, None)
    host, archive = switch_on(journal, START_OPTIONS), Archive(journal, {"garden-heist": CountingGame()})
    play(host, gnawing=["blue"])
    assert archive.games() == archive.games()
    assert archive.last("master-fox") is None
    play(host, on_path=["blue"])
    assert [game["finished"] for game in archive.games()["games"]] == [True]
    assert told == [2, 4]


def test_switching_off_takes_a_long_hold_and_a_yes(journal):
    off = []
    host = switch_on(journal, START_OPTIONS, switch_off=off.append)
    push(host, 7)
    push(host, 1.5)
    push(host)
    assert (off, host.state().phase) == ([], "chant")
    push(host, 7)
    push(host)
    assert off == [host]


@pytest.mark.parametrize(
    "change",
    [
        {"players": SEATS[:1]},
        {"players": [SEATS[0], {"colour": "pink", "name": "=mia"}]},
        {"players": [SEATS[0], {"colour": "pink", "name": "x" * 21}]},
        {"players": [SEATS[0], {"colour": "pink", "name": "a\0b"}]},
        {"players": [SEATS[0], {"colour": "green"}], "first_gardener": None},
        {"first_gardener": "orange"},
        {"chant_seconds": float("nan")},
        {"variants": ["low-five"]},
        {"surprize": True},
    ],
)
def test_impossible_start_options_are_refused(change):
    with pytest.raises(RefusalError):
        HeistGame().configure(START_OPTIONS | change)


def test_past_games_are_listed_exported_and_deleted(journal):
    host = switch_on(journal, START_OPTIONS)
    play(host, on_path=["blue"])
    push(host)
    play(host, gnawing=["blue"])
    archive = Archive(journal, host.games)
    unfinished, finished = archive.games()["games"]
    assert archive.games()["wins"] == [{"name": "=Mia", "wins": 1}, {"name": "Zoë", "wins": 0}]
    assert [len(archive.game(game["id"])["shifts"]) for game in (unfinished, finished)] == [0, 1]
    rows = list(csv.DictReader(io.StringIO(archive.as_csv().decode("utf-8-sig"))))
    assert [(row["player"], row["score"], row["won"]) for row in rows[2:]] == [
        ("Zoë", "0", "0"),
        ("'=Mia", "3", "1"),
    ]
    assert HeistGame().choices(archive.last("garden-heist"))["last"]["first_gardener"] == "pink"
    assert journal.delete(finished["id"])
    assert [game["id"] for game in json.loads(archive.as_json())["games"]] == [unfinished["id"]]
    with pytest.raises(RefusalError):
        archive.game(10**30)


def test_a_pi_is_between_rounds_until_a_chant_starts(journal):
    assert switch_on(journal).between_rounds
    host = switch_on(journal, START_OPTIONS)
    assert host.between_rounds
    push(host)
    assert not host.between_rounds


def test_so_is_master_fox_until_its_mission_is_dealt(tmp_path):
    with ScriptedTable(tmp_path) as table:
        assert table.host.between_rounds
        table.stop()
        assert not table.host.between_rounds
