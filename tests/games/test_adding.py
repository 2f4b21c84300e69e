"""A new game needs one line in the list of games, and no other change to shared code."""

import json
import os
import re
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path

import pypdfium2
import pytest

from pi.games import GAMES, load_games
from pi.host.archive import Archive
from pi.host.host import Host
from pi.referee.calls import CallLog
from pi.referee.inputs import Gesture, TimedReading
from tests.games.toy import ToyTable
from tests.waiting import wait_until

TOY = {"toy": "tests.games.toy:ToyGame"}
ROOT = Path(__file__).parents[2]


def command(*words, alone=False):
    """The command reads the list as it starts, so it gets a process of its own."""
    listing = f"from pi.games import GAMES; {'GAMES.clear(); ' * alone}GAMES.update({TOY})"
    return [sys.executable, "-u", "-c", f"{listing}; from pi.cli import main; main()", *map(str, words)]


def output(*words, alone=False):
    return subprocess.check_output(command(*words, alone=alone), cwd=ROOT, text=True)


@pytest.fixture
def switch_on(journal, monkeypatch):
    monkeypatch.setitem(GAMES, "toy", TOY["toy"])
    return lambda **options: Host(journal, load_games().values(), CallLog(), **options)


def start(host):
    host.start(host.games["toy"].configure({"players": ["Ada", "Ben"]}))


def press(host, times):
    for _ in range(times):
        host.handle(Gesture.PRESS, host.now + 1)


def test_it_is_refereed_resumed_and_remembered(switch_on, journal):
    first = switch_on()
    start(first)
    press(first, 2)
    host = switch_on()
    host.open()
    assert host.state().details["scores"] == {"Ada": 1, "Ben": 1}
    press(host, 2)
    (played,) = Archive(journal, host.games).games()["games"]
    assert (played["game"], played["winners"]) == ("toy", ["Ada"])


def test_the_lights_and_the_pi_s_own_words_follow_its_phases(switch_on):
    host = switch_on()
    start(host)
    assert (host.lights, host.timed, host.idle) == ({"freeze"}, True, False)
    press(host, 3)
    assert (host.lights, host.timed, host.idle) == (set(), False, True)


def test_its_recording_is_read_and_replayed(switch_on, tmp_path):
    host, picture = switch_on(record_to=tmp_path / "game"), ToyTable().picture(0)
    start(host)
    press(host, 1)
    host.handle(TimedReading(host.reader.read(picture), host.now, picture), host.now)
    press(host, 2)
    host.stop()
    assert json.loads(output("see", tmp_path / "game", "--json"))["lamp"] is False
    assert json.loads(output("replay", tmp_path / "game", "--json"))["winners"] == ["Ada"]


def test_it_is_printed(tmp_path):
    output("kit", "--game", "toy", "--out", tmp_path / "toy.pdf")
    with closing(pypdfium2.PdfDocument(tmp_path / "toy.pdf")) as booklet:
        assert "Press in turn." in booklet[0].get_textpage().get_text_bounded()


def test_it_is_measured():
    assert list(json.loads(output("bench", "--only", "speed", "--json", alone=True))["speed"]) == ["Toy"]


def test_its_demo_sees_the_table_and_plays_to_a_winner(tmp_path):
    words = command("demo", "--game", "toy", "--port", 0, "--autoplay", "--no-browser", "--data", tmp_path)
    environment = os.environ | {"XDG_CACHE_HOME": str(tmp_path)}
    with subprocess.Popen(words, cwd=ROOT, env=environment, stdout=subprocess.PIPE, text=True) as demo:
        try:
            port = int(re.search(r":(\d+)/", demo.stdout.readline())[1])

            def ask(method, path, body=None):
                with closing(HTTPConnection("127.0.0.1", port)) as page:
                    page.request(method, path, body, {"Content-Type": "application/json"})
                    return json.loads(page.getresponse().read() or "null")

            ask("POST", "/api/table/lamp", '{"on": true}')
            wait_until(lambda: ask("GET", "/api/state")["lamp"])
            wait_until(lambda: ask("GET", "/api/state")["phase"] == "won")
            assert ask("GET", "/api/state")["scores"] == {"ada": 2, "ben": 1}
        finally:
            demo.terminate()


def test_no_shared_template_or_script_names_a_game():
    """The toy has no pages of its own, so this stands in for them."""
    shared = [*ROOT.glob("web/templates/*.html"), *ROOT.glob("web/static/*.js")]
    assert shared
    assert [file.name for file in shared if any(name in file.read_text("utf-8") for name in GAMES)] == []
