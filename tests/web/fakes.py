"""A referee and a virtual table that do as a test says and remember what they were asked."""

import io
import time
import wave

import cv2
import numpy as np

from pi.games.heist.sim.demo import HeistDemoControls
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


def player(colour, score=0, tokens=0, **changes):
    return {"colour": colour, "piece": colour, "score": score, "tokens": tokens} | changes


def silence(seconds):
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, 8000, 0, "NONE", ""))
        wav.writeframes(bytes(2 * round(8000 * seconds)))
    return file.getvalue()


class FakeTally:
    def __init__(self):
        self.sounds = {}
        self.gates = {}  # A call's sound is held back until its event is set.
        self.asked_for = []
        self.view = {
            "format": 1,
            "game": "garden-heist",
            "run": "first",
            "language": "en",
            "phase": "ready",
            "players": [player("blue", piece=None), *map(player, COLOURS[1:])],
            "gardener": "blue",
            "finish_line": 12,
            "shift": 1,
            "round": 1,
            "variants": [],
            "fouls": {},
            "head_starts": {},
            "gnawing": [],
            "high_five": [],
            "on_path": [],
            "crooked": [],
            "last_round": None,
            "winners": [],
            "countdown": None,
            "question": None,
            "trouble": None,
            "calls": [],
            "last_call": "Ready when you are.",
        }

    def show(self, **changes):
        self.view = self.view | changes

    def call(self, *calls, age=0.0):
        """Announce calls, given as (kind, seconds of sound or None), all in one state."""
        listed = list(self.view["calls"])
        for kind, seconds in calls:
            call_id = len(listed) + 1
            self.sounds[call_id] = seconds and silence(seconds)
            text = {"speech": f"Call {call_id}", "chant": "1, 2, 3", "hush": ""}[kind]
            listed.append({"id": call_id, "kind": kind, "text": text, "age": age})
        self.show(calls=listed, last_call=f"Call {len(listed)}")

    def state(self):
        return self.view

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
    while read() != expected and time.monotonic() < deadline:
        time.sleep(0.02)
    assert read() == expected
