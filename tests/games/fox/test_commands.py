"""Master Fox from the command line."""

import json
from pathlib import Path

from click.testing import CliRunner

from pi.cli import main
from pi.games.fox.sim.demo import add_to_library
from tests.web.fox.scripted import ScriptedFoxPi

STILLS = Path(__file__).parents[2] / "vision" / "fox" / "recordings" / "plain"


def run(*arguments):
    return CliRunner().invoke(main, [str(argument) for argument in arguments])


def test_see_reads_and_draws_each_frame(tmp_path):
    lines = [
        json.loads(line) for line in run("see", STILLS, "--json", "--annotate", tmp_path).stdout.splitlines()
    ]
    assert any(len(bag) >= 3 for line in lines for bag in line.get("bags", {}).values())
    assert {line["frame"] for line in lines} == {file.name for file in tmp_path.iterdir()}


def test_replay_of_stills_says_why_nothing_was_scored():
    assert "rounds begin and end with the button" in run("replay", STILLS).stdout


def test_the_demo_refuses_the_other_games_options():
    assert (
        "--high-five is not an option of Master Fox"
        in run("demo", "--game", "master-fox", "--high-five").output
    )


def test_the_table_plays_itself_to_a_winner_and_its_recording_replays_alike(tmp_path):
    with ScriptedFoxPi(tmp_path, record_to=tmp_path / "film") as pi:
        set_id = add_to_library(pi.camera.table, pi.sets)
        pi.controls.start({"game": "master-fox", "players": ["Ada", "Ben"], "set": set_id})
        pi.demo_controls.set_autoplay(True)
        while not pi.state["winners"] and pi.now < 600:
            pi.wait(1, frame_seconds=1)
        played = pi.controls.game(1)
    assert played["finished"]
    replayed = json.loads(run("replay", tmp_path / "film", "--json").stdout)
    assert (replayed["rounds"], replayed["winners"]) == (played["rounds"], played["winners"])
