"""The memory benchmark's own process: the referee as `play` wires it, with stand-ins for the devices."""

from contextlib import ExitStack, closing
from http.client import HTTPConnection
from importlib import import_module
from pathlib import Path

from pi.audio.speaker import MockSpeaker
from pi.bench.memory import Rerun, megabytes
from pi.cli.app import App
from pi.games import open_config
from pi.storage.journal import Journal
from pi.storage.recording import Recording

GAMES = 10
POLLS_A_GAME = 300
LOOPBACK = "127.0.0.1"


def footprint(recorded: Path, data: Path) -> dict[str, object]:
    import_module("pi.cli.play")  # for the memory that its devices' code takes
    recording = Recording.open(recorded)
    rerun, config = Rerun(recording), open_config(recording)[1]
    won, after_each = 0, []
    with ExitStack() as running:
        journal = running.enter_context(Journal(data / "journal.sqlite"))
        app = App(running, data, journal, rerun, running.enter_context(MockSpeaker()), clock=rerun.clock)
        port = app.serve(LOOPBACK, 0)
        for _ in range(GAMES):
            won += rerun.play(app.runner, config)
            with closing(HTTPConnection(LOOPBACK, port)) as browser:
                for route in ("/", *["/api/state"] * POLLS_A_GAME):
                    browser.request("GET", route)
                    browser.getresponse().read()
            after_each.append(megabytes("VmRSS"))
    return {"games_won": won, "after_each_game_mb": after_each, "peak_mb": megabytes("VmHWM")}
