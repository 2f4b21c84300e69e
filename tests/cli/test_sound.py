"""`replay --sound`, and the calls that `replay --json` lists."""

import json

import numpy as np
import pytest

from pi.audio.clips import RATE, from_wav, length, tone, wav_bytes
from tests.web.scripted import taught_board

OUTSIDE = dict.fromkeys(("blue", "orange", "yellow", "pink"))


def seen(t, *lifted, **places):
    return {"t": t, "reading": {"clear": True, "raccoons": OUTSIDE | places, "lifted": lifted}}


@pytest.fixture
def game(tmp_path):
    """The window closes for the second time while the catch is being called."""
    timeline = [
        seen(0),
        {"t": 3, "window": "closed"},
        seen(5, pink="A2"),
        {"t": 6, "window": "open"},
        seen(10, "A2", pink="A2"),
        seen(10.5),
        {"t": 11, "window": "closed"},
    ]
    setup = taught_board().taps.model_dump(mode="json", include={"spots", "links"})
    header = {"game": "garden-heist", "players": ["blue", "pink"], "finish_line": 9, "chant_seconds": 3}
    file = tmp_path / "recording.json"
    file.write_text(json.dumps({"format": 1, **header, "setup": setup, "timeline": timeline, "end": 14}))
    return file


@pytest.fixture
def replay(run, game, tmp_path):
    def replay(*flags):
        out = tmp_path / "game.wav"
        result = run("replay", game, "--json", "--sound", out, "--data", tmp_path / "data", *flags)
        return json.loads(result.stdout)["calls"], from_wav(out.read_bytes())

    return replay


def test_there_is_sound_just_where_the_calls_say(replay):
    calls, sound = replay()
    rulings = [(call["key"], call["heard"] == 1) for call in calls if call["ruling"]]
    assert rulings[:3] == [("gardener", True), ("gnaw", True), ("caught", False)]
    assert len(sound) >= 14 * RATE
    expected = np.zeros(len(sound), bool)
    for call in (call for call in calls if call["heard"]):
        start, end = length(call["at"]), length(call["at"] + call["heard"] * call["seconds"])
        assert sound[start : start + length(0.1)].any()
        assert call["heard"] < 1 or sound[end - length(0.05) : end].any()
        expected[max(0, start - 50) : end + 50] = True
    assert not sound[~expected].any()


def test_a_familys_recording_is_played_and_takes_its_own_time(replay, tmp_path):
    def nibbling(calls):
        return next(call["seconds"] for call in calls if call["key"] == "gnaw")

    shipped = nibbling(replay()[0])
    (tmp_path / "data/voice/en").mkdir(parents=True)
    (tmp_path / "data/voice/en/nibble-away.wav").write_bytes(wav_bytes(tone(440, 2)))
    assert 1 < nibbling(replay()[0]) - shipped < 1.5


def test_the_talk_is_as_it_was_recorded_unless_another_is_asked_for(replay, game):
    game.write_text(json.dumps(json.loads(game.read_text()) | {"talk": "brief"}))
    assert "Pink, nibble!" in [call["text"] for call in replay()[0]]
    assert "Pink, nibble away!" in [call["text"] for call in replay("--talk", "chatty")[0]]


def test_a_sound_that_cannot_be_written_is_refused_and_harms_nothing(run, game, tmp_path):
    before = game.read_text()
    assert "part of the recording" in run("replay", game, "--sound", game).output
    assert "no such file" in run("replay", game, "--sound", tmp_path / "gone/game.wav").output
    assert game.read_text() == before
    game.write_text(json.dumps(json.loads(before) | {"end": 1e9}))
    assert "too long for --sound" in run("replay", game, "--sound", tmp_path / "game.wav").output
    assert not (tmp_path / "game.wav").exists()
