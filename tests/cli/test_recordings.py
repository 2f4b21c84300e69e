import json

import cv2
import pytest


def edit(recording, change):
    file = recording / "recording.json"
    index = json.loads(file.read_text())
    change(index)
    file.write_text(json.dumps(index))


def test_see_prints_a_line_for_each_frame_and_draws_it(run, recording, tmp_path):
    lines = run("see", recording, "--json", "--annotate", tmp_path / "drawn").stdout.splitlines()
    assert len(lines) == 3
    assert json.loads(lines[2]) == {
        "frame": "2.jpg",
        "clear": True,
        "raccoons": {"blue": None, "orange": None, "yellow": None, "pink": "A2"},
        "lifted": ["A2"],
        "crooked": [],
    }
    drawn, plain = (cv2.imread(str(folder / "2.jpg")) for folder in (tmp_path / "drawn", recording))
    assert cv2.absdiff(drawn, plain).max() > 100
    assert "3/3  2.jpg  pink A2; lifted: A2" in run("see", recording).stdout


def test_drawings_never_replace_the_recording(run, recording):
    before = (recording / "1.jpg").read_bytes()
    assert run("see", recording, "--annotate", recording).exit_code == 1
    assert (recording / "1.jpg").read_bytes() == before


def test_replay_referees_for_programs_and_for_people(run, recording):
    game = json.loads(run("replay", recording, "--json").stdout)
    assert [call["key"] for call in game.pop("calls") if call["ruling"]][-1] == "caught"
    assert game == {
        "rounds": [
            {
                "gardener": "blue",
                "fouls": [],
                "pick": "A2",
                "caught": ["pink"],
                "trash_can": [],
                "tokens": {"blue": 1, "pink": 0},
            }
        ],
        "scores": {"blue": 0, "pink": 0},
        "winners": [],
        "questions": 0,
    }
    assert (
        "Round 1: picked A2; caught: pink; tokens: blue +1"
        in run("replay", recording / "recording.json").stdout
    )


def test_a_recording_saved_by_a_windows_editor_with_an_endless_pause_replays(run, recording):
    edit(recording, lambda index: index.update(end=1e12))
    file = recording / "recording.json"
    file.write_text(file.read_text(), encoding="utf-16")
    assert len(json.loads(run("replay", recording, "--json").stdout)["rounds"]) == 1


def cut_short(file):
    file.write_bytes(file.read_bytes()[:900])


DAMAGE = {
    "recording.json: no such file": lambda r: (r / "recording.json").unlink(),
    "recording.json: damaged JSON": lambda r: cut_short(r / "recording.json"),
    "recording.json: expected a JSON object": lambda r: (r / "recording.json").write_text("[]"),
    "recording.json: unknown format version 2": lambda r: edit(r, lambda i: i.update(format=2)),
    "recording.json: game: must be": lambda r: edit(r, lambda i: i.update(game="chess")),
    "recording.json: players: is missing": lambda r: edit(r, lambda i: i.pop("players")),
    "recording.json: 'red' is not": lambda r: edit(r, lambda i: i.update(players=["red", "blue"])),
    "recording.json: setup.corners: is missing": lambda r: edit(r, lambda i: i["setup"].pop("corners")),
    "stone path names 'Z9'": lambda r: edit(r, lambda i: i["setup"]["links"].append(["A1", "Z9"])),
    "timeline.5: time runs backwards": lambda r: edit(r, lambda i: i["timeline"].append(i["timeline"][0])),
    "timeline.1: needs exactly one": lambda r: edit(r, lambda i: i["timeline"][1].pop("window")),
    "not a file inside": lambda r: edit(r, lambda i: i["timeline"][0].update(frame="../0.jpg")),
    "1.jpg: no such picture": lambda r: (r / "1.jpg").unlink(),
    "1.jpg: the picture is cut off": lambda r: cut_short(r / "1.jpg"),
    "bare.jpg: not a picture": lambda r: (r / "bare.jpg").write_text("hello"),
    "ready.jpg: no such file": lambda r: (r / "ready.jpg").unlink(),
}


@pytest.mark.parametrize("command", ["see", "replay"])
@pytest.mark.parametrize("cause", DAMAGE)
def test_a_damaged_recording_gets_one_line_with_the_file_and_the_cause(run, recording, command, cause):
    DAMAGE[cause](recording)
    result = run(command, recording, "--json")
    (line,) = result.stderr.splitlines()
    assert result.exit_code == 1
    assert cause in line
    assert str(recording) in line


def test_a_reading_of_a_spot_that_does_not_exist_is_refused(run, recording):
    edit(recording, lambda i: i["timeline"].append({"t": 11, "reading": {"clear": False, "lifted": ["Z9"]}}))
    assert "timeline.5.reading: 'Z9' is not on this board" in run("replay", recording, "--json").stderr
