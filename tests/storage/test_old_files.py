"""What an earlier release stored must open, whole. Never edit these files: add a folder for a new version.

The photos in the two zip files are rendered from the virtual tables.
"""

import json
import shutil
import sqlite3
import zipfile
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from engine import PIECES, ROBOT, Board, Game, Mode, Setup
from pi.cli import main
from pi.devices.config import load_config
from pi.games import load_games
from pi.games.fox.library import SetLibrary
from pi.games.fox.teaching import FoxTeaching
from pi.games.heist.library import BoardLibrary
from pi.games.heist.teaching import HeistTeaching
from pi.host.archive import Archive
from pi.host.host import Host
from pi.host.pairing import Pairing
from pi.referee.calls import CallLog
from pi.storage.journal import Journal
from pi.storage.settings import SettingsFile
from tests.free_table import FreeTable

VERSION_1 = Path(__file__).with_name("version-1")


@pytest.fixture
def old(tmp_path):
    return shutil.copytree(VERSION_1, tmp_path / "old")


@pytest.fixture
def journal(old):
    with closing(sqlite3.connect(old / "journal.sqlite")) as db:
        db.executescript((old / "journal.sql").read_text("utf-8"))
    with Journal(old / "journal.sqlite") as journal:
        yield journal


def as_far_as(new, old):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict):
        return {key: as_far_as(new[key], old[key]) for key in old}
    return [as_far_as(*pair) for pair in zip(new, old, strict=True)] if isinstance(old, list) else new


def replayed(old, recording, photos):
    with zipfile.ZipFile(old / photos) as archive:
        archive.extractall(old)
    result = CliRunner().invoke(main, ["replay", str(old / recording), "--json"], catch_exceptions=False)
    return json.loads(result.stdout)


def test_a_version_1_journal_resumes_its_last_game(journal):
    host = Host(journal, load_games().values(), CallLog())
    host.open()
    game = host.referee.game
    assert (game.places, game.tokens) == ({"blue": "B2"}, {"yellow": 1, "blue": 1, "pink": 0})


def test_a_version_1_journal_exports_games_of_both_kinds_as_it_did(old, journal):
    archive, exported = Archive(journal, load_games()), json.loads((old / "games.json").read_bytes())
    assert as_far_as(json.loads(archive.as_json()), exported) == exported
    assert archive.as_csv().decode("utf-8-sig").splitlines()[:2] == [
        "id,started,game,finished,player,score,won",
        "2,2026-12-25T06:00:17Z,garden-heist,0,Zoë,2,0",
    ]


@pytest.mark.parametrize(("mode", "leads"), [(Mode.TEAM, [-1, -3, 5, 8]), (Mode.RACE, [-1, -10, -10, -10])])
def test_games_against_the_robot_keep_the_head_starts_that_they_were_stored_with(mode, leads):
    setups = (Setup(Board.of(["A1"], []), (ROBOT, *PIECES[:count]), 18, mode=mode) for count in range(1, 5))
    scores = [Game.start(setup).scores for setup in setups]
    assert [score[ROBOT] - score["blue"] for score in scores] == leads


def test_a_version_1_board_is_in_the_library_and_can_be_imported(old):
    library = BoardLibrary(old)
    HeistTeaching(library, FreeTable()).restore((old / "board.zip").read_bytes())
    imported, kept = library.entries()
    assert (kept.name, kept.finish_lines) == ("Zoë’s garden", {2: 9, 3: 11, 4: 12, 5: 14})
    board = imported.taps.board
    assert (len(board.spots), len(board.links), board.benches) == (14, 25, {"B1", "D2"})
    assert board.yellow == {"A1", "A2", "A4", "B4", "C1"}


def test_a_version_1_fox_set_is_in_the_library_and_can_be_imported(old):
    library = SetLibrary(old)
    FoxTeaching(library, FreeTable()).restore((old / "set.zip").read_bytes())
    assert [(each.name, len(each.taps.sheets)) for each in library.entries()] == [
        ("Our farm (2)", 2),
        ("Our farm", 2),
    ]


def test_a_version_1_recording_of_garden_heist(old):
    first, second = replayed(old, "heist-recording.json", "board.zip")["rounds"]
    assert (first["gardener"], first["fouls"], first["caught"]) == ("robot", ["pink"], ["blue"])
    assert second["tokens"] == {"robot": 1, "blue": 2, "pink": 2}


def test_a_version_1_recording_of_master_fox(old):
    game = replayed(old, "fox-recording.json", "set.zip")
    assert game["rounds"][2]["thefts"] == [{"thief": "Ben", "victim": "Ada", "piece": "fish"}]
    assert game["scores"] == {"Ada": 8, "Ben": 3}


def test_version_1_settings(old):
    settings = SettingsFile(old / "settings.json").current
    assert (settings.language, settings.volume) == ("de", 0.5)


def test_version_1_devices_stay_paired(old):
    pairing = Pairing(old / "devices.json", print, print, bool)
    assert (pairing.admits("grandma"), pairing.admits("stranger")) == (True, False)


def test_a_version_1_configuration(old):
    config = load_config(old / "kit.toml")
    assert (config.camera.name, config.camera.mains_hertz, config.camera.focus_cm) == (2, 60, 70)
    assert (config.speaker.card, config.speaker.extra_latency_ms) == ("USB", 40)
    assert (config.button.pin, config.switch.pin, config.switch.inverted) == (5, 6, True)
    assert config.lights.pins == {"closed": 12, "freeze": 13}
    assert (config.network.port, config.network.hotspot) == (8080, False)
