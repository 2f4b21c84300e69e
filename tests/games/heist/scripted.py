"""A referee with scripted readings for a camera, mock pins for a window, and a clock that tests wind."""

from collections import deque
from dataclasses import replace

from engine import PIECES, Mode
from pi.audio.script import is_spoken
from pi.devices.window import MockWindow
from pi.games.heist.formats import parse_event
from pi.games.heist.options import Options
from pi.games.heist.referee import HeistReferee
from pi.referee.calls import CallLog
from pi.referee.context import Services
from pi.referee.inputs import Button, Gesture, Gestures, Switch, TimedReading
from pi.vision.heist.reading import HeistReading
from pi.vision.reading import UNSURE
from tests.engine.heist.garden import setup

CHANT = 3.0
STEP = 0.05


class _CallLog(CallLog):
    def __init__(self, table):
        super().__init__(on_end=table.outcomes.append)
        self._table = table

    def say(self, line, now, *rest):
        self._table.log.append((now, " ".join(filter(is_spoken, line.clips))))
        self._table.called.append((now, line.text))
        return super().say(line, now, *rest)

    def chant(self, line, seconds, now):
        self._table.log.append((now, "CHANT"))
        super().chant(line, seconds, now)

    def hush(self, now):
        self._table.log.append((now, "HUSH"))
        super().hush(now)


class ScriptedTable:
    """`log` has, in order, every event journalled and every line called, with its time.

    A call waits its turn, and may never sound. `outcomes` has what became of each.
    """

    def __init__(
        self,
        players="yellow blue pink",
        *,
        fps=10,
        lag=0.0,
        events=None,
        camera=True,
        options=None,
        continuous=True,
        mode=Mode.TURNS,
        **rules,
    ):
        self.now, self.log, self.events, self.baselines = 0.0, [], list(events or ()), []
        self.places = dict.fromkeys(PIECES)
        self.lifted, self.crooked, self.guesses = set(), set(), {}
        self.covered = ()
        self.hands, self.trouble, self.camera, self.under_hands = False, None, camera, {}
        self._steps, self._steps_a_frame, self._lag = 0, round(1 / fps / STEP), lag
        self._in_flight = deque()
        self.called, self.outcomes = [], []
        self.paths, self._gestures, self.call_log = [], Gestures(), _CallLog(self)
        self.referee = HeistReferee(
            Options(
                replace(setup("yellow blue", **rules), players=tuple(players.split()), mode=mode),
                CHANT,
                **options or {},
            ),
            Services(call_log=self.call_log, writer=self, has_camera=camera, continuous=continuous),
            events,
            lambda *path: self.paths.append(path),
        )
        self.pins = MockWindow(
            lambda down: self._gesture(self._gestures.edge(Button(down), self.now)),
            lambda closed: self.referee.handle(self._gestures.edge(Switch(closed), self.now), self.now),
        )

    # As the referee's records.
    def begin(self, baseline):
        self.baselines.append(baseline)

    def append(self, *events):
        for event in map(parse_event, events):
            self.events.append(event)
            self.log.append((self.now, type(event).__name__))

    # What the table does.
    def wait(self, seconds):
        for _ in range(round(seconds / STEP)):
            self._steps += 1
            self.now = self._steps * STEP
            if self.camera and self._steps % self._steps_a_frame == 0:
                self._in_flight.append(TimedReading(self._reading(), self.now, picture=sorted(self.crooked)))
            while self._in_flight and self._in_flight[0].taken_at + self._lag <= self.now:
                self.referee.handle(self._in_flight.popleft(), self.now)
            self._gesture(self._gestures.tick(self.now))

    def close(self):
        self.pins.shut(True)

    def open(self):
        self.pins.shut(False)

    def switch(self, closed):
        """An edge that need not follow its opposite."""
        self._gesture(self._gestures.edge(Switch(closed), self.now))

    def press(self):
        """As on the page, where the button has a label."""
        self.wait(0.1)
        self.referee.handle(self.referee.as_labelled(Gesture.PRESS), self.now)

    def push(self, seconds=0.1):
        self.pins.push(True)
        self.wait(seconds)
        self.pins.push(False)

    def hold(self):
        self.push(1.5)

    def listen(self):
        self.wait(max(0, self.call_log.quiet_at - self.now) + STEP)

    def tell(self, do, **facts):
        self.referee.command({"do": do, **facts}, self.now)

    def reach(self, seconds=1.0, **places):
        self.hands = True
        self.wait(seconds)
        self.places.update(places)
        self.hands = False

    def sneak(self, seconds=CHANT, **places):
        self.close()
        self.reach(1.0, **places)
        self.wait(seconds - 1.0)
        self.open()
        self.wait(1.5)

    def pick(self, spot, tidy=True):
        self.reach(0.5)
        self.lifted.add(spot)
        self.wait(1.5)
        self.lifted.discard(spot)
        if tidy:
            still_in = {self.game.piece(player) for player in (*self.game.places, *self.game.doubts)}
            self.reach(0.5, **{piece: None for piece in PIECES if piece not in still_in})
        self.wait(0.8)

    def round(self, pick, **places):
        self.sneak(**places)
        self.pick(pick)

    # What the table hears and sees.
    @property
    def game(self):
        return self.referee.game

    @property
    def last(self):
        return self.game.rounds[-1]

    @property
    def state(self):
        return self.referee.state("garden-heist", "en").as_json(self.now)

    @property
    def questions(self):
        return self.referee.context.questions

    @property
    def phase(self):
        return self.state["phase"]

    @property
    def said(self):
        """All that was called at the latest moment when anything was."""
        return " ".join(text for at, text in self.called if at == self.called[-1][0] and text)

    def sounded(self, key=None):
        """The texts of the calls that were heard whole."""
        lines = (each.speech.line for each in self.outcomes if each.heard == 1)
        return [line.text for line in lines if key in (None, line.key)]

    def heard(self, words):
        return [at for at, said in self.log if words in said]

    def _gesture(self, gesture):
        self.referee.handle(gesture and self.referee.interpret(gesture, self.now), self.now)

    def _reading(self):
        lifted = tuple(sorted(self.lifted))
        if self.trouble:
            return HeistReading(False, trouble=self.trouble)
        if self.hands:
            return HeistReading(False, dict(self.under_hands), lifted)
        unseen = [
            piece for piece, place in self.places.items() if self.covered and place in (None, *self.covered)
        ]
        places = {**self.places, **dict.fromkeys(unseen, UNSURE)}
        guesses = {**self.guesses, **dict.fromkeys(unseen, self.covered)}
        return HeistReading(True, places, lifted, tuple(sorted(self.crooked)), guesses, covered=self.covered)
