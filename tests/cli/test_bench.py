"""Each part of `bench`, cut short and in this process. No figure of time or memory is judged."""

import json
import shutil
import signal
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from pi.audio.speech import SpeechQueue


@pytest.fixture(autouse=True)
def _short(monkeypatch, tmp_path):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    for name, value in {
        "pi.cli.bench.GAMES": 2,
        "pi.cli.bench.POLLS_A_GAME": 1,
        "pi.cli.bench.fresh_processes": ThreadPoolExecutor,
        "pi.games.fox.bench.ROUNDS": 1,
        "pi.games.fox.bench.SEEDS": [1],
        "pi.games.heist.bench.KILLS": 1,
        "pi.games.heist.bench.SEEDS": [1],
        "pi.games.heist.bench._moments": lambda table: [(True, 1), (False, 1.1)],
        "pi.games.heist.bench.fresh_processes": ThreadPoolExecutor,
        "pi.games.heist.bench.rig.LONGEST_GAME_SECONDS": 1,
        "pi.games.heist.playtest.TIMED_GAMES": 1,
    }.items():
        monkeypatch.setattr(name, value)


@pytest.mark.parametrize(
    ("part", "lines"),
    [
        ("speed", ["Garden Heist: decoding", "Master Fox: decoding", "Reading, unchanged"]),
        ("robot", ["A pick takes"]),
        ("kills", ["1 kills: 0 of", "1 games resumed, 0 journals damaged"]),
        ("games", ["At 10 frames a second", "At 3 frames a second"]),
    ],
)
def test_a_part_is_measured_and_reported(run, part, lines):
    result = run("bench", "--only", part, "--games", 1)
    assert result.exit_code == 0
    assert [line for line in lines if line not in result.output] == []


def test_a_recording_is_timed(run, stills):
    figures = json.loads(run("bench", "--only", "speed", "--recording", stills, "--json").stdout)
    assert list(figures) == ["machine", "speed"]
    assert {"decode_ms", "changed_ms", "unchanged_ms"} < figures["speed"][str(stills)].keys()


@pytest.mark.skipif(sys.platform != "linux", reason="memory is measured on Linux only")
def test_memory_is_measured_after_each_game(run, stills, monkeypatch):
    monkeypatch.setattr("pi.games.heist.bench.play_game", lambda *given: shutil.copytree(stills, given[-1]))
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for method in ("prepare", "prepare_chants", "say", "chant"):
        monkeypatch.setattr(SpeechQueue, method, lambda *_: None)
    figures = json.loads(run("bench", "--only", "memory", "--json").stdout)["memory"]
    assert len(figures["after_each_game_mb"]) == 2
