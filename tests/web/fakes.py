"""A referee and a virtual table that do as a test says and remember what they were asked."""

import io
import json
import time
import wave

import cv2
import numpy as np

from pi.games.heist.game import HeistGame
from pi.games.heist.sim.demo import HeistDemoControls
from pi.referee.context import Services
from pi.words import ENGLISH, catalogue

COLOURS = ["blue", "orange", "yellow", "pink"]
ROWS = {"A": 5, "B": 4, "C": 3, "D": 2}
SIZE = (960, 720)


def english():
    return catalogue(ENGLISH).page


class AlwaysPaired:
    """Every device is paired."""

    def admits(self, token):
        return True


def real_state():
    """That of a real game, which is ready for its first chant."""
    game, seats = HeistGame(), [{"colour": colour} for colour in COLOURS]
    config = game.configure({"board": None, "players": seats, "finish_line": 12})
    referee = config.referee(Services(has_camera=False))
    referee.handle(None, 0)
    return json.loads(json.dumps(referee.state(game.name, ENGLISH).as_json(0)))


def changed(real, **changes):
    assert changes.keys() <= real.keys()
    return real | changes


def player(colour, score=0, tokens=0, **changes):
    real = real_state()["players"][0]
    return changed(real, **{"colour": colour, "piece": colour, "score": score, "tokens": tokens} | changes)


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, 8000, 0, "NONE", ""))
        wav.writeframes(bytes(2 * round(8000 * seconds)))
    return file.getvalue()


class FakeTally:
    language = ENGLISH

    def __init__(self):
        self.sounds = {}
        self.gates = {}  # A call's sound is held back until its event is set.
        self.asked_for = []
        self.view = real_state() | {"run": "first", "calls": []}
        self._version, self._subscribers = 0, []

    def show(self, **changes):
        self.view = changed(self.view, **changes)
        self._version += 1
        for subscriber in self._subscribers:
            subscriber(str(self._version))

    def call(self, *calls, age=0.0):
        """Announce calls, given as (kind, seconds of sound or None), all in one state."""
        listed = list(self.view["calls"])
        for kind, seconds in calls:
            call_id = len(listed) + 1
            self.sounds[call_id] = seconds and silence(seconds)
            text = {"speech": f"Call {call_id}", "chant": "1, 2, 3", "hush": ""}[kind]
            listed.append({"id": call_id, "kind": kind, "text": text, "age": age})
        self.show(calls=listed, last_call=f"Call {len(listed)}")

    def snapshot(self):
        return str(self._version), self.view

    def subscribe(self, subscriber):
        self._subscribers.append(subscriber)
        subscriber(str(self._version))

    def sound(self, call_id):
        self.asked_for.append(call_id)
        if call_id in self.gates:
            self.gates[call_id].wait(10)
        return self.sounds.get(call_id)


class FakeDemoControls:
    game = "garden-heist"
    actions = HeistDemoControls.actions

    def __init__(self):
        self.done = []
        self.grey = 60
        self.spots = {}
        for row, (letter, count) in enumerate(ROWS.items()):
            for index in range(count):
                x, y = 480 + 140 * (index - (count - 1) / 2), 580 - 125 * row
                spot = {"at": [x, y], "behind": [x, y + 40], "yellow": index == 1, "state": "straight"}
                self.spots[f"{letter}{index + 1}"] = spot
        back_row = [name for name in self.spots if name.startswith("A")]
        self.raccoons = {
            colour: {"place": None, "at": [50, 200 + 90 * index], "playing": index > 0, "moves": back_row}
            for index, colour in enumerate(COLOURS)
        }
        self.window_closed = False
        self.autoplay = False
        self.seen = {"clear": True, "raccoons": dict.fromkeys(COLOURS), "lifted": [], "crooked": []}

    def picture(self):
        return cv2.imencode(".jpg", np.full((*SIZE[::-1], 3), self.grey, np.uint8))[1].tobytes()

    def layout(self):
        return {
            "size": SIZE,
            "spots": self.spots,
            "links": [["A1", "A2"]],
            "path": [480, 70],
            "raccoons": self.raccoons,
            "window_closed": self.window_closed,
            "autoplay": self.autoplay,
            "seen": self.seen,
        }

    def move(self, piece, place):
        if piece not in self.raccoons:
            raise ValueError(f"There is no {piece} raccoon.")
        self.raccoons[piece]["place"] = place
        if place in self.spots:
            self.raccoons[piece]["at"] = self.spots[place]["behind"]
        self.done.append(("move", piece, place))

    def set_spot(self, spot, state):
        self.spots[spot]["state"] = state
        self.done.append(("spot", spot, state))

    def press(self, hold):
        self.done.append(("hold" if hold else "press",))

    def set_window(self, closed):
        self.window_closed = closed
        self.done.append(("window", closed))

    def set_autoplay(self, on):
        self.autoplay = on
        self.done.append(("autoplay", on))


def eventually(read, expected):
    """Wait for something that the browser does in its own time."""
    deadline = time.monotonic() + 10
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert found == expected
